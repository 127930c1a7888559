<prefab version="1" mesh="traffic_light">
  <switch state="red"/>
  <switch_mesh meshes="red=traffic_light_red, amber=traffic_light_amber, green=traffic_light_green, broken=post_stump"/>
  <collider size="0.16,3.6,0.16" centre="0,1.8,0"/>
  <breakable impulse="3500" blast="220" topples="true" pieces="debris_glass:3" effect="sparks" sound="crash"/>
</prefab>
