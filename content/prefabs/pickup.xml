<prefab version="1" mesh="pickup">
  <vehicle/>
  <vehicle_state/>
  <chassis size="1.95,1.82,5.2" clearance="0.36" mass="2200" mass_height="0.5" front_weight="0.55" drag="1.1" downforce="0.3"/>
  <engine torque="560" idle_rpm="750" top_rpm="4600"/>
  <gearbox final_ratio="3.6" front_drive="0.35"/>
  <suspension travel="0.28" hertz="1.4"/>
  <tyres radius="0.4" front_grip="1.05" rear_grip="1.35" terrain="1"/>
  <brakes torque="2600" handbrake_torque="5500"/>
  <steering cornering="10.5"/>
  <assists wading_depth="1.1"/>
  <vehicle_sound engine="engine_bus" pitch="0.8" volume="0.8"/>
  <health points="400" burning_below="0.25" shows="vehicle_fire" shows_at="0,1.1,-1.7"/>
  <explosive fuse="0.5" radius="9" damage="400" push="7" pieces="debris_panel:3 debris_metal:4 debris_glass:4 debris_tyre"/>
  <switch state="intact"/>
  <switch_mesh meshes="damaged burning=pickup_damaged, wrecked=pickup_wrecked"/>
  <collider size="1.95,1.46,5.2" centre="0,1.09,0"/>
  <node name="wheel_front_left" mesh="rugged_wheel_left" position="-0.84,0.4,-1.6" scale="1.212">
    <switch_mesh meshes="wrecked=burnt_wheel_left"/>
  </node>
  <node name="wheel_front_right" mesh="rugged_wheel_right" position="0.84,0.4,-1.6" scale="1.212">
    <switch_mesh meshes="wrecked=burnt_wheel_right"/>
  </node>
  <node name="wheel_rear_left" mesh="rugged_wheel_left" position="-0.84,0.4,1.6" scale="1.212">
    <switch_mesh meshes="wrecked=burnt_wheel_left"/>
  </node>
  <node name="wheel_rear_right" mesh="rugged_wheel_right" position="0.84,0.4,1.6" scale="1.212">
    <switch_mesh meshes="wrecked=burnt_wheel_right"/>
  </node>
  <node name="seat_0" position="-0.38,0.76,-0.15"><seat driver="true"/></node>
  <node name="seat_1" position="0.38,0.76,-0.15"><seat/></node>
</prefab>
