<overlay version="1">
  <replace building="3" prefab="statue" fit="none"/>
  <prop prefab="plinth" at="170,170" yaw="90" scale="2"/>
</overlay>
