<!-- For a node behind a wheel or a track. It shows only while that moves over bare ground. -->
<effect version="1" detail="40" reach="900" clearance="1.2">
  <layer name="dust" over="terrain" at="ground" per_metre="1.7" offset="0.25" scatter="0.4"
         angle="10,80" speed="0.5,1.6" inherit="0.25" life="1.6,3" gravity="-0.7" drag="2"
         turbulence="0.6" eddy="3" landing="slide" size="1.6,2.4" spin="35" churn="1.4" vary="0.15"
         colour="186,168,138" shadow="0.3">
    <growth keys="0,0.45 0.2,1.1 1,2.5"/>
    <opacity keys="0,0 0.05,0.4 0.4,0.18 1,0"/>
    <erosion keys="0,0.55 1,1"/>
  </layer>
  <layer name="clods" over="terrain" at="ground" per_metre="2" reach="40" offset="0.1" scatter="0.3"
         angle="0,35" speed="1.5,3.5" inherit="0.3" life="0.6,1" gravity="9.8" landing="bounce"
         shape="chip" size="0.04,0.1" spin="400" vary="0.5" colour="96,78,56">
    <opacity keys="0.8,1 1,0"/>
  </layer>
</effect>
