<map version="1">
  <road id="1" name="Quay Street" class="secondary" points="10,5,200 400,5,200"/>
  <building id="2" use="apartments" wall-colour="#d9a871">
    <part top="15" storeys="4" outline="20,140 70,140 70,190 20,190">
      <hole outline="32,152 58,152 58,178 32,178"/>
    </part>
  </building>
  <building id="3" use="shops"><part top="6" outline="100,170 120,170 120,190 100,190"/></building>
  <building id="4" use="house"><part top="8" outline="200,210 240,210 240,220 200,220"/></building>
  <building id="5" use="shed"><part top="3" outline="250,210 260,210 260,220 250,220"/></building>
  <area id="6" use="water" water-level="3" outline="0,330 300,330 300,400 0,400"/>
  <strip id="7" use="wall" width="0.8" points="90,100 150,100"/>
  <prop id="8" prefab="plinth" at="150,170"/>
</map>
