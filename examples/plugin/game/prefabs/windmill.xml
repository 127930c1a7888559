<prefab version="1">
  <node name="tower" model="models/tower.off" tint="#b5533c"/>
  <node name="sails" position="0,8,-1.1">
    <rotor full_speed="15"/>
    <node name="up" model="models/sail.off"/>
    <node name="left" model="models/sail.off" rotation="0,0,90"/>
    <node name="down" model="models/sail.off" rotation="0,0,180"/>
    <node name="right" model="models/sail.off" rotation="0,0,270"/>
  </node>
</prefab>
