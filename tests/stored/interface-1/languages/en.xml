<strings version="1" name="English">
  <string key="title" text="Checkpoint race"/>
  <string key="driver" text="Your name"/>
  <string key="laps" text="Laps"/>
  <string key="level" text="Rivals"/>
  <string key="easy" text="Easy"/>
  <string key="hard" text="Hard"/>
  <string key="traffic" text="Traffic"/>
  <string key="note" text="Pass every gate in order. The clock stops at the last one."/>
  <string key="quit" text="Quit"/>
  <string key="start" text="Start"/>
  <string key="lap" text="Lap {lap} of {laps}"/>
  <string key="left" zero="No laps" one="{count} lap" other="{count} laps"/>
  <string key="best" one="{count} record" other="{count} records"/>
</strings>
