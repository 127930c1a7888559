<!-- For a node at a boat's bow or stern. It shows only while that moves over water. -->
<effect version="1" detail="35" reach="500" clearance="1.5">
  <sound name="wake" loop="true" full_speed="12" over="water"/>
  <layer name="drops" over="water" at="ground" per_metre="6" offset="0.1" scatter="0.4"
         angle="25,65" speed="2,4.2" inherit="0.45" life="0.6,0.9" gravity="9.8" drag="0.8"
         landing="vanish" shape="drops" facing="motion" size="0.5,0.85" stretch="0.1"
         colour="240,246,250">
    <growth keys="0,0.6 1,1.5"/>
    <opacity keys="0,0.9 0.6,0.75 1,0"/>
    <erosion keys="0,0.1 1,0.9"/>
  </layer>
  <layer name="mist" over="water" at="ground" per_metre="1.5" offset="0.2" scatter="0.5"
         angle="45,85" speed="1,3" inherit="0.4" life="0.7,1.3" gravity="1" drag="2.5"
         landing="slide" shape="mist" size="1.2,1.8" spin="50" colour="238,244,248">
    <growth keys="0,0.5 1,1.9"/>
    <opacity keys="0,0 0.15,0.4 1,0"/>
  </layer>
  <layer name="foam" over="water" at="ground" per_metre="1.3" scatter="0.5" angle="90"
         speed="0.2,0.7" life="3,5" shape="stain" facing="flat" size="1.8,2.6" softness="0.2"
         forward="-1000" colour="228,238,242">
    <growth keys="0,0.7 1,2.2"/>
    <opacity keys="0,0.55 0.25,0.2 1,0"/>
    <erosion keys="0,0.05 1,0.45"/>
  </layer>
</effect>
