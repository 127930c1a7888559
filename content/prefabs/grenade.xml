<prefab version="1" name="grenade" mesh="grenade">
  <projectile on_hit="bounce" speed="20" radius="0.05" bounce="0.3" friction="0.55" timed="true"
              sound="bounce"/>
  <explosive fuse="3" radius="8" damage="600" push="10" pieces="debris_stone:4"/>
</prefab>
