<prefab version="1" prefab="person" mesh="police_officer"/>
