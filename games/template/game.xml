<game version="1" name="Checkpoint race">
  <action name="horn" keys="h" pad="left_shoulder"/>
</game>
