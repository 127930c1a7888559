<strings version="1" name="English">
  <string key="title" text="Checkpoint race"/>
  <string key="subtitle" text="Drive through every gate, in order."/>
  <string key="start" text="Start"/>
  <string key="length" text="Course"/>
  <string key="short" text="Short"/>
  <string key="medium" text="Medium"/>
  <string key="long" text="Long"/>
  <string key="language" text="Language"/>
  <string key="settings" text="Settings"/>
  <string key="quit" text="Quit"/>
  <string key="keys" text="{drive}: drive. {handbrake}: handbrake. {horn}: horn.&#10;{reset}: back on the road. {give_up}: give up."/>
  <string key="waiting" text="Waiting for the other drivers"/>
  <string key="go" text="Go!"/>
  <string key="place" text="Place"/>
  <string key="gates" text="Gates"/>
  <string key="time" text="Time"/>
  <string key="ahead" text="{metres} m&#10;▼"/>
  <string key="left" text="◄ {metres} m"/>
  <string key="right" text="{metres} m ►"/>
  <string key="speed" text="km/h"/>
  <string key="won" text="You won!"/>
  <string key="finished" text="Finished"/>
  <string key="out" text="Did not finish"/>
  <string key="again" text="Race again"/>
  <string key="back" text="Main menu"/>
  <string key="action.horn" text="Horn"/>
  <string key="action.give_up" text="Give up"/>
</strings>
