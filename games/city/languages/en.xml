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
  <string key="action.new_car" text="Send for a car, on a server"/>
  <string key="prompt" text="{key}  Get in"/>
  <string key="help.move" text="Run; the mouse turns"/>
  <string key="help.enter" text="Get in or out"/>
  <string key="help.horn" text="Horn"/>
  <string key="help.sprint" text="Sprint"/>
  <string key="help.jump" text="Jump"/>
  <string key="help.next_weapon" text="Next weapon"/>
  <string key="help.aim" text="Aim"/>
  <string key="help.fire" text="Fire or throw"/>
  <string key="help.detonate" text="Set off charges"/>
  <string key="action.next_weapon" text="Next weapon"/>
  <string key="action.last_weapon" text="Previous weapon"/>
  <string key="action.detonate" text="Set off charges"/>
  <string key="action.horn" text="Horn"/>
  <string key="arm.unarmed" text="Unarmed"/>
  <string key="arm.pistol" text="Pistol"/>
  <string key="arm.rifle" text="Rifle"/>
  <string key="arm.grenade" text="Grenade"/>
  <string key="arm.launcher" text="Rocket launcher"/>
  <string key="arm.molotov" text="Molotov"/>
  <string key="arm.tear_gas" text="Tear gas"/>
  <string key="arm.remote_charge" text="Remote charge"/>
  <string key="state.dead" text="Killed"/>
  <string key="state.arrested" text="Arrested"/>
  <string key="mission.won" text="Mission complete"/>
  <string key="mission.late" text="Out of time"/>
  <string key="mission.wrecked" text="You needed that in one piece"/>
  <string key="mission.left_behind" text="You have left the job"/>
  <string key="mission.dead" text="Mission failed"/>
  <string key="mission.arrested" text="Mission failed"/>
  <string key="delivery.title" text="Special delivery"/>
  <string key="delivery.offer" text="Special delivery: stop here"/>
  <string key="delivery.steal" text="Steal the yellow sports car"/>
  <string key="delivery.deliver" text="Bring it to the buyer"/>
  <string key="scrapyard.title" text="Scrapyard"/>
  <string key="scrapyard.offer" text="Scrapyard: stop here"/>
  <string key="scrapyard.destroy" text="Blow up the red vans: {count} to go"/>
  <string key="heavy_metal.title" text="Heavy metal"/>
  <string key="heavy_metal.offer" text="Heavy metal: stop here"/>
  <string key="heavy_metal.board" text="Get into the tank"/>
  <string key="heavy_metal.wreck" text="Wreck vehicles: {count} to go"/>
</strings>
