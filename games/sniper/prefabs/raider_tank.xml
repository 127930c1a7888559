<prefab version="1" prefab="tank" tint="#b08a52">
  <health points="600" burning_below="0.1"/>
  <weapon projectile="raider_shell" reload="8" spread="0.05"/>
  <turret traverse_rate="28"/>
  <sight range="520"/>
</prefab>
