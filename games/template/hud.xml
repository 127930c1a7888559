<screen version="1" visible="false">
  <column name="pointers" anchor="fill">
    <text name="ahead" text="@ahead" style="hud" anchor="top_left" width="120" align="centre" size="22"/>
    <text name="left" text="@left" style="signpost" anchor="left"/>
    <text name="right" text="@right" style="signpost" anchor="right"/>
  </column>
  <row name="figures" anchor="top_left" margin="20" gap="10">
    <panel style="tile">
      <text text="@place" style="small"/>
      <text name="place" style="figure"/>
    </panel>
    <panel style="tile">
      <text text="@gates" style="small"/>
      <text name="gates" style="figure"/>
    </panel>
    <panel style="tile" width="150">
      <text text="@time" style="small"/>
      <text name="time" style="figure" colour="accent"/>
    </panel>
  </row>
  <text name="banner" style="hud" anchor="top" margin="150" size="110" colour="accent"/>
  <text name="waiting" text="@waiting" style="hud" anchor="bottom" margin="60" size="24"/>
  <minimap name="map" anchor="bottom_left" margin="20" width="190" height="190" range="220"/>
  <dial name="speed" text="@speed" anchor="bottom_right" margin="20 28" width="170" height="170" max="200"/>
</screen>
