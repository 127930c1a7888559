<prefab version="1">
  <weapon projectile="mortar_bomb" reload="2" ammo="5" automatic="false" spread="0" lob="0"
          recoil="0" muzzle="mouth" offset="0,1,0" effect="cannon_flash" noise="80"/>
  <node name="mouth" position="0,1,0" rotation="45,0,0"/>
</prefab>
