<prefab version="1" mesh="person">
  <animator rig="person" clip="idle"/>
  <character/>
</prefab>
