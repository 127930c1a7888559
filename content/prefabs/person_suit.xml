<prefab version="1" prefab="person" mesh="person_suit"/>
