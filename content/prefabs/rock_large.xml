<prefab version="1" mesh="rock_large">
  <collider shape="hull"/>
</prefab>
