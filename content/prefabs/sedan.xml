<prefab version="1" prefab="sedan">
  <vehicle_state/>
  <health points="300" burning_below="0.25" shows="vehicle_fire" shows_at="0,0.85,-1.3"/>
  <explosive fuse="0.5" radius="9" damage="400" push="7" pieces="debris_panel:3 debris_metal:4 debris_glass:4 debris_tyre"/>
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
