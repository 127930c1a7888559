<sector version="1">
  <entity name="west" prefab="plinth" at="300,150" rotation="0,90,0">
    <health armour="heavy"/>
    <remove node="lamp"/>
  </entity>
  <entity id="12" prefab="plinth" position="320,10,150">
    <override node="block"><collider size="4,6,4"/></override>
  </entity>
</sector>
