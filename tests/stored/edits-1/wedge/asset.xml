<asset version="1" model="wedge.obj" collision="none" lod_distances="20 80">
  <material name="material" colour="#c04020" metal="0.5" roughness="0.3" emissive="#100000" glow="2" alpha="opaque" two_sided="true" normal_map=""/>
</asset>
