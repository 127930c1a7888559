<!-- Burning fuel on a patch a metre across, with its smoke. -->
<effect version="1" upright="true" detail="30" reach="900" duration="5">
  <sound name="ignite" volume="0.6"/>
  <sound name="fire" loop="true"/>
  <light radius="10" offset="1.1" flicker="0.45" colour="255,155,55" strength="2.4"/>
  <mark size="3" opacity="0.85" start="0.5" rise="5" life="180" over="terrain road building"/>

  <layer name="flames" rate="42" scatter="0.42" offset="0.3,0.45" angle="0,25" speed="0.2,0.9"
         inherit="0.7" life="0.45,0.8" gravity="-5" drag="1.6" wind="0.5" turbulence="1.4"
         eddy="1.6" shape="flame" facing="upright" size="0.5,1" aspect="1.9" churn="1.3"
         vary="0.35" cover="0.8" softness="0.6" forward="0.5" colour="0,0,0">
    <growth keys="0,0.5 0.3,1 1,0.55"/>
    <heat keys="0,1 0.35,0.88 1,0.5"/>
    <opacity keys="0,0 0.15,0.9 0.7,0.85 1,0"/>
    <erosion keys="0.3,0 1,0.7"/>
  </layer>
  <layer name="halo" rate="4" reach="200" offset="0.7" inherit="1" life="0.6" shape="glow"
         size="3.6,4.2" cover="0" softness="0.4" forward="1" colour="255,110,35">
    <glow keys="0,0 0.5,0.22 1,0"/>
  </layer>
  <layer name="smoke" rate="11" scatter="0.22" offset="0.9,1.2" angle="0,14" speed="1.4,2.2"
         inherit="0.5" life="3.6,5.6" gravity="-1.9" drag="0.9" wind="0.7" turbulence="0.9"
         eddy="4" size="0.9,1.3" spin="35" churn="2.4" vary="0.35" shadow="0.8">
    <growth keys="0,0.55 0.15,1.15 1,3.6"/>
    <heat keys="0,0.62 0.05,0.36 0.13,0"/>
    <colour keys="0,44,41,39 0.35,66,64,63 1,114,113,114"/>
    <opacity keys="0,0 0.05,0.85 0.35,0.6 1,0"/>
    <erosion keys="0,0.15 1,0.85"/>
  </layer>
  <layer name="embers" rate="9" reach="50" scatter="0.4" offset="0.4" angle="0,35" speed="1,3.5"
         inherit="0.5" life="0.9,2.2" gravity="-2" drag="1.5" turbulence="3" eddy="2" shape="spark"
         facing="motion" size="0.015,0.03" stretch="0.025" cover="0.3" colour="0,0,0">
    <heat keys="0,1.2 1,0.5"/>
    <opacity keys="0.6,1 1,0"/>
  </layer>
</effect>
