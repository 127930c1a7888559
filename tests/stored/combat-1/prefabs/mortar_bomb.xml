<prefab version="1" mesh="tank_shell">
  <projectile on_hit="stop" speed="45" gravity="1" drag="0" thrust="0" radius="0" mass="4"
              bounce="0" friction="1" damage="300" penetration="60" ricochet="90" lifetime="20"
              timed="false" effect="impact" sound=""/>
  <explosive radius="12" damage="800" push="5" fuse="0" sensitive="false" effect="explosion"
             pieces="debris_stone:3" leaves="embers"/>
</prefab>
