<prefab version="1" prefab="poplar">
  <tree sway="1.3" period="3" damping="0.14" flutter="1.4"/>
  <breakable impulse="90000" blast="700" topples="true" pieces="debris_branch:4" effect="dust" sound="crash"/>
</prefab>
