<prefab version="1" prefab="pistol">
  <sprawl.weapon projectile="police_bullet" reload="1.1" spread="3"/>
</prefab>
