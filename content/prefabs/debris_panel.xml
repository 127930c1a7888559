<prefab version="1" mesh="debris_panel">
  <collider size="0.6,0.14,0.65"/>
</prefab>
