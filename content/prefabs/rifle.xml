<prefab version="1" mesh="rifle">
  <attachment joint="grip"/>
  <node name="muzzle" position="0,0.07,-0.68"/>
</prefab>
