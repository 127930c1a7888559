<prefab version="1" mesh="boat">
  <vehicle kind="boat"/>
  <vehicle_state/>
  <boat draught="0.35"/>
  <chassis size="2.2,1.05,5.6" mass="900" mass_height="0.25" drag="0"/>
  <engine idle_rpm="800" top_rpm="5200"/>
  <steering cornering="8" seconds="0.4" centre_seconds="0.3"/>
  <vehicle_sound engine="engine_boat" skid="" road="" gravel=""/>
  <health points="300" burning_below="0.25" shows="vehicle_fire" shows_at="0,0.9,0.8"/>
  <explosive fuse="0.5" radius="8" damage="350" push="7" pieces="debris_panel:4 debris_plank:4"/>
  <switch state="intact"/>
  <switch_mesh meshes="damaged burning=boat_damaged, wrecked=boat_wrecked"/>
  <collider size="2.2,1.05,5.6" centre="0,0.525,0"/>
  <node name="spray_left" position="-0.9,0.4,-0.9"><effect name="spray" scale="0.7"/></node>
  <node name="spray_right" position="0.9,0.4,-0.9"><effect name="spray" scale="0.7"/></node>
  <node name="wake" position="0,0.4,3.1"><effect name="spray"/></node>
  <node name="seat_0" position="0.45,0.78,0.35"><seat driver="true"/></node>
  <node name="seat_1" position="-0.45,0.78,0.35"><seat/></node>
  <node name="seat_2" position="0.45,0.78,1.85"><seat/></node>
  <node name="seat_3" position="-0.45,0.78,1.85"><seat/></node>
  <node name="bow_spray" position="0,0.4,-1.6"><effect name="spray"/></node>
  <node name="wake" position="0,0.4,2.8"><effect name="spray"/></node>
</prefab>
