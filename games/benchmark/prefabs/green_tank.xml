<prefab version="1" prefab="tank" tint="#6f7a55">
  <health points="1500" burning_below="0.2"/>
  <weapon projectile="staged_shell" reload="4" spread="0.3"/>
</prefab>
