<prefab version="1" name="remote_charge" mesh="remote_charge">
  <projectile on_hit="stick" speed="14" radius="0.04" sound="bounce"/>
  <explosive radius="10" damage="1200" push="13" pieces="debris_stone:4"/>
</prefab>
