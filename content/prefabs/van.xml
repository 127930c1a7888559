<prefab version="1" mesh="van">
  <vehicle/>
  <vehicle_state/>
  <chassis size="1.98,2.2,5" clearance="0.29" mass="2400" mass_height="0.55" front_weight="0.54" drag="1.35" downforce="0"/>
  <engine torque="400" idle_rpm="800" top_rpm="4400"/>
  <gearbox final_ratio="3.8" shift_seconds="0.25" front_drive="1"/>
  <suspension hertz="1.5"/>
  <tyres radius="0.35" front_grip="1" rear_grip="1.3" traction="1.1"/>
  <brakes torque="2200" handbrake_torque="5000"/>
  <steering cornering="9.5" seconds="0.3"/>
  <vehicle_sound engine="engine_bus" pitch="0.8" volume="0.8"/>
  <health points="400" burning_below="0.25" shows="vehicle_fire" shows_at="0,1.15,-1.9" shows_scale="1.1"/>
  <explosive fuse="0.5" radius="9" damage="400" push="7" pieces="debris_panel:3 debris_metal:4 debris_glass:4 debris_tyre"/>
  <switch state="intact"/>
  <switch_mesh meshes="damaged burning=van_damaged, wrecked=van_wrecked"/>
  <collider size="1.98,1.91,5" centre="0,1.245,0"/>
  <node name="wheel_front_left" mesh="steel_wheel_left" position="-0.86,0.35,-1.6" scale="1.061">
    <switch_mesh meshes="wrecked=burnt_wheel_left"/>
  </node>
  <node name="wheel_front_right" mesh="steel_wheel_right" position="0.86,0.35,-1.6" scale="1.061">
    <switch_mesh meshes="wrecked=burnt_wheel_right"/>
  </node>
  <node name="wheel_rear_left" mesh="steel_wheel_left" position="-0.86,0.35,1.6" scale="1.061">
    <switch_mesh meshes="wrecked=burnt_wheel_left"/>
  </node>
  <node name="wheel_rear_right" mesh="steel_wheel_right" position="0.86,0.35,1.6" scale="1.061">
    <switch_mesh meshes="wrecked=burnt_wheel_right"/>
  </node>
  <node name="seat_0" position="-0.42,0.9,-0.6"><seat driver="true"/></node>
  <node name="seat_1" position="0.42,0.9,-0.6"><seat/></node>
</prefab>
