<map version="1">
  <road id="1" points="10,2,70 240,2,70"/>
  <road id="2" points="150,2,100 240,2,100"/>
  <building id="3"><part top="6" outline="190,10 210,10 210,30 190,30"/></building>
</map>
