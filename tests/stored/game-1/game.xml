<game version="1" name="Stored" world="../world-1">
  <action name="boost" keys="b mouse_left" pad="south"/>
</game>
