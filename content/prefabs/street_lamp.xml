<prefab version="1" prefab="street_lamp">
  <breakable impulse="4000" blast="220" topples="true" remains="street_lamp_broken"
             pieces="debris_metal:2 debris_glass:3" effect="sparks" sound="crash"/>
  <light when="night" colour="#ffd6a0" strength="70" radius="22" size="4" angle="176" softness="0.45"
         offset="0,6.9,-1.48" direction="0,-1,-0.1" glare="0.4"/>
</prefab>
