<sounds version="1">
  <sound name="cruise" volume="0.3"/>
  <everywhere music="cruise"/>
</sounds>
