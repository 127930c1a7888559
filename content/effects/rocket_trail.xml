<!-- A motor's flame, and the smoke that it leaves along its way. -->
<effect version="1" detail="70" reach="1200" duration="2">
  <sound name="rocket" loop="true"/>
  <light radius="8" flicker="0.3" colour="255,170,85" strength="1.6"/>
  <layer name="glow" rate="60" inherit="1" life="0.04" shape="glow" size="1.1,1.5" cover="0"
         forward="1" colour="255,190,110" glow="2.2"/>
  <layer name="flame" rate="20" per_metre="7" angle="0,180" speed="0,0.6" inherit="0.55"
         life="0.04,0.07" shape="mist" size="0.4,0.55" cover="0.5" forward="0.5" colour="0,0,0">
    <growth keys="0,0.8 1,1.2"/>
    <heat keys="0,1.4 1,0.6"/>
    <opacity keys="0.5,1 1,0"/>
  </layer>
  <layer name="smoke" rate="8" per_metre="4.5" angle="0,180" speed="0.1,0.8" inherit="0.03"
         life="1.4,2.6" gravity="-0.4" drag="2.5" turbulence="0.7" eddy="5" size="0.6,0.85"
         spin="50" churn="1.5" vary="0.15" colour="214,212,208" shadow="0.4">
    <growth keys="0,0.5 0.03,0.8 0.12,1.1 1,2.6"/>
    <opacity keys="0,0.5 0.01,0.75 0.35,0.35 1,0"/>
    <erosion keys="0,0.15 1,0.9"/>
  </layer>
</effect>
