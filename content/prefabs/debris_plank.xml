<prefab version="1" mesh="debris_plank">
  <collider size="0.12,0.04,0.7"/>
</prefab>
