<prefab version="1" mesh="remote_charge">
  <attachment joint="grip"/>
  <sprawl.weapon projectile="remote_charge" reload="0.9" automatic="false" lob="10" noise="0"/>
</prefab>
