<prefab version="1" mesh="rifle">
  <attachment joint="grip"/>
  <weapon reload="0.1" spread="0.9" effect="muzzle_flash" noise="60"/>
  <node name="muzzle" position="0,0.07,-0.68"/>
</prefab>
