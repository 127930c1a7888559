<prefab version="1" name="rocket" mesh="rocket">
  <switch state="idle"/>
  <projectile speed="45" thrust="50" gravity="0" mass="3" damage="400" penetration="160"
              lifetime="3.5"/>
  <explosive radius="7" damage="600" push="11" pieces="debris_stone:4"/>
  <node name="motor" position="0,0,0.35">
    <switch_case states="launched"/>
    <effect name="rocket_trail"/>
  </node>
</prefab>
