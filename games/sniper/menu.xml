<screen version="1" modal="true" visible="false">
  <panel anchor="left" margin="56" width="400" padding="28" gap="12">
    <text name="title" style="title"/>
    <text name="story" text="@story" colour="muted" margin="0 0 0 12"/>
    <text name="record" text="@record" margin="0 0 0 12"/>
    <button name="start" style="primary"/>
    <choice name="skill" text="@skill" items="@green|@seasoned|@crack" selected="1"/>
    <button name="online" text="@teams"/>
    <button name="settings" text="@settings"/>
    <button name="quit" text="@quit"/>
    <text name="keys" text="@keys" style="small" margin="0 12 0 0"/>
  </panel>
</screen>
