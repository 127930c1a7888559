<screen version="1">
  <panel name="driving" anchor="top_left" margin="20" padding="16 12" gap="3"/>
  <panel name="flying" anchor="top_left" margin="20" padding="16 12" gap="3">
    <row><text text="W A S D" style="key"/><text text="@help.fly" style="meaning"/></row>
    <row><text text="Q E" style="key"/><text text="@help.rise" style="meaning"/></row>
    <row><text text="@mouse" style="key"/><text text="@help.look" style="meaning"/></row>
    <row><text text="Shift" style="key"/><text text="@help.faster" style="meaning"/></row>
  </panel>
  <text name="hint" text="@hint" anchor="top_left" margin="20" style="hud" size="15"/>
  <minimap anchor="bottom_left" margin="20" width="190" height="190" range="220"/>
  <column anchor="bottom_right" margin="20 28" width="170" gap="6">
    <panel name="autopilot" padding="4">
      <text text="@autopilot" align="centre" colour="accent" font="bold" size="15"/>
    </panel>
    <dial name="speed" text="@speed" width="170" height="170" max="200"/>
    <panel padding="12 4">
      <row align="centre" gap="10">
        <text name="gear" width="16" colour="accent" font="bold"/>
        <bar name="revs" grow="1" height="6" max="7000"/>
      </row>
    </panel>
  </column>
</screen>
