<prefab version="1" mesh="suv">
  <vehicle/>
  <vehicle_state/>
  <chassis size="1.9,1.78,4.6" clearance="0.34" mass="2000" mass_height="0.48" drag="0.9" downforce="0.5"/>
  <engine torque="470" top_rpm="5800"/>
  <gearbox final_ratio="4.1" front_drive="0.5"/>
  <suspension travel="0.26" hertz="1.45"/>
  <tyres radius="0.39" front_grip="1.1" rear_grip="1.35" terrain="1"/>
  <brakes torque="2400" handbrake_torque="5000"/>
  <steering cornering="11"/>
  <assists wading_depth="1.1"/>
  <vehicle_sound pitch="0.9"/>
  <health points="380" burning_below="0.25" shows="vehicle_fire" shows_at="0,1.05,-1.5"/>
  <explosive fuse="0.5" radius="9" damage="400" push="7" pieces="debris_panel:3 debris_metal:4 debris_glass:4 debris_tyre"/>
  <switch state="intact"/>
  <switch_mesh meshes="damaged burning=suv_damaged, wrecked=suv_wrecked"/>
  <collider size="1.9,1.44,4.6" centre="0,1.06,0"/>
  <node name="wheel_front_left" mesh="rugged_wheel_left" position="-0.82,0.39,-1.38" scale="1.182">
    <switch_mesh meshes="wrecked=burnt_wheel_left"/>
  </node>
  <node name="wheel_front_right" mesh="rugged_wheel_right" position="0.82,0.39,-1.38" scale="1.182">
    <switch_mesh meshes="wrecked=burnt_wheel_right"/>
  </node>
  <node name="wheel_rear_left" mesh="rugged_wheel_left" position="-0.82,0.39,1.38" scale="1.182">
    <switch_mesh meshes="wrecked=burnt_wheel_left"/>
  </node>
  <node name="wheel_rear_right" mesh="rugged_wheel_right" position="0.82,0.39,1.38" scale="1.182">
    <switch_mesh meshes="wrecked=burnt_wheel_right"/>
  </node>
  <node name="seat_0" position="-0.37,0.72,0"><seat driver="true"/></node>
  <node name="seat_1" position="0.37,0.72,0"><seat/></node>
  <node name="seat_2" position="-0.37,0.72,0.9"><seat/></node>
  <node name="seat_3" position="0.37,0.72,0.9"><seat/></node>
</prefab>
