<!-- The dark column over a wreck. -->
<effect version="1" upright="true" detail="40" reach="1500" duration="6">
  <sound name="smoulder" loop="true"/>
  <layer name="smoke" rate="9" scatter="0.35" angle="0,14" speed="0.9,1.8" inherit="0.5"
         life="5.5,8.5" gravity="-1.5" drag="0.8" wind="0.7" turbulence="0.8" eddy="5"
         size="1,1.5" spin="25" churn="2.6" vary="0.35" shadow="0.8">
    <growth keys="0,0.5 0.15,1.25 1,4.2"/>
    <colour keys="0,42,40,39 0.4,66,64,64 1,116,115,116"/>
    <opacity keys="0,0 0.04,0.8 0.35,0.55 1,0"/>
    <erosion keys="0,0.15 1,0.85"/>
  </layer>
</effect>
