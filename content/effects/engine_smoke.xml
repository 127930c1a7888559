<!-- Steam and oil from a damaged engine. A moving one leaves an unbroken trail. -->
<effect version="1" upright="true" detail="25" reach="300" duration="3">
  <sound name="hiss" loop="true" volume="0.25" pitch="0.8"/>
  <layer name="steam" rate="14" per_metre="1.5" scatter="0.25" angle="0,25" speed="0.6,1.3"
         inherit="0.5" life="1.4,2.4" gravity="-1.8" drag="1.8" wind="0.6" turbulence="0.8"
         eddy="2.5" size="0.55,0.85" spin="45" churn="1.6" vary="0.25" colour="188,188,190"
         shadow="0.4">
    <growth keys="0,0.4 0.2,1.1 1,2.8"/>
    <opacity keys="0,0 0.08,0.6 0.4,0.3 1,0"/>
    <erosion keys="0,0.35 1,0.95"/>
  </layer>
</effect>
