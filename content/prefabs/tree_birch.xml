<prefab version="1" prefab="tree_birch">
  <tree sway="1.4" period="2.6" damping="0.14" flutter="1.5"/>
  <breakable impulse="90000" blast="700" topples="true" pieces="debris_branch:4" effect="dust" sound="crash"/>
</prefab>
