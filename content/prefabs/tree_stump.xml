<prefab version="1" mesh="tree_stump"/>
