<!-- A pistol's or a rifle's shot, along the axis. -->
<effect version="1" detail="30" reach="900" duration="0.05">
  <sound name="gunshot"/>
  <light radius="6" offset="0.3" duration="0.08" colour="255,195,120">
    <strength keys="0,2.5 1,0"/>
  </light>
  <layer name="tongue" count="2" offset="0.2,0.3" speed="2" life="0.055" shape="flame"
         facing="motion" size="0.22,0.3" aspect="2.6" cover="0.4" colour="0,0,0" heat="1.25">
    <opacity keys="0.4,1 1,0"/>
  </layer>
  <layer name="petals" count="5" reach="80" offset="0.04" distance="0.1" angle="55,70" speed="1.5"
         life="0.045" shape="flame" facing="motion" size="0.09,0.13" aspect="2.4" cover="0.4"
         colour="0,0,0" heat="1.1"/>
  <layer name="glow" count="1" offset="0.15" life="0.06" shape="glow" size="1.3" cover="0"
         colour="255,180,90">
    <glow keys="0,2.2 1,0"/>
  </layer>
  <layer name="smoke" count="4" reach="60" offset="0.1,0.4" angle="0,20" speed="0.8,3.5"
         life="0.5,1" drag="5" gravity="-1.2" wind="0.5" size="0.3,0.45" spin="70"
         colour="200,200,200">
    <growth keys="0,0.4 1,2"/>
    <opacity keys="0,0 0.1,0.35 1,0"/>
    <erosion keys="0,0.4 1,1"/>
  </layer>
</effect>
