<prefab version="1" mesh="bus">
  <vehicle kind="bus"/>
  <vehicle_state/>
  <chassis size="2.5,3.05,10.5" clearance="0.36" mass="11000" mass_height="0.8" front_weight="0.45" drag="4" downforce="0"/>
  <engine torque="1500" idle_rpm="600" top_rpm="2700" inertia="1.5"/>
  <gearbox ratios="3.4,2.2,1.5,1.1,0.85" final_ratio="5.6" shift_seconds="0.3" shift_down="0.48" front_drive="0"/>
  <suspension hertz="1.4" damping="0.7"/>
  <tyres radius="0.5" front_grip="0.85" rear_grip="1.15" traction="1"/>
  <brakes torque="11000" handbrake_torque="22000"/>
  <steering lock="50" cornering="7" seconds="0.4" centre_seconds="0.25"/>
  <assists handbrake_grip="0.7" top_reverse_speed="6" wading_depth="1.2"/>
  <vehicle_sound engine="engine_bus" volume="1.3"/>
  <health points="900" burning_below="0.25" shows="vehicle_fire" shows_at="0,2.8,0" shows_scale="1.8"/>
  <explosive fuse="0.5" radius="13" damage="600" push="7" pieces="debris_panel:8 debris_metal:6 debris_glass:10 debris_tyre"/>
  <switch state="intact"/>
  <switch_mesh meshes="damaged burning=bus_damaged, wrecked=bus_wrecked"/>
  <collider size="2.5,2.69,10.5" centre="0,1.705,0"/>
  <node name="wheel_front_left" mesh="steel_wheel_left" position="-1.06,0.5,-2.8" scale="1.515">
    <switch_mesh meshes="wrecked=burnt_wheel_left"/>
  </node>
  <node name="wheel_front_right" mesh="steel_wheel_right" position="1.06,0.5,-2.8" scale="1.515">
    <switch_mesh meshes="wrecked=burnt_wheel_right"/>
  </node>
  <node name="wheel_rear_left" mesh="steel_wheel_left" position="-1.06,0.5,2.8" scale="1.515">
    <switch_mesh meshes="wrecked=burnt_wheel_left"/>
  </node>
  <node name="wheel_rear_right" mesh="steel_wheel_right" position="1.06,0.5,2.8" scale="1.515">
    <switch_mesh meshes="wrecked=burnt_wheel_right"/>
  </node>
  <node name="seat_0" position="-0.62,1.2,-4.2"><seat driver="true"/></node>
  <node name="seat_1" position="-0.62,1.2,-1.5"><seat/></node>
  <node name="seat_2" position="0.62,1.2,-1.5"><seat/></node>
  <node name="seat_3" position="-0.62,1.2,0"><seat/></node>
  <node name="seat_4" position="0.62,1.2,0"><seat/></node>
  <node name="seat_5" position="-0.62,1.2,1.5"><seat/></node>
  <node name="seat_6" position="0.62,1.2,1.5"><seat/></node>
</prefab>
