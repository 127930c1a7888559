<prefab version="1" name="barrel_fire" position="0,0.9,0">
  <switch_case states="burning"/>
  <effect name="fire" scale="0.6"/>
</prefab>
