<?xml version="1.0" encoding="UTF-8"?>
<world version="1" name="Underpass">
  <tiles west="0" north="0" east="0" south="0"/>
</world>
