<!-- A shell that glances off armour, and goes on along the axis. -->
<effect version="1" detail="50" reach="1200" duration="0.05">
  <sound name="ricochet"/>
  <light radius="6" offset="0.4" duration="0.15" colour="255,210,150">
    <strength keys="0,3 1,0"/>
  </light>
  <layer name="glint" count="1" life="0.1" shape="glow" size="2.4" cover="0" softness="0.5"
         colour="255,225,170">
    <glow keys="0,6 1,0"/>
  </layer>
  <layer name="sparks" count="44" angle="0,34" speed="5,26" life="0.25,0.8" gravity="9.8" drag="2"
         landing="bounce" shape="spark" facing="motion" size="0.02,0.045" stretch="0.035"
         cover="0.3" vary="0.3" colour="0,0,0">
    <heat keys="0,1.5 0.5,1 1,0.5"/>
  </layer>
  <layer name="smoke" count="4" reach="200" angle="0,30" speed="1,5" life="0.6,1.1" drag="5"
         gravity="-1" size="0.5,0.8" spin="60" colour="170,168,165">
    <growth keys="0,0.4 1,2"/>
    <opacity keys="0,0.55 1,0"/>
    <erosion keys="0,0.3 1,1"/>
  </layer>
</effect>
