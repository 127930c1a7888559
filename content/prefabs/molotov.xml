<prefab version="1" name="molotov" mesh="molotov">
  <switch state="idle"/>
  <projectile speed="17" radius="0.06" damage="5" lifetime="20" effect="impact"/>
  <explosive radius="0" damage="0" push="0" effect="" leaves="ground_fire"/>
  <node name="rag" position="0,0.16,0">
    <switch_case states="launched"/>
    <effect name="fire" scale="0.15"/>
  </node>
</prefab>
