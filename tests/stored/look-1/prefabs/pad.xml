<prefab version="1">
  <decal shape="ring" colour="#20a0ff" width="11" length="11" glow="2"/>
  <node position="0,6,0" rotation="-90,0,0">
    <light when="night" colour="#fff0d0" strength="120" radius="20" angle="60" glare="0.3"/>
  </node>
</prefab>
