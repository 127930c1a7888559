<prefab version="1" prefab="tree_cypress">
  <tree flutter="0.4"/>
  <breakable impulse="90000" blast="700" topples="true" pieces="debris_branch:4" effect="dust" sound="crash"/>
</prefab>
