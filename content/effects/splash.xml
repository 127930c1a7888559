<!-- Something the size of a person falls into water. -->
<effect version="1" detail="30" reach="500" duration="0.1">
  <sound name="splash"/>
  <layer name="column" count="14" scatter="0.15" angle="0,9" speed="2.5,7" life="0.9,1.4"
         gravity="9.8" drag="0.5" landing="vanish" shape="drops" facing="motion" size="0.5,0.75"
         aspect="1.3" stretch="0.2" vary="0.08" colour="238,245,250">
    <growth keys="0,0.6 0.3,1 1,1.5"/>
    <opacity keys="0.6,0.9 1,0"/>
    <erosion keys="0,0 1,0.8"/>
  </layer>
  <layer name="crown" count="26" offset="0.1" distance="0.35" angle="18,40" speed="2.5,5"
         life="0.8,1.1" gravity="9.8" drag="0.4" landing="vanish" shape="drops" facing="motion"
         size="0.4,0.6" stretch="0.2" colour="240,246,250">
    <growth keys="0,0.7 1,1.4"/>
    <opacity keys="0.5,0.85 1,0"/>
    <erosion keys="0,0.1 0.7,0.9"/>
  </layer>
  <layer name="ripples" at="ground" count="1" rate="2.5" duration="0.9" offset="0.15" life="1.8"
         shape="ring" facing="flat" size="5.5" softness="0.005" forward="-10" colour="228,238,244">
    <growth keys="0,0.12 0.4,0.6 1,1"/>
    <opacity keys="0,0.5 0.4,0.22 1,0"/>
  </layer>
  <layer name="foam" at="ground" count="1" life="2.6" shape="stain" facing="flat" size="3"
         softness="0.15" forward="-1000" colour="228,238,242">
    <growth keys="0,0.4 0.3,0.85 1,1.1"/>
    <opacity keys="0,0.85 1,0"/>
  </layer>
</effect>
