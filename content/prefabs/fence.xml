<prefab version="1" mesh="fence">
  <collider size="2.4,1.1,0.1" centre="0,0.55,0"/>
  <breakable impulse="900" crushed_by="5000" remains="fence_broken" pieces="debris_plank:4" sound="bump"/>
</prefab>
