<prefab version="1" mesh="hydrant_broken">
  <effect name="hydrant_spray"/>
  <action on="added" delay="30" do="stop_effect"/>
</prefab>
