<screen version="1" visible="false">
  <column name="scope" anchor="fill">
    <column anchor="left" width="14%" height="100%" background="#000000b0"/>
    <column anchor="right" width="14%" height="100%" background="#000000b0"/>
    <column style="hair" offset="-110 0" width="180" height="1.5"/>
    <column style="hair" offset="110 0" width="180" height="1.5"/>
    <column style="hair" offset="-330 0" width="260" height="4"/>
    <column style="hair" offset="330 0" width="260" height="4"/>
    <column style="hair" offset="0 240" width="1.5" height="240"/>
    <column name="mark_200" style="hair" width="12" height="1.5"/>
    <column name="mark_400" style="hair" width="24" height="1.5"/>
    <column name="mark_600" style="hair" width="36" height="1.5"/>
    <text name="range" text="@range" style="readout" offset="150 22"/>
    <text name="zoom" style="readout" offset="-150 22"/>
  </column>
  <column anchor="centre" width="4" height="4" radius="2" background="text" shadow="true"/>
  <column name="fall" anchor="top_left" width="18" height="18" radius="9"/>
  <bar name="reload" anchor="centre" offset="0 100" width="110" height="6"/>
</screen>
