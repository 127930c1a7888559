<prefab version="1" name="tear_gas" mesh="tear_gas">
  <projectile on_hit="bounce" speed="20" radius="0.05" bounce="0.3" friction="0.55" timed="true"
              sound="bounce"/>
  <explosive fuse="3" radius="0" damage="0" push="0" effect="dust" leaves="gas_cloud"/>
</prefab>
