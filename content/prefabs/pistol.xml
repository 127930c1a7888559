<prefab version="1" mesh="pistol">
  <attachment joint="grip"/>
  <node name="muzzle" position="0,0.07,-0.19"/>
</prefab>
