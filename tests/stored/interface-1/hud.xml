<screen version="1" padding="24">
  <column gap="4">
    <text name="lap" text="@lap" style="hud" size="32"/>
    <bar name="fuel" value="0.7" accent="good" width="200"/>
  </column>
  <minimap name="map" anchor="bottom_left" range="300" heading="0"/>
  <dial name="speed" anchor="bottom_right" text="km/h" max="240" value="87"/>
  <scroll name="log" anchor="top_right" width="30%" height="90" offset="0 40" opacity="0.8">
    <text text="Ready&#10;Steady&#10;Go" align="end" font="monospaced" colour="#ffffffc0"/>
  </scroll>
</screen>
