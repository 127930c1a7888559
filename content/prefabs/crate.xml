<prefab version="1" mesh="crate">
  <switch state="intact"/>
  <switch_mesh meshes="broken wrecked=crate_broken"/>
  <collider size="0.9,0.9,0.9" centre="0,0.45,0"/>
</prefab>
