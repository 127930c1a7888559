<prefab version="1" model="wedge"/>
