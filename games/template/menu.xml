<screen version="1" modal="true" visible="false">
  <panel anchor="left" margin="56" width="400" padding="28" gap="12">
    <text text="@title" style="title"/>
    <text text="@subtitle" colour="muted" margin="0 0 0 12"/>
    <button name="start" text="@start" style="primary"/>
    <choice name="length" text="@length" items="@short|@medium|@long" selected="0"/>
    <choice name="language" text="@language"/>
    <button name="settings" text="@settings"/>
    <button name="quit" text="@quit"/>
    <text name="keys" text="@keys" style="small" margin="0 12 0 0"/>
  </panel>
</screen>
