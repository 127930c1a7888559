<prefab version="1">
  <health points="40"/>
  <node name="block" position="0,1,0"><collider shape="box" size="4,2,1"/></node>
  <node name="lamp" prefab="street_lamp" position="0,2,0" scale="0.25" tint="#ff8000"/>
</prefab>
