<prefab version="1" mesh="debris_glass">
  <collider size="0.12,0.02,0.2"/>
</prefab>
