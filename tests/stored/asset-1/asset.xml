<?xml version="1.0" encoding="UTF-8"?>
<asset version="1" model="wedge.obj" scale="2" up="z" facing="+z" collision="hull" rig="false"
       lods="false" texture_size="512"/>
