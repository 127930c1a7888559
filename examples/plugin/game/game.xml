<game version="1" name="Windmill">
  <plugin file="plugins/windmill.so"/>
  <action name="mill" keys="m" pad="north"/>
</game>
