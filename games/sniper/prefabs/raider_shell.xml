<prefab version="1" prefab="battle_shell">
  <projectile speed="450" damage="230"/>
</prefab>
