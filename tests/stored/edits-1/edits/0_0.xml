<edits version="1">
  <district kind="town" wealth="0.8"/>
  <road id="11" class="service" through="64,120 64,70" points="64,2,120 64,2,95 64,2,70">
    <junction at="64,2,70"/>
  </road>
  <building id="12" use="shops">
    <part top="9" outline="80,20 100,20 100,40 80,40"/>
  </building>
  <prop id="13" prefab="tree_oak" at="30,50"/>
  <raise row="10" from="9" metres="0.5 1.5 0.5"/>
  <paint row="4" from="2" count="6" cover="sand"/>
  <foliage row="5" from="2" count="6" of="none"/>
  <fell row="6" from="0" count="64"/>
</edits>
