<sounds version="1">
  <sound name="bell" group="interface" volume="0.5" pitch="2" vary="0" radius="10" reach="400" priority="70" rpm="2500"/>
  <everywhere music="town" ambience="" fade="0"/>
  <district name="Harbour" outline="0,0 400,0 400,300 0,300" music="" ambience="gulls" fade="0.1"/>
</sounds>
