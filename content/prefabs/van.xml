<prefab version="1" mesh="van">
  <switch state="intact"/>
  <switch_mesh meshes="damaged burning=van_damaged, wrecked=van_wrecked"/>
  <vehicle/>
  <chassis size="1.98,2.2,5" clearance="0.29"/>
  <tyres radius="0.35"/>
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
  <node name="seat_0" position="-0.42,0.9,-0.6"/>
  <node name="seat_1" position="0.42,0.9,-0.6"/>
</prefab>
