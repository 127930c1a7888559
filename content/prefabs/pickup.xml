<prefab version="1" mesh="pickup">
  <switch state="intact"/>
  <switch_mesh meshes="damaged burning=pickup_damaged, wrecked=pickup_wrecked"/>
  <vehicle/>
  <chassis size="1.95,1.82,5.2" clearance="0.36"/>
  <tyres radius="0.4"/>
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
  <node name="seat_0" position="-0.38,0.76,-0.15"/>
  <node name="seat_1" position="0.38,0.76,-0.15"/>
</prefab>
