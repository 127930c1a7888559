<prefab version="1" prefab="sedan" mesh="police_car" tint="#ffffff">
  <switch_mesh meshes="damaged burning=police_car_damaged, wrecked=police_car_wrecked"/>
</prefab>
