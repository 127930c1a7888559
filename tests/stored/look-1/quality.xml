<quality version="1">
  <all>
    <shadows cascades="0"/>
  </all>
  <level name="software">
    <budget triangles="0" fewest_pixels="10000" milliseconds="0"/>
  </level>
</quality>
