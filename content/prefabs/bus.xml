<prefab version="1" mesh="bus">
  <switch state="intact"/>
  <switch_mesh meshes="damaged burning=bus_damaged, wrecked=bus_wrecked"/>
  <vehicle/>
  <chassis size="2.5,3.05,10.5" clearance="0.36"/>
  <tyres radius="0.5"/>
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
  <node name="seat_0" position="-0.62,1.2,-4.2"/>
  <node name="seat_1" position="-0.62,1.2,-1.5"/>
  <node name="seat_2" position="0.62,1.2,-1.5"/>
  <node name="seat_3" position="-0.62,1.2,0"/>
  <node name="seat_4" position="0.62,1.2,0"/>
  <node name="seat_5" position="-0.62,1.2,1.5"/>
  <node name="seat_6" position="0.62,1.2,1.5"/>
</prefab>
