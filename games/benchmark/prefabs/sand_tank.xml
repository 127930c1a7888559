<prefab version="1" prefab="green_tank" tint="#b08a52">
  <health points="700"/>
</prefab>
