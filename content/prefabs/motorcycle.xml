<prefab version="1" mesh="motorcycle">
  <switch state="intact"/>
  <switch_mesh meshes="damaged burning=motorcycle_damaged, wrecked=motorcycle_wrecked"/>
  <collider size="0.6,0.85,2.1" centre="0,0.675,0"/>
  <node name="wheel_front" mesh="motorcycle_wheel" position="0,0.32,-0.72">
    <switch_mesh meshes="wrecked=motorcycle_wheel_wrecked"/>
  </node>
  <node name="wheel_rear" mesh="motorcycle_wheel" position="0,0.32,0.72">
    <switch_mesh meshes="wrecked=motorcycle_wheel_wrecked"/>
  </node>
  <node name="seat_0" position="0,0.8,0.25"/>
  <node name="seat_1" position="0,0.88,0.66"/>
</prefab>
