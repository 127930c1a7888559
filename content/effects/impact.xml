<!-- A bullet's strike. The axis is the surface's normal. -->
<effect version="1" detail="25" reach="300" duration="0.05">
  <sound name="impact"/>
  <layer name="dust" count="6" offset="0.05" angle="0,20" speed="0.6,9" life="0.5,1.1" drag="7"
         gravity="0.8" wind="0.5" size="0.3,0.5" spin="70" vary="0.2" colour="190,181,166">
    <growth keys="0,0.35 0.15,0.9 1,2"/>
    <opacity keys="0,0.85 0.3,0.5 1,0"/>
    <erosion keys="0,0.15 1,0.95"/>
  </layer>
  <layer name="chips" count="8" reach="40" offset="0.03" angle="5,50" speed="2,6" life="0.5,0.9"
         gravity="9.8" landing="bounce" shape="chip" size="0.02,0.05" spin="700" vary="0.5"
         colour="130,122,112"/>
  <layer name="sparks" count="6" reach="80" offset="0.03" angle="10,70" speed="4,10"
         life="0.1,0.3" gravity="9.8" drag="2" shape="spark" facing="motion" size="0.012,0.02"
         stretch="0.025" cover="0.3" colour="0,0,0">
    <heat keys="0,1.4 1,0.6"/>
  </layer>
</effect>
