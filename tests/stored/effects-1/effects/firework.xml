<effect version="1" duration="2" detail="80" reach="900" clearance="3" upright="true">
  <sound name="rocket" loop="true" volume="0.5" pitch="1.2" full_speed="0"/>
  <sound name="gunshot" start="0.5" over="terrain road building water air"/>
  <light radius="20" offset="6" duration="1" flicker="0.2" strength="2">
    <colour keys="0,255,255,255 1,80,255,120"/>
  </light>
  <layer name="stars" start="0.5" count="12" offset="6" angle="0,180" distance="0.1,0.2" speed="6,7"
         life="1.5" gravity="3" drag="1" wind="0" shape="spark" facing="motion" size="0.1"
         aspect="1.5" stretch="0.05" cover="0" forward="1" colour="80,255,120" glow="3" heat="0.1">
    <opacity keys="0.6,1 1,0"/>
  </layer>
  <layer name="tails" from="stars" rate="5" per_metre="1" inherit="0.1" life="0.5,0.8" shape="mist"
         turbulence="0.5" eddy="2" size="0.3" spin="20" churn="2" vary="0.2" opacity="0.4">
    <amount keys="0,1 1,0.5"/>
    <taper keys="0,1 1,0.3"/>
    <growth keys="0,1 1,2"/>
    <erosion keys="0,0 1,1"/>
    <glow keys="0,0.5 0.3,0"/>
    <heat keys="0,0.6 0.2,0"/>
  </layer>
  <layer name="smoke" at="ground" over="terrain road" duration="1" rate="20" reach="200" scatter="0.3"
         speed="1" life="2" landing="slide" softness="0.4" shadow="0.5" erosion="0.3"/>
</effect>
