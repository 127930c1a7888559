<components version="1">
  <component name="health">
    <field name="points" type="number" default="100" min="0"/>
    <field name="armour" type="choice" choices="none light heavy"/>
  </component>
</components>
