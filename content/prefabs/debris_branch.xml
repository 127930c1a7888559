<prefab version="1" mesh="debris_branch">
  <collider size="0.3,0.16,0.9"/>
</prefab>
