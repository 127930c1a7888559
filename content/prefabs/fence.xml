<prefab version="1" mesh="fence">
  <switch state="intact"/>
  <switch_mesh meshes="broken wrecked=fence_broken"/>
  <collider size="2.4,1.1,0.1" centre="0,0.55,0"/>
</prefab>
