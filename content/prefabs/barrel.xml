<prefab version="1" mesh="barrel">
  <switch state="intact"/>
  <switch_mesh meshes="broken wrecked=barrel_broken"/>
  <collider size="0.6,0.9,0.6" centre="0,0.45,0"/>
</prefab>
