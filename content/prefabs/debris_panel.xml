<prefab version="1" mesh="debris_panel"/>
