<prefab version="1" name="ground_fire">
  <hazard kind="fire" radius="1.6" damage="35" seconds="10" spreads="ground_fire" reach="2"
          spread_seconds="0.8"/>
  <effect name="fire" scale="1.6"/>
</prefab>
