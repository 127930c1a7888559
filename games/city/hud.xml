<screen version="1">
  <column name="veil" anchor="fill" background="#40000070" visible="false"/>
  <column name="names" anchor="fill"/>
  <text name="label" anchor="top_left" width="400" align="centre" style="hud" size="18" visible="false"/>
  <column name="crosshair" anchor="centre" width="6" height="6" radius="3" background="text"
          shadow="true" visible="false"/>
  <column anchor="bottom_left" margin="20" width="190" gap="6">
    <minimap name="map" width="190" height="190" range="220"/>
    <bar name="health" height="9" accent="good" value="1"/>
  </column>
  <column anchor="top_right" margin="20" align="end" gap="2">
    <text name="money" style="hud" size="26"/>
    <text name="stars" style="hud" size="34" colour="#ffd23f" visible="false"/>
  </column>
  <panel name="mission" anchor="top" margin="20" padding="18 8" visible="false">
    <row gap="18"><text name="task"/><text name="time" colour="accent" font="bold"/></row>
  </panel>
  <text name="banner" anchor="centre" offset="0 -140" style="hud" size="52" visible="false"/>
  <text name="prompt" text="@prompt" anchor="bottom" margin="70" style="hud" size="18" visible="false"/>
  <panel name="weapon" anchor="bottom_right" margin="20 28" padding="16 8" visible="false">
    <row gap="14"><text name="arm"/><text name="rounds" colour="accent" font="bold"/></row>
  </panel>
  <column name="gauges" anchor="bottom_right" margin="20 28" width="170" gap="6">
    <panel name="autopilot" padding="4">
      <text text="@autopilot" align="centre" colour="accent" font="bold" size="15"/>
    </panel>
    <dial name="speed" text="@speed" width="170" height="170" max="200"/>
    <panel padding="12 4" gap="2">
      <row align="centre" gap="10">
        <text name="gear" width="16" colour="accent" font="bold"/>
        <bar name="revs" grow="1" height="6" max="7000"/>
      </row>
      <bar name="bodywork" height="4" accent="good" value="1" margin="0 0 0 4"/>
    </panel>
  </column>
</screen>
