<prefab version="1" prefab="street_lamp">
  <breakable impulse="4000" blast="220" topples="true" remains="street_lamp_broken"
             pieces="debris_metal:2 debris_glass:3" effect="sparks" sound="crash"/>
</prefab>
