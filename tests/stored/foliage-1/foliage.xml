<foliage version="1" inherit="false">
  <layer name="markers" shape="grass" on="meadow lawn forest field sand rock dirt yard" density="40"
         patches="1" patch_size="10" altitude="-100,1900" reach="2" detail="1" leaves="8"
         height="0.4,0.4" spread="0.2" leaf="0.15" colour="255,0,255" tip="255,0,255" blend="0"
         stiffness="1" shadow="false"/>
</foliage>
