<prefab version="1">
  <collider shape="hull" mesh="#collision"/>
  <node name="tip" position="0,1,0"/>
</prefab>
