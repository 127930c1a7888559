<prefab version="1" mesh="sedan"/>
