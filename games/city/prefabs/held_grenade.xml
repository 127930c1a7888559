<prefab version="1" mesh="grenade">
  <attachment joint="grip"/>
  <sprawl.weapon projectile="grenade" reload="0.9" automatic="false" lob="10" noise="0"/>
</prefab>
