<screen version="1" modal="true" visible="false">
  <panel anchor="left" margin="56" width="400" padding="28" gap="12">
    <text name="verdict" style="title"/>
    <column name="table" gap="6" margin="0 4 0 14"/>
    <button name="again" text="@again" style="primary"/>
    <button name="back" text="@back"/>
  </panel>
</screen>
