<game version="1" name="Sniper" world="hills.py" radius="700" room="6">
  <action name="zoom" keys="z mouse_middle" pad="up"/>
</game>
