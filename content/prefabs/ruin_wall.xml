<prefab version="1" mesh="ruin_wall">
  <collider shape="mesh"/>
</prefab>
