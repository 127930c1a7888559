<prefab version="1" prefab="conifer">
  <tree sway="0.9" period="2.8" flutter="0.7"/>
  <breakable impulse="90000" blast="700" topples="true" pieces="debris_branch:4" effect="dust" sound="crash"/>
</prefab>
