<prefab version="1" mesh="sports_car">
  <vehicle/>
  <vehicle_state/>
  <chassis size="1.9,1.22,4.4" clearance="0.24" mass="1300" mass_height="0.3" front_weight="0.47" drag="0.5" downforce="1.8"/>
  <engine torque="560" top_rpm="8000" inertia="0.2"/>
  <gearbox ratios="2.9,2,1.5,1.2,1,0.84" shift_seconds="0.08" front_drive="0.3"/>
  <suspension travel="0.12" hertz="2.1" damping="0.7"/>
  <tyres radius="0.34" front_grip="1.5" rear_grip="1.85" traction="1.45" terrain="0.65"/>
  <brakes torque="1800"/>
  <steering cornering="15.5" seconds="0.18"/>
  <vehicle_sound engine="engine_sport"/>
  <health points="260" burning_below="0.25" shows="vehicle_fire" shows_at="0,0.7,-1.3"/>
  <explosive fuse="0.5" radius="9" damage="400" push="7" pieces="debris_panel:3 debris_metal:4 debris_glass:4 debris_tyre"/>
  <switch state="intact"/>
  <switch_mesh meshes="damaged burning=sports_car_damaged, wrecked=sports_car_wrecked"/>
  <collider size="1.9,0.98,4.4" centre="0,0.73,0"/>
  <node name="wheel_front_left" mesh="sport_wheel_left" position="-0.83,0.34,-1.28" scale="1.03">
    <switch_mesh meshes="wrecked=burnt_wheel_left"/>
  </node>
  <node name="wheel_front_right" mesh="sport_wheel_right" position="0.83,0.34,-1.28" scale="1.03">
    <switch_mesh meshes="wrecked=burnt_wheel_right"/>
  </node>
  <node name="wheel_rear_left" mesh="sport_wheel_left" position="-0.83,0.34,1.28" scale="1.03">
    <switch_mesh meshes="wrecked=burnt_wheel_left"/>
  </node>
  <node name="wheel_rear_right" mesh="sport_wheel_right" position="0.83,0.34,1.28" scale="1.03">
    <switch_mesh meshes="wrecked=burnt_wheel_right"/>
  </node>
  <node name="seat_0" position="-0.32,0.28,0.3"><seat driver="true"/></node>
  <node name="seat_1" position="0.32,0.28,0.3"><seat/></node>
</prefab>
