<prefab version="1" mesh="barrel">
  <body mass="90"/>
  <health points="40" burning_below="0.5" burn_seconds="4" remove_after="0" shows="barrel_fire"/>
  <explosive fuse="0.15" radius="7" damage="400" pieces="debris_metal:5"/>
  <switch state="intact"/>
  <switch_mesh meshes="broken wrecked=barrel_broken"/>
  <collider size="0.6,0.9,0.6" centre="0,0.45,0"/>
</prefab>
