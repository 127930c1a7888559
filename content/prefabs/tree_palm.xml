<prefab version="1" prefab="tree_palm">
  <tree sway="1.5" period="3" damping="0.13" flutter="2.2"/>
  <breakable impulse="90000" blast="700" topples="true" pieces="debris_branch:4" effect="dust" sound="crash"/>
</prefab>
