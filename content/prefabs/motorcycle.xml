<prefab version="1" mesh="motorcycle">
  <vehicle kind="motorcycle"/>
  <vehicle_state/>
  <balance/>
  <chassis size="0.8,1.1,2.1" clearance="0.24" mass="260" mass_height="0.42" drag="0.3" downforce="0"/>
  <engine torque="75" idle_rpm="1300" top_rpm="10000" inertia="0.02"/>
  <gearbox ratios="2.6,1.9,1.5,1.25,1.05" reverse_ratio="1.5" final_ratio="4.4" shift_seconds="0.08" shift_down="0.5" front_drive="0"/>
  <suspension travel="0.15" hertz="2" damping="0.7"/>
  <tyres radius="0.32" front_grip="1.5" rear_grip="1.8" traction="1.3"/>
  <brakes torque="380" handbrake_torque="500"/>
  <steering lock="35" cornering="10" seconds="0.3" centre_seconds="0.2"/>
  <assists handbrake_grip="0.6" top_reverse_speed="2.5" wading_depth="0.7"/>
  <vehicle_sound engine="engine_motorcycle"/>
  <health points="120" burning_below="0.25" shows="vehicle_fire" shows_at="0,0.7,-0.4" shows_scale="0.55"/>
  <explosive fuse="0.5" radius="5" damage="220" push="7" pieces="debris_metal:4"/>
  <switch state="intact"/>
  <switch_mesh meshes="damaged burning=motorcycle_damaged, wrecked=motorcycle_wrecked"/>
  <collider size="0.6,0.85,2.1" centre="0,0.675,0"/>
  <node name="wheel_front" mesh="motorcycle_wheel" position="0,0.32,-0.72">
    <switch_mesh meshes="wrecked=motorcycle_wheel_wrecked"/>
  </node>
  <node name="wheel_rear" mesh="motorcycle_wheel" position="0,0.32,0.72">
    <switch_mesh meshes="wrecked=motorcycle_wheel_wrecked"/>
  </node>
  <node name="seat_0" position="0,0.8,0.25"><seat driver="true" open="true" clip="ride"/></node>
  <node name="seat_1" position="0,0.88,0.66"><seat open="true" clip="ride"/></node>
</prefab>
