<prefab version="1" name="tank_shell" mesh="tank_shell">
  <projectile speed="300" mass="15" damage="450" penetration="150" ricochet="70" lifetime="10"
              effect="impact"/>
  <explosive radius="5" damage="200" push="7" pieces="debris_stone:4" sensitive="false"/>
</prefab>
