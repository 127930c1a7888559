<prefab version="1" mesh="molotov">
  <attachment joint="grip"/>
  <sprawl.weapon projectile="molotov" reload="0.9" automatic="false" lob="10" noise="0"/>
</prefab>
