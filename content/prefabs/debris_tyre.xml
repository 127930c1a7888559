<prefab version="1" mesh="debris_tyre">
  <collider size="0.55,0.2,0.55"/>
</prefab>
