<!-- Metal that scrapes, or a broken wire. -->
<effect version="1" detail="25" reach="200" duration="0.15">
  <sound name="sparks"/>
  <light radius="4" offset="0.3" flicker="0.8" colour="255,200,130" strength="1.2"/>
  <layer name="sparks" count="30" rate="90" angle="0,70" speed="2,8" inherit="0.6" life="0.35,1.1"
         gravity="9.8" drag="0.9" landing="bounce" shape="spark" facing="motion" size="0.015,0.03"
         stretch="0.035" cover="0.3" vary="0.35" colour="0,0,0">
    <heat keys="0,1.5 0.5,1 1,0.5"/>
    <opacity keys="0.7,1 1,0"/>
  </layer>
  <layer name="glint" count="1" rate="20" inherit="1" life="0.08" shape="glow" size="0.6,1.1"
         cover="0" softness="0.5" colour="255,215,150">
    <glow keys="0,4 1,0"/>
  </layer>
</effect>
