<!-- Marks a place, and is neither seen nor solid. -->
<prefab version="1"/>
