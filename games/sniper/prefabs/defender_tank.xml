<prefab version="1" prefab="tank" tint="#6f7a55">
  <health points="1400" burning_below="0"/>
  <weapon projectile="battle_shell" reload="4" spread="0.02"/>
  <turret down="14"/>
  <sight range="650" camouflage="0.1"/>
</prefab>
