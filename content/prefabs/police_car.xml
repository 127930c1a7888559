<prefab version="1" prefab="sedan" mesh="police_car" tint="#ffffff">
  <chassis mass="1500"/>
  <engine torque="470"/>
  <tyres front_grip="1.35" rear_grip="1.62" traction="1.3"/>
  <brakes torque="1800" handbrake_torque="3400"/>
  <health points="400"/>
  <switch_mesh meshes="damaged burning=police_car_damaged, wrecked=police_car_wrecked"/>
</prefab>
