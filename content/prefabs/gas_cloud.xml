<prefab version="1" name="gas_cloud">
  <hazard kind="gas" radius="6" damage="6" seconds="20"/>
  <effect name="gas"/>
  <node name="canister" mesh="tear_gas" position="0,0.04,0" rotation="0,0,90"/>
</prefab>
