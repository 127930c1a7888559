<prefab version="1" mesh="boat">
  <switch state="intact"/>
  <switch_mesh meshes="damaged burning=boat_damaged, wrecked=boat_wrecked"/>
  <collider size="2.2,1.05,5.6" centre="0,0.525,0"/>
  <node name="seat_0" position="0.45,0.78,0.35"/>
  <node name="seat_1" position="-0.45,0.78,0.35"/>
  <node name="seat_2" position="0.45,0.78,1.85"/>
  <node name="seat_3" position="-0.45,0.78,1.85"/>
</prefab>
