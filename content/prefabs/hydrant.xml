<prefab version="1" mesh="hydrant">
  <switch state="intact"/>
  <switch_mesh meshes="broken wrecked=hydrant_broken"/>
  <collider size="0.36,0.8,0.36" centre="0,0.4,0"/>
</prefab>
