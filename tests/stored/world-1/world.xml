<world version="1" name="Stored" driving-side="left">
  <tiles west="0" north="0" east="0" south="0"/>
  <origin longitude="-2.99" latitude="51.58"/>
  <heights lowest="-10" step="0.01" flat="2"/>
  <credit text="Drawn for Sprawl's tests"/>
  <skipped reason="building with no area" count="1"/>
</world>
