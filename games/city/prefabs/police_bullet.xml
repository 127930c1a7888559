<prefab version="1" prefab="bullet">
  <sprawl.projectile damage="9"/>
</prefab>
