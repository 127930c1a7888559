<!-- A tank's shot, along the axis. Its blast lifts dust from the ground below. -->
<effect version="1" detail="70" reach="2500" duration="0.1" clearance="4">
  <sound name="cannon"/>
  <light radius="20" offset="2" duration="0.25" colour="255,180,95">
    <strength keys="0,5 0.3,2.5 1,0"/>
  </light>
  <layer name="flash" count="1" offset="1.5" life="0.1" shape="glow" size="8" cover="0" forward="-3"
         colour="255,200,120">
    <glow keys="0,2 1,0"/>
  </layer>
  <layer name="blast" count="14" offset="0.2,1.6" angle="0,11" speed="15,80" life="0.9,1.6"
         drag="12" gravity="-5" turbulence="0.8" size="1.5,2.2" spin="50" churn="1.5" vary="0.2"
         shadow="0.4">
    <growth keys="0,0.45 0.08,0.95 1,1.9"/>
    <heat keys="0,1.4 0.04,1 0.09,0.5 0.14,0"/>
    <colour keys="0,70,64,58 0.2,165,160,154 1,190,188,186"/>
    <opacity keys="0,1 0.12,0.85 0.3,0.35 1,0"/>
    <erosion keys="0.05,0 0.3,0.5 1,1"/>
  </layer>
  <layer name="collar" count="9" offset="0.2" angle="68,84" speed="12,18" life="0.6,1.1" drag="11"
         gravity="-3" size="0.9,1.3" spin="60">
    <growth keys="0,0.4 0.1,0.9 1,1.9"/>
    <heat keys="0,1.2 0.06,0.7 0.13,0"/>
    <colour keys="0,80,74,68 0.2,180,176,170"/>
    <opacity keys="0,1 0.25,0.35 1,0"/>
    <erosion keys="0,0.1 0.3,0.55 1,1"/>
  </layer>
  <layer name="sparks" count="22" reach="150" angle="0,16" speed="25,60" life="0.2,0.5" drag="3"
         gravity="9.8" shape="spark" facing="motion" size="0.03,0.05" stretch="0.02" cover="0.3"
         colour="0,0,0">
    <heat keys="0,1.4 1,0.6"/>
  </layer>
  <layer name="dust" over="terrain road" at="ground" count="22" offset="0.2" distance="0.5,1.5"
         angle="85,90" speed="7,15" life="1.3,2.4" drag="3.5" gravity="-0.5" landing="slide"
         size="1.7,2.5" spin="30" vary="0.15" softness="0.35" colour="176,162,138">
    <growth keys="0,0.3 0.15,0.9 1,1.7"/>
    <opacity keys="0,0 0.06,0.45 0.4,0.22 1,0"/>
    <erosion keys="0,0.4 1,0.95"/>
  </layer>
</effect>
