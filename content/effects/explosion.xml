<!-- A car's blast, with a fireball some 9 m across. What it throws up depends on the ground. -->
<effect version="1" detail="60" reach="2500" duration="0.1">
  <sound name="explosion"/>
  <sound name="splash" over="water" start="0.3" pitch="0.6" volume="3"/>
  <light radius="32" offset="2.5" duration="1.5" flicker="0.15">
    <colour keys="0,255,225,170 0.15,255,170,70 1,255,130,35"/>
    <strength keys="0,7 0.07,4.5 0.3,2.4 0.65,0.6 1,0"/>
  </light>
  <mark size="11" opacity="0.95" rise="0.25" life="240" over="terrain road building air"/>

  <layer name="flash" count="1" offset="0.8" life="0.16" shape="glow" size="17" cover="0"
         softness="0.25" forward="8" colour="255,214,150">
    <growth keys="0,0.6 0.3,1 1,1.1"/>
    <glow keys="0,6 0.3,1.5 1,0"/>
  </layer>
  <layer name="halo" count="1" offset="2.5" life="1.1" shape="glow" size="28" cover="0"
         softness="0.3" forward="-6" colour="255,185,40">
    <glow keys="0,0.25 0.3,0.12 1,0"/>
  </layer>
  <layer name="shock" at="ground" count="1" offset="0.25" reach="300" life="0.4" shape="ring"
         facing="flat" size="30" softness="0.003" forward="-20" colour="225,215,200">
    <growth keys="0,0.05 0.25,0.5 0.6,0.85 1,1"/>
    <opacity keys="0,0.6 0.4,0.3 1,0"/>
  </layer>

  <layer name="fireball" count="40" offset="0.5" distance="0.1,0.6" angle="0,98" speed="10,40"
         life="2,3.2" drag="9" gravity="-17" turbulence="1" eddy="7" landing="slide"
         size="2.4,4.8" spin="35" churn="1.5" vary="0.55" softness="0.2" shadow="1">
    <growth keys="0,0.35 0.025,0.75 0.1,1 1,1.5"/>
    <heat keys="0,1.6 0.04,1.15 0.14,0.88 0.3,0.56 0.5,0.27 0.68,0"/>
    <colour keys="0,40,35,32 0.45,66,62,60 1,98,95,94"/>
    <opacity keys="0,1 0.55,1 1,0"/>
    <erosion keys="0.35,0 1,0.7"/>
  </layer>
  <layer name="crown" over="terrain road building air" start="0.06" count="22" offset="1,2"
         distance="0.2,0.8" angle="0,62" speed="7,22" life="5.5,8" drag="3.6" gravity="-5.5"
         wind="0.6" turbulence="1.6" eddy="9" size="2.4,5" spin="18" churn="2.2" vary="0.35"
         softness="0.2" shadow="1">
    <growth keys="0,0.3 0.03,0.8 0.16,1.25 1,2.3"/>
    <heat keys="0,1.2 0.04,0.9 0.11,0.58 0.2,0.3 0.3,0"/>
    <colour keys="0,40,35,32 0.25,66,62,60 1,116,114,114"/>
    <opacity keys="0,1 0.4,0.95 1,0"/>
    <erosion keys="0.25,0 1,0.8"/>
  </layer>
  <layer name="stem" over="terrain road building" start="0.4" duration="3" rate="10" offset="0.5"
         scatter="0.9" angle="0,12" speed="2,5" life="3.5,5.5" drag="1.4" gravity="-2.6"
         turbulence="1.2" size="2,2.8" spin="25" churn="1.5" vary="0.3" shadow="1">
    <amount keys="0,1.3 1,0.4"/>
    <taper keys="0,1 1,0.6"/>
    <growth keys="0,0.6 0.3,1.2 1,2"/>
    <colour keys="0,60,57,55 1,112,110,110"/>
    <opacity keys="0,0 0.1,0.8 0.5,0.5 1,0"/>
    <erosion keys="0,0.2 1,0.85"/>
  </layer>

  <layer name="brands" over="terrain road building air" count="11" reach="350" offset="0.5"
         angle="14,58" speed="20,33" life="0.9,1.6" gravity="14" drag="1.3" landing="bounce"
         shape="glow" size="0.6" cover="0" softness="0.1" colour="255,150,50">
    <glow keys="0,9 0.7,5 1,0"/>
  </layer>
  <layer name="streamers" from="brands" per_metre="5" angle="0,180" speed="0,0.35" inherit="0.04"
         life="1,1.5" drag="3" gravity="-1.2" turbulence="0.5" eddy="5" size="0.8,1" spin="60"
         vary="0.3" shadow="0.6">
    <taper keys="0,1.4 0.25,0.7 0.55,0.45 1,0.3"/>
    <amount keys="0,0.5 0.3,1.2 1,2.4"/>
    <growth keys="0,0.8 0.25,1.15 1,2"/>
    <heat keys="0,1.05 0.08,0.6 0.2,0"/>
    <colour keys="0,44,40,38 1,105,102,100"/>
    <opacity keys="0,0.9 0.25,0.45 1,0"/>
    <erosion keys="0,0.2 0.4,0.6 1,0.9"/>
  </layer>
  <layer name="sparks" count="170" reach="250" offset="0.5" angle="0,92" speed="12,44"
         life="0.5,1.9" gravity="9.8" drag="1.7" landing="bounce" shape="spark" facing="motion"
         size="0.04,0.09" stretch="0.035" cover="0.9" vary="0.4" colour="0,0,0">
    <heat keys="0,1.4 0.5,0.95 1,0.45"/>
    <opacity keys="0.75,1 1,0"/>
  </layer>
  <layer name="embers" start="0.25" count="36" reach="90" offset="2" distance="0.5,3" angle="0,100"
         speed="1,7" life="1.5,3.6" gravity="0.8" drag="1.4" turbulence="3" eddy="4"
         landing="slide" shape="spark" facing="motion" size="0.04,0.07" stretch="0.03" cover="0.9"
         colour="0,0,0">
    <heat keys="0,1 1,0.45"/>
    <opacity keys="0.6,1 1,0"/>
  </layer>
  <layer name="fragments" over="road building air" count="32" reach="140" offset="0.4" angle="5,75"
         speed="7,21" life="2,3.4" gravity="9.8" drag="0.4" landing="bounce" shape="chip"
         size="0.1,0.34" spin="500" vary="0.6" colour="70,66,64">
    <opacity keys="0.85,1 1,0"/>
  </layer>

  <layer name="dust" over="road building" at="ground" count="54" offset="0.1" distance="1"
         angle="86,90" speed="14,40" life="2.2,4" drag="4" gravity="-0.7" turbulence="0.6"
         landing="slide" size="2.4,4.4" spin="25" churn="1.5" vary="0.2" softness="0.35"
         colour="165,157,146" shadow="0.3">
    <growth keys="0,0.25 0.12,0.85 1,1.7"/>
    <opacity keys="0,0 0.04,0.5 0.35,0.28 1,0"/>
    <erosion keys="0,0.55 1,0.95"/>
  </layer>
  <layer name="dirt" over="terrain" at="ground" count="54" offset="0.2" distance="1" angle="84,90"
         speed="13,38" life="2.4,4.4" drag="4" gravity="-0.7" turbulence="0.6" landing="slide"
         size="2.4,4.4" spin="25" churn="1.5" vary="0.25" softness="0.35" colour="156,134,104"
         shadow="0.3">
    <growth keys="0,0.25 0.12,0.85 1,1.7"/>
    <opacity keys="0,0 0.04,0.6 0.35,0.33 1,0"/>
    <erosion keys="0,0.5 1,0.95"/>
  </layer>
  <layer name="clods" over="terrain" at="ground" count="60" reach="180" offset="0.2" angle="4,50"
         speed="8,21" life="2.2,3.6" gravity="9.8" drag="0.5" landing="bounce" shape="chip"
         size="0.1,0.36" spin="400" vary="0.5" colour="92,72,52">
    <opacity keys="0.85,1 1,0"/>
  </layer>
  <layer name="plume" over="water" at="ground" count="80" scatter="1.3" angle="0,15" speed="6,30"
         life="2.4,3.8" gravity="9.8" drag="0.8" landing="vanish" shape="drops" facing="motion"
         size="2,3.2" aspect="1.3" stretch="0.25" vary="0.1" shadow="0.2" colour="235,242,246">
    <growth keys="0,0.5 0.2,1 1,1.7"/>
    <opacity keys="0.5,0.9 1,0"/>
    <erosion keys="0,0 1,0.7"/>
  </layer>
  <layer name="veil" over="water" at="ground" start="0.3" count="16" offset="0.5,7" angle="50,100"
         speed="2,7" life="3,5" gravity="1.2" drag="1.3" landing="slide" shape="mist" size="6,9"
         spin="12" colour="232,240,245">
    <growth keys="0,0.5 1,1.5"/>
    <opacity keys="0,0 0.25,0.45 1,0"/>
  </layer>
  <layer name="droplets" over="water" at="ground" count="50" reach="250" distance="1" angle="18,55"
         speed="8,21" life="2,3.2" gravity="9.8" drag="0.7" landing="vanish" shape="drops"
         facing="motion" size="1.2,2" stretch="0.25" colour="240,246,250">
    <growth keys="0,0.6 1,1.5"/>
    <opacity keys="0.5,0.85 1,0"/>
    <erosion keys="0,0.1 0.6,0.8"/>
  </layer>
  <layer name="foam" over="water" at="ground" count="2" life="4,6" shape="stain" facing="flat"
         size="14,18" softness="0.05" forward="-1000" colour="225,236,240">
    <growth keys="0,0.3 0.2,0.75 1,1"/>
    <opacity keys="0,0.8 1,0"/>
  </layer>
</effect>
