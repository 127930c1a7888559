<!-- Slow enough to be seen. -->
<prefab version="1" prefab="tank_shell">
  <projectile speed="220" damage="240" penetration="400"/>
  <explosive damage="160" radius="6"/>
</prefab>
