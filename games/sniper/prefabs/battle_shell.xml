<!-- Faster than the built-in shell. It still drops two metres in four hundred. -->
<prefab version="1" prefab="tank_shell">
  <projectile speed="600" damage="520" penetration="160" lifetime="4"/>
  <explosive damage="120" push="3"/>
</prefab>
