<game version="1" name="Checkpoint race" room="6">
  <action name="horn" keys="h" pad="left_shoulder"/>
  <action name="give_up" keys="backspace" pad="down"/>
</game>
