<prefab version="1" mesh="pistol">
  <attachment joint="grip"/>
  <weapon reload="0.2" automatic="false" spread="0.4" effect="muzzle_flash"/>
  <node name="muzzle" position="0,0.07,-0.19"/>
</prefab>
