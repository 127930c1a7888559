<prefab version="1" mesh="hydrant">
  <collider size="0.36,0.8,0.36" centre="0,0.4,0"/>
  <breakable impulse="3000" blast="200" remains="hydrant_broken" pieces="debris_metal:2" sound="crash"/>
</prefab>
