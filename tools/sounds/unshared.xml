<!-- Unlike those in sounds.xml, these settings do not pass to a game's own file of the same name,
     which may be older than the built-in sound. -->
<sounds version="1">
  <sound name="explosion" vary="0.1" radius="30" reach="2500" priority="85"/>
  <sound name="cannon" vary="0.05" radius="30" reach="2500" priority="85"/>
  <sound name="gunshot" volume="0.8" vary="0.06" radius="14" reach="800" priority="75"/>
  <sound name="ricochet" volume="0.7" vary="0.2" radius="10" reach="300" priority="60"/>
  <sound name="impact" volume="0.7" vary="0.2" reach="150" priority="55"/>
  <sound name="bounce" volume="0.7" vary="0.12" reach="80" priority="60"/>
  <sound name="footstep" volume="0.35" vary="0.15" radius="3" reach="30" priority="25"/>
  <sound name="sparks" volume="0.6" vary="0.15" reach="80" priority="40"/>
  <sound name="rubble" volume="0.6" vary="0.15" reach="120" priority="45"/>
  <sound name="splash" volume="0.8" vary="0.15" radius="8" reach="200" priority="55"/>
  <sound name="ignite" volume="0.7" vary="0.1" reach="120" priority="55"/>

  <sound name="fire" vary="0.15" radius="4" reach="100" priority="45"/>
  <sound name="smoulder" vary="0.15" radius="3" reach="40" priority="25"/>
  <sound name="hiss" volume="0.7" vary="0.1" radius="4" reach="70" priority="40"/>
  <sound name="water_jet" volume="0.8" vary="0.1" radius="5" reach="90" priority="40"/>
  <sound name="wake" group="vehicles" volume="0.6" vary="0.1" radius="9" reach="120" priority="30"/>
  <sound name="rocket" vary="0.08" radius="10" reach="400" priority="70"/>

  <sound name="alarm" group="vehicles" volume="0.6" vary="0.08" radius="8" reach="250" priority="62"/>
  <sound name="siren" group="vehicles" volume="0.7" vary="0.03" radius="14" reach="600" priority="72"/>
  <sound name="tracks" group="vehicles" volume="1.4" radius="12" reach="250" priority="50"/>

  <sound name="engine_bus" group="vehicles" radius="11" priority="60" rpm="1500"/>
  <sound name="engine_bus_coast" group="vehicles" radius="11" priority="60" rpm="1500"/>
  <sound name="engine_bus_idle" group="vehicles" radius="11" priority="60" rpm="600"/>
  <sound name="engine_tank" group="vehicles" radius="16" reach="500" priority="60" rpm="1500"/>
  <sound name="engine_tank_coast" group="vehicles" radius="16" reach="500" priority="60" rpm="1500"/>
  <sound name="engine_tank_idle" group="vehicles" radius="16" reach="500" priority="60" rpm="600"/>
  <sound name="engine_motorcycle" group="vehicles" radius="9" priority="60" rpm="4800"/>
  <sound name="engine_motorcycle_coast" group="vehicles" radius="9" priority="60" rpm="4800"/>
  <sound name="engine_motorcycle_idle" group="vehicles" radius="9" priority="60" rpm="1200"/>
  <sound name="engine_boat" group="vehicles" radius="10" priority="60" rpm="3000"/>
  <sound name="engine_boat_coast" group="vehicles" radius="10" priority="60" rpm="3000"/>
  <sound name="engine_boat_idle" group="vehicles" radius="10" priority="60" rpm="780"/>
  <sound name="engine_sport" group="vehicles" radius="9" priority="60" rpm="3600"/>
  <sound name="engine_sport_coast" group="vehicles" radius="9" priority="60" rpm="3600"/>
  <sound name="engine_sport_idle" group="vehicles" radius="9" priority="60" rpm="900"/>
</sounds>
