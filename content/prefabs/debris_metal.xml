<prefab version="1" mesh="debris_metal">
  <collider size="0.26,0.08,0.3"/>
</prefab>
