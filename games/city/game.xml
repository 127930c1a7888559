<game version="1" name="Sprawl">
  <action name="help" keys="f1"/>
  <action name="next_weapon" keys="tab" pad="right"/>
  <action name="last_weapon" keys="z" pad="left"/>
  <action name="detonate" keys="x" pad="down"/>
  <action name="horn" keys="h" pad="up"/>
  <action name="new_car" keys="n"/>
</game>
