<prefab version="1" prefab="tree_maple">
  <tree sway="0.9"/>
  <breakable impulse="90000" blast="700" topples="true" pieces="debris_branch:4" effect="dust" sound="crash"/>
</prefab>
