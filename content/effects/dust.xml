<!-- What rises where something heavy falls or breaks. -->
<effect version="1" detail="30" reach="400" duration="0.2">
  <sound name="rubble"/>
  <layer name="dust" count="11" rate="8" offset="0.15" distance="0.2" angle="35,90" speed="1.5,4.5"
         life="1.3,2.4" gravity="-0.5" drag="3" wind="0.5" turbulence="0.4" eddy="2.5"
         landing="slide" size="0.9,1.5" spin="35" churn="1.4" vary="0.2" colour="178,166,146"
         shadow="0.4">
    <growth keys="0,0.35 0.15,0.9 1,1.9"/>
    <opacity keys="0,0 0.05,0.65 0.35,0.38 1,0"/>
    <erosion keys="0,0.3 1,0.95"/>
  </layer>
  <layer name="grit" count="14" reach="50" offset="0.1" angle="10,60" speed="2,5" life="0.8,1.4"
         gravity="9.8" landing="bounce" shape="chip" size="0.03,0.08" spin="500" vary="0.5"
         colour="128,116,100">
    <opacity keys="0.8,1 1,0"/>
  </layer>
</effect>
