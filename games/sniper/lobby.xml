<screen version="1" modal="true" visible="false">
  <panel anchor="top_left" margin="56 24" width="440" padding="28" gap="12">
    <text name="title" style="title"/>
    <text name="orders" colour="muted"/>
    <row gap="16" margin="0 0 0 12">
      <column width="184" gap="4">
        <text text="@side.hill" font="bold" colour="accent"/>
        <column name="hill" gap="2"/>
      </column>
      <column width="184" gap="4">
        <text text="@side.valley" font="bold" colour="accent"/>
        <column name="valley" gap="2"/>
      </column>
    </row>
    <button name="ready" style="primary"/>
    <button name="side" text="@change_side"/>
    <button name="settings" text="@settings"/>
    <button name="leave" text="@leave"/>
    <text text="@all_ready" style="small"/>
  </panel>
</screen>
