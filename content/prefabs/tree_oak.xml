<prefab version="1" prefab="tree_oak">
  <tree sway="0.6" period="2.8" damping="0.2"/>
  <breakable impulse="90000" blast="700" topples="true" pieces="debris_branch:4" effect="dust" sound="crash"/>
</prefab>
