<!-- Tear gas: a jet from the canister, and a cloud that creeps out to some 6 m. -->
<effect version="1" upright="true" detail="35" reach="600" duration="12">
  <sound name="hiss" loop="true"/>
  <layer name="jet" rate="20" reach="120" angle="0,22" speed="2.5,4" inherit="0.3" life="0.9,1.5"
         drag="2.2" gravity="-0.5" turbulence="1" eddy="2" landing="slide" size="0.7,1" spin="70"
         churn="1.5" vary="0.1" colour="226,230,200">
    <growth keys="0,0.15 0.3,1 1,2.2"/>
    <opacity keys="0,0.85 0.4,0.55 1,0"/>
    <erosion keys="0,0.1 1,0.8"/>
  </layer>
  <layer name="cloud" at="ground" rate="9" offset="0.5,1" angle="66,90" speed="1.2,4.4" life="5,7.5"
         drag="0.6" gravity="0.05" wind="0.15" turbulence="0.5" eddy="6" landing="slide"
         size="3,4.2" spin="12" churn="1.8" vary="0.14" softness="0.4" colour="214,220,186"
         shadow="0.25">
    <growth keys="0,0.25 0.25,0.85 1,1.5"/>
    <opacity keys="0,0 0.12,0.55 0.55,0.4 1,0"/>
    <erosion keys="0,0.35 1,0.9"/>
  </layer>
</effect>
