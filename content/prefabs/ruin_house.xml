<prefab version="1" mesh="ruin_house">
  <collider shape="mesh"/>
</prefab>
