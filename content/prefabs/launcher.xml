<prefab version="1" mesh="launcher">
  <attachment joint="grip"/>
  <weapon projectile="rocket" reload="2" automatic="false" effect="muzzle_flash"/>
  <node name="muzzle" position="0,0.13,-0.6"/>
</prefab>
