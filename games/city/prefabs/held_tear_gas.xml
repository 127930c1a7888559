<prefab version="1" mesh="tear_gas">
  <attachment joint="grip"/>
  <sprawl.weapon projectile="tear_gas" reload="0.9" automatic="false" lob="10" noise="0"/>
</prefab>
