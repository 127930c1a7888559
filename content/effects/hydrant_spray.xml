<!-- A broken main: a jet some 6 m high, which falls back as rain. -->
<effect version="1" detail="30" reach="400" duration="12">
  <sound name="water_jet" loop="true"/>
  <layer name="jet" rate="50" scatter="0.04" angle="0,2.5" speed="11.5,13.5" life="1,1.3"
         gravity="9.8" drag="0.3" shape="drops" facing="motion" size="0.3,0.42" stretch="0.09"
         churn="2" vary="0.12" colour="236,245,252">
    <growth keys="0,0.7 0.4,1.5 1,2.8"/>
    <opacity keys="0,1 0.6,0.8 1,0"/>
    <erosion keys="0,0 1,0.6"/>
  </layer>
  <layer name="drops" rate="60" angle="1,8" speed="10,13.5" life="2.6" gravity="9.8" drag="0.35"
         landing="vanish" shape="drops" facing="motion" size="0.5,0.8" stretch="0.15" churn="2"
         colour="232,243,252">
    <growth keys="0,0.2 0.4,1 1,1.4"/>
    <opacity keys="0,0.3 0.3,0.8 1,0.4"/>
    <erosion keys="0,0.3 0.6,0.8"/>
  </layer>
  <layer name="mist" start="0.8" rate="6" offset="3,6" angle="60,120" speed="0.3,1" life="1.8,2.8"
         gravity="2" drag="1.5" turbulence="0.5" shape="mist" size="2,3" spin="20"
         colour="236,244,250">
    <growth keys="0,0.5 1,1.6"/>
    <opacity keys="0,0 0.25,0.3 1,0"/>
  </layer>
  <layer name="wet" at="ground" start="1" rate="1" scatter="1" life="9" shape="stain" facing="flat"
         size="4,5.5" softness="0.04" forward="-1000" colour="38,46,54">
    <growth keys="0,0.6 0.4,1"/>
    <opacity keys="0,0 0.2,0.16 0.6,0.16 1,0"/>
  </layer>
</effect>
