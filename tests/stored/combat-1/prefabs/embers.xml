<prefab version="1" name="embers">
  <hazard kind="fire" radius="2" damage="10" seconds="5" spreads="embers" reach="1"
          spread_seconds="2"/>
</prefab>
