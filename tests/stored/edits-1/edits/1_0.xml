<edits version="1">
  <remove road="2"/>
  <remove building="3"/>
</edits>
