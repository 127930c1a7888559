<screen version="1" visible="false">
  <column name="pain" anchor="fill" background="#c0181040"/>
  <column name="tags" anchor="fill"/>
  <row anchor="top_left" margin="20" gap="10">
    <column style="tile">
      <text name="wave_label" text="@wave" style="small"/>
      <text name="wave" style="figure"/>
    </column>
    <column style="tile">
      <text name="raiders_label" text="@raiders" style="small"/>
      <text name="raiders" style="figure" colour="bad"/>
    </column>
    <column name="clock" style="tile" visible="false">
      <text text="@time" style="small"/>
      <text name="time" style="figure"/>
    </column>
  </row>
  <column name="alarm" style="tile" anchor="top" margin="20" width="320" gap="6" padding="16 10">
    <text name="alarm_text" font="bold" colour="bad" align="centre"/>
    <bar name="capture" height="10" accent="bad"/>
  </column>
  <text name="banner" style="hud" anchor="top" margin="120" size="44" colour="accent"/>
  <text name="pause" text="@pause" style="hud" anchor="top" margin="90" size="22"/>
  <text name="score" style="hud" anchor="centre" offset="0 -110" size="24"/>
  <text name="blow" style="hud" anchor="bottom" margin="130" size="22" colour="bad"/>
  <minimap name="map" anchor="bottom_left" margin="20" width="170" height="170" range="560"/>
  <column style="tile" anchor="bottom_right" margin="20" width="220" gap="6" padding="16 10 16 14">
    <text name="tracks" text="@tracks" font="bold" colour="bad"/>
    <row align="end">
      <text text="@hull" style="small" grow="1"/>
      <text name="points" font="bold" size="22"/>
    </row>
    <bar name="hull" height="10"/>
  </column>
</screen>
