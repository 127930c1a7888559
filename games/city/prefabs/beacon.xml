<prefab version="1">
  <node name="gem" mesh="cube" position="0,4.2,0" rotation="35.26,0,45" scale="0.9"/>
</prefab>
