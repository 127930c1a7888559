<sounds version="1">
  <sound name="cruise" group="music" volume="0.45" priority="90"/>
  <sound name="race" group="music" volume="0.45" priority="90"/>
  <sound name="city" group="ambience" volume="0.2"/>
  <sound name="park" group="ambience" volume="0.3"/>
  <sound name="water" group="ambience" volume="0.35"/>

  <sound name="engine" group="vehicles" radius="9" priority="60" rpm="3000"/>
  <sound name="engine_coast" group="vehicles" radius="9" priority="60" rpm="3000"/>
  <sound name="engine_idle" group="vehicles" radius="9" priority="60" rpm="900"/>
  <sound name="skid" group="vehicles" volume="0.7" radius="9" reach="200" priority="55"/>
  <sound name="road" group="vehicles" volume="0.45" radius="9" reach="120" priority="30"/>
  <sound name="gravel" group="vehicles" volume="0.6" radius="9" reach="120" priority="30"/>
  <sound name="wind" group="vehicles" volume="0.45" radius="9" reach="40" priority="20"/>
  <sound name="bump" group="vehicles" vary="0.15" radius="9" reach="150" priority="65"/>
  <sound name="crash" group="vehicles" vary="0.12" radius="12" priority="70"/>
  <sound name="horn" group="vehicles" volume="0.8" radius="12" reach="400" priority="70"/>

  <sound name="countdown" volume="0.6" priority="80"/>
  <sound name="go" volume="0.7" priority="80"/>
  <sound name="checkpoint" volume="0.8" radius="25" priority="80"/>
  <sound name="finish" volume="0.9" radius="25" priority="80"/>
  <sound name="fail" volume="0.8" radius="25" priority="80"/>

  <sound name="click" group="interface" volume="0.4" priority="95"/>
  <sound name="focus" group="interface" volume="0.2" priority="95"/>
  <sound name="back" group="interface" volume="0.4" priority="95"/>
</sounds>
