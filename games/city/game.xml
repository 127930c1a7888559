<game version="1" name="Sprawl">
  <action name="help" keys="f1"/>
</game>
