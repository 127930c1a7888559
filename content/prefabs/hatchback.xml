<prefab version="1" mesh="hatchback">
  <vehicle/>
  <vehicle_state/>
  <chassis size="1.72,1.48,3.9" clearance="0.26" mass="1050" front_weight="0.58" drag="0.58" downforce="0.5"/>
  <engine torque="175" top_rpm="6400" inertia="0.15"/>
  <gearbox final_ratio="4.1" front_drive="1"/>
  <tyres radius="0.31"/>
  <brakes torque="1100" handbrake_torque="2400"/>
  <vehicle_sound pitch="1.15"/>
  <health points="260" burning_below="0.25" shows="vehicle_fire" shows_at="0,0.85,-1.3"/>
  <explosive fuse="0.5" radius="9" damage="400" push="7" pieces="debris_panel:3 debris_metal:4 debris_glass:4 debris_tyre"/>
  <switch state="intact"/>
  <switch_mesh meshes="damaged burning=hatchback_damaged, wrecked=hatchback_wrecked"/>
  <collider size="1.72,1.22,3.9" centre="0,0.87,0"/>
  <node name="wheel_front_left" mesh="sedan_wheel_left" position="-0.75,0.31,-1.22" scale="0.9394">
    <switch_mesh meshes="wrecked=burnt_wheel_left"/>
  </node>
  <node name="wheel_front_right" mesh="sedan_wheel_right" position="0.75,0.31,-1.22" scale="0.9394">
    <switch_mesh meshes="wrecked=burnt_wheel_right"/>
  </node>
  <node name="wheel_rear_left" mesh="sedan_wheel_left" position="-0.75,0.31,1.22" scale="0.9394">
    <switch_mesh meshes="wrecked=burnt_wheel_left"/>
  </node>
  <node name="wheel_rear_right" mesh="sedan_wheel_right" position="0.75,0.31,1.22" scale="0.9394">
    <switch_mesh meshes="wrecked=burnt_wheel_right"/>
  </node>
  <node name="seat_0" position="-0.33,0.46,0.05"><seat driver="true"/></node>
  <node name="seat_1" position="0.33,0.46,0.05"><seat/></node>
  <node name="seat_2" position="-0.33,0.46,0.8"><seat/></node>
  <node name="seat_3" position="0.33,0.46,0.8"><seat/></node>
</prefab>
