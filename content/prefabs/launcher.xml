<prefab version="1" mesh="launcher">
  <attachment joint="grip"/>
  <node name="muzzle" position="0,0.13,-0.6"/>
</prefab>
