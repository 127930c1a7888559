<prefab version="1" prefab="tree_pine">
  <tree sway="0.8" period="3" flutter="0.5"/>
  <breakable impulse="90000" blast="700" topples="true" pieces="debris_branch:4" effect="dust" sound="crash"/>
</prefab>
