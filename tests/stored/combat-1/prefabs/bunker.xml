<prefab version="1">
  <collider size="4,2,4" centre="0,1,0"/>
  <health points="350" full="350" damaged_below="0.5" burning_below="0" burn_seconds="1"
          remove_after="-1" immune="false" shows="vehicle_fire" shows_at="0,2,0" shows_scale="2"/>
  <armour front="40" side="40" rear="30" top="20" bottom="90" front_slope="10" side_slope="10"
          size="4.1,2.1,4.1" centre="0,1,0" harm="1" blast="0.25" fire="0"/>
  <combat crash_damage="50" harmless_speed="4" run_over_damage="8" blasts_a_tick="10"
          most_hazards="50"/>
</prefab>
