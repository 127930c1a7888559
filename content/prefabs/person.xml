<prefab version="1" mesh="person">
  <animator rig="person" clip="idle"/>
  <listed kind="pedestrian" centre="0,0.9,0" radius="0.9"/>
</prefab>
