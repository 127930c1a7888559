<?xml version="1.0" encoding="UTF-8"?>
<map version="2">
  <road id="1" points="200,2.1,500 250,2.1,500 350,-1,500"/>
  <road id="2" structure="tunnel" open="true" layer="-1" points="350,-1,500 450,-4.5,500 550,-4.5,500 650,-1,500"/>
  <road id="3" points="650,-1,500 750,2.1,500 800,2.1,500"/>
  <road id="4" points="500,2.1,400 500,2.1,600"/>
</map>
