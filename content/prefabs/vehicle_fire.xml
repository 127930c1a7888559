<!-- What a vehicle's health shows. Its cases follow the vehicle's switch. -->
<prefab version="1" name="vehicle_fire">
  <node name="engine_smoke">
    <switch_case states="damaged"/>
    <effect name="engine_smoke"/>
  </node>
  <node name="engine_fire">
    <switch_case states="burning"/>
    <effect name="fire" scale="0.9"/>
  </node>
  <node name="wreck_fire" position="0,0,0.9">
    <switch_case states="wrecked"/>
    <effect name="fire" scale="1.6"/>
    <action on="added" delay="20" do="stop_effect"/>
  </node>
  <node name="wreck_smoke" position="0,0,0.9">
    <switch_case states="wrecked"/>
    <effect name="smoke" strength="0.5"/>
    <action on="added" delay="45" do="stop_effect"/>
  </node>
</prefab>
