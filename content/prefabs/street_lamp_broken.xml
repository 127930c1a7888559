<prefab version="1" mesh="street_lamp_broken"/>
