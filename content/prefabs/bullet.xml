<prefab version="1" name="bullet">
  <projectile speed="400" mass="0.01" damage="25" penetration="8" ricochet="80" lifetime="2"
              effect="impact"/>
</prefab>
