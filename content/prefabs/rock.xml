<prefab version="1" mesh="rock">
  <collider shape="hull"/>
</prefab>
