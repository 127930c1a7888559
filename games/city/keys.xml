<screen version="1">
  <panel name="driving" anchor="top_left" margin="20" padding="16 12" gap="3"/>
  <panel name="walking" anchor="top_left" margin="20" padding="16 12" gap="3"/>
  <panel name="flying" anchor="top_left" margin="20" padding="16 12" gap="3">
    <row><text text="W A S D" style="key"/><text text="@help.fly" style="meaning"/></row>
    <row><text text="Q E" style="key"/><text text="@help.rise" style="meaning"/></row>
    <row><text text="@mouse" style="key"/><text text="@help.look" style="meaning"/></row>
    <row><text text="Shift" style="key"/><text text="@help.faster" style="meaning"/></row>
  </panel>
  <text name="hint" text="@hint" anchor="top_left" margin="20" style="hud" size="15"/>
</screen>
