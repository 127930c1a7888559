<prefab version="1" mesh="person">
  <health points="100"/>
  <animator rig="person" clip="idle"/>
  <character/>
</prefab>
