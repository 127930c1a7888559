<prefab version="1" mesh="sports_car">
  <switch state="intact"/>
  <switch_mesh meshes="damaged burning=sports_car_damaged, wrecked=sports_car_wrecked"/>
  <vehicle/>
  <chassis size="1.9,1.22,4.4" clearance="0.24"/>
  <tyres radius="0.34"/>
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
  <node name="seat_0" position="-0.32,0.3,0.32"/>
  <node name="seat_1" position="0.32,0.3,0.32"/>
</prefab>
