<prefab version="1" prefab="sedan">
  <vehicle_state/>
  <switch state="intact"/>
  <switch_mesh meshes="damaged burning=sedan_damaged, wrecked=sedan_wrecked"/>
  <override node="wheel_front_left"><switch_mesh meshes="wrecked=burnt_wheel_left"/></override>
  <override node="wheel_front_right"><switch_mesh meshes="wrecked=burnt_wheel_right"/></override>
  <override node="wheel_rear_left"><switch_mesh meshes="wrecked=burnt_wheel_left"/></override>
  <override node="wheel_rear_right"><switch_mesh meshes="wrecked=burnt_wheel_right"/></override>
  <node name="seat_0" position="-0.34,0.44,0"><seat driver="true"/></node>
  <node name="seat_1" position="0.34,0.44,0"><seat/></node>
  <node name="seat_2" position="-0.34,0.44,0.66"><seat/></node>
  <node name="seat_3" position="0.34,0.44,0.66"><seat/></node>
</prefab>
