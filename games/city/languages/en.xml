<strings version="1" name="English">
  <string key="speed" text="km/h"/>
  <string key="autopilot" text="Autopilot"/>
  <string key="hint" text="{key}  Keys"/>
  <string key="mouse" text="Mouse"/>
  <string key="help.drive" text="Drive, brake and reverse"/>
  <string key="help.handbrake" text="Handbrake"/>
  <string key="help.look_back" text="Look back"/>
  <string key="help.reset" text="Back on the road"/>
  <string key="help.autopilot" text="Autopilot"/>
  <string key="help.camera" text="Chase, aerial or free camera"/>
  <string key="help.help" text="Hide this"/>
  <string key="help.menu" text="Pause and settings"/>
  <string key="help.fly" text="Fly"/>
  <string key="help.rise" text="Down, up"/>
  <string key="help.look" text="Look; the arrows do too"/>
  <string key="help.faster" text="Faster; the wheel sets the pace"/>
  <string key="action.help" text="Key help"/>
</strings>
