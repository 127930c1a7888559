<prefab version="1" prefab="bullet">
  <projectile damage="9"/>
</prefab>
