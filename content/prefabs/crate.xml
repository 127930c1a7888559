<prefab version="1" mesh="crate">
  <collider size="0.9,0.9,0.9" centre="0,0.45,0"/>
  <breakable impulse="700" crushed_by="5000" pieces="debris_plank:5" effect="dust" sound="bump"/>
</prefab>
