<prefab version="1" mesh="tank" tint="#6f7a55">
  <vehicle kind="tank"/>
  <vehicle_state/>
  <turret/>
  <tracks/>
  <chassis size="3.3,1.55,6.4" clearance="0.45" mass="28000" mass_height="0.7" drag="6" downforce="0"/>
  <engine torque="3600" idle_rpm="600" top_rpm="2600" inertia="4" damping="1" curve="0,1 0.7,1 1,0.8"/>
  <gearbox ratios="3.4,2.2,1.5,1" reverse_ratio="2.6" final_ratio="7.6" shift_seconds="0.05" shift_down="0.5"/>
  <suspension travel="0.3" hertz="1.5" damping="0.7"/>
  <tyres radius="0.42" front_grip="0.8" rear_grip="0.8" traction="1.2" terrain="1"/>
  <brakes torque="42000"/>
  <steering cornering="6" seconds="0.15" centre_seconds="0.1"/>
  <assists coasting_brake="0.25" top_reverse_speed="6" wading_depth="1.6"/>
  <vehicle_sound engine="engine_tank" skid="" road="tracks" gravel="tracks" wind=""/>
  <health points="1000" burning_below="0.15" shows="vehicle_fire" shows_at="0,1.6,1" shows_scale="1.3"/>
  <explosive fuse="0.5" radius="11" damage="600" push="7" pieces="debris_metal:10"/>
  <armour front="70" front_slope="45" side="50" rear="30" top="20" bottom="20"
          size="3.34,1.54,6.44" centre="0,0.79,0"/>
  <weapon projectile="tank_shell" reload="4" spread="0.1" recoil="14000" effect="cannon_flash" noise="120"/>
  <switch state="intact"/>
  <switch_mesh meshes="damaged burning=tank_damaged, wrecked=tank_wrecked"/>
  <collider size="3.3,1.1,6.4" centre="0,1,0"/>
  <node name="turret" mesh="tank_turret" position="0,1.55,-0.2">
    <switch_mesh meshes="damaged burning=tank_turret_damaged, wrecked=tank_turret_wrecked"/>
    <armour front="170" side="80" rear="40" top="25" size="2.34,0.84,3.04" centre="0,0.4,0.25"/>
    <collider size="2.3,0.8,3" centre="0,0.4,0.25"/>
    <node name="barrel" mesh="tank_barrel" position="0,0.4,-1.15">
      <switch_mesh meshes="wrecked=tank_barrel_wrecked"/>
      <node name="muzzle" position="0,0,-3.9"/>
    </node>
  </node>
  <node name="track_left" mesh="tank_track" position="-1.35,0,0">
    <switch state="whole"/>
    <switch_mesh meshes="broken=tank_track_broken"/>
  </node>
  <node name="wheel_left_0" mesh="tank_wheel" position="-1.35,0.42,-2"><switch_mesh meshes="wrecked=tank_wheel_wrecked"/></node>
  <node name="wheel_left_1" mesh="tank_wheel" position="-1.35,0.42,-1.2"><switch_mesh meshes="wrecked=tank_wheel_wrecked"/></node>
  <node name="wheel_left_2" mesh="tank_wheel" position="-1.35,0.42,-0.4"><switch_mesh meshes="wrecked=tank_wheel_wrecked"/></node>
  <node name="wheel_left_3" mesh="tank_wheel" position="-1.35,0.42,0.4"><switch_mesh meshes="wrecked=tank_wheel_wrecked"/></node>
  <node name="wheel_left_4" mesh="tank_wheel" position="-1.35,0.42,1.2"><switch_mesh meshes="wrecked=tank_wheel_wrecked"/></node>
  <node name="wheel_left_5" mesh="tank_wheel" position="-1.35,0.42,2"><switch_mesh meshes="wrecked=tank_wheel_wrecked"/></node>
  <node name="track_right" mesh="tank_track" position="1.35,0,0">
    <switch state="whole"/>
    <switch_mesh meshes="broken=tank_track_broken"/>
  </node>
  <node name="wheel_right_0" mesh="tank_wheel" position="1.35,0.42,-2"><switch_mesh meshes="wrecked=tank_wheel_wrecked"/></node>
  <node name="wheel_right_1" mesh="tank_wheel" position="1.35,0.42,-1.2"><switch_mesh meshes="wrecked=tank_wheel_wrecked"/></node>
  <node name="wheel_right_2" mesh="tank_wheel" position="1.35,0.42,-0.4"><switch_mesh meshes="wrecked=tank_wheel_wrecked"/></node>
  <node name="wheel_right_3" mesh="tank_wheel" position="1.35,0.42,0.4"><switch_mesh meshes="wrecked=tank_wheel_wrecked"/></node>
  <node name="wheel_right_4" mesh="tank_wheel" position="1.35,0.42,1.2"><switch_mesh meshes="wrecked=tank_wheel_wrecked"/></node>
  <node name="wheel_right_5" mesh="tank_wheel" position="1.35,0.42,2"><switch_mesh meshes="wrecked=tank_wheel_wrecked"/></node>
  <node name="dust_left" position="-1.35,0.3,3"><effect name="wheel_dust"/></node>
  <node name="dust_right" position="1.35,0.3,3"><effect name="wheel_dust"/></node>
  <node name="seat_0" position="0,0.62,-0.2"><seat driver="true" hidden="true"/></node>
</prefab>
