<screen version="1" modal="true" layer="1" style="veil">
  <panel name="card" anchor="centre" width="460">
    <row>
      <text name="title" text="@title" style="title" grow="1"/>
      <image name="lamp" source="lamp.png" columns="2" rows="2" frames="3" rate="4" height="32"/>
    </row>
    <field name="driver" hint="@driver" limit="12"/>
    <slider name="laps" text="@laps" min="1" max="9" step="1" value="3"/>
    <choice name="level" text="@level" items="@easy|@hard|@@home" selected="1"/>
    <toggle name="traffic" text="@traffic" checked="true"/>
    <list name="tracks" items="Docks|Ring road|Old town" selected="0"/>
    <text name="note" text="@note" style="small warning"/>
    <row justify="end" margin="0 8 0 0">
      <button name="quit" text="@quit" width="50%"/>
      <button name="start" text="@start" style="primary" width="50%"/>
    </row>
  </panel>
</screen>
