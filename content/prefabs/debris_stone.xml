<prefab version="1" mesh="debris_stone">
  <collider size="0.26,0.18,0.22"/>
</prefab>
