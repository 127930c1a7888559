<prefab version="1" prefab="sedan" mesh="taxi" tint="#ffffff">
  <switch_mesh meshes="damaged burning=taxi_damaged, wrecked=taxi_wrecked"/>
</prefab>
