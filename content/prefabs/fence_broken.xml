<prefab version="1" mesh="fence_broken"/>
