<prefab version="1" prefab="plinth"><mine radius="5"/></prefab>
