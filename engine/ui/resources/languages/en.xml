<strings version="1" name="English">
  <string key="pause.title" text="Paused"/>
  <string key="pause.resume" text="Resume"/>
  <string key="pause.quality" text="Quality"/>
  <string key="pause.quality.software" text="Software"/>
  <string key="pause.quality.minimal" text="Minimal"/>
  <string key="pause.quality.medium" text="Medium"/>
  <string key="pause.quality.ultra" text="Ultra"/>
  <string key="pause.frame_limit" text="Frame limit"/>
  <string key="pause.no_limit" text="None"/>
  <string key="pause.language" text="Language"/>
  <string key="pause.volume.master" text="Volume"/>
  <string key="pause.volume.music" text="Music"/>
  <string key="pause.volume.ambience" text="Ambience"/>
  <string key="pause.volume.effects" text="Effects"/>
  <string key="pause.volume.vehicles" text="Vehicles"/>
  <string key="pause.volume.interface" text="Interface"/>
  <string key="pause.sound" text="Sound"/>
  <string key="pause.controls" text="Controls"/>
  <string key="pause.quit" text="Quit"/>
  <string key="pause.back" text="Back"/>
  <string key="pause.defaults" text="Reset to defaults"/>
  <string key="pause.keyboard" text="Keyboard and mouse"/>
  <string key="pause.gamepad" text="Gamepad"/>
  <string key="pause.press_key" text="Press a key…"/>
  <string key="pause.press_button" text="Press a button…"/>
  <string key="pause.online" text="Menu"/>
  <string key="online.title" text="Multiplayer"/>
  <string key="online.name" text="Your name"/>
  <string key="online.port" text="UDP port"/>
  <string key="online.host" text="Host a game"/>
  <string key="online.address" text="Address"/>
  <string key="online.join" text="Join"/>
  <string key="online.trust" text="Trust it, and join"/>
  <string key="online.changed" text="This server has another certificate than before. Someone may be posing as it, so ask its host first."/>
  <string key="online.bad_port" text="A port is a number up to 65535."/>
  <string key="online.starting" text="Starting the server…"/>
  <string key="online.connecting" text="Connecting…"/>
  <string key="online.hosting" text="Others can join at {address}"/>
  <string key="online.players" text="Players: {count}. Ping: {ping} ms."/>
  <string key="online.leave" text="Leave the game"/>
  <string key="online.stop" text="Stop hosting"/>
  <string key="online.ended" text="Disconnected: {reason}"/>
  <string key="online.chat_help" text="T: chat"/>
  <string key="replay.play" text="Play"/>
  <string key="replay.pause" text="Pause"/>
  <string key="replay.help" text="Space: pause    J, L: back, on    Z, X: slower, faster    N: next player    C: camera"/>
  <string key="action.throttle" text="Accelerate"/>
  <string key="action.brake" text="Brake and reverse"/>
  <string key="action.left" text="Steer left"/>
  <string key="action.right" text="Steer right"/>
  <string key="action.handbrake" text="Handbrake"/>
  <string key="action.reset" text="Back on the road"/>
  <string key="action.look_back" text="Look back"/>
  <string key="action.camera" text="Camera"/>
  <string key="action.autopilot" text="Autopilot"/>
  <string key="action.jump" text="Jump"/>
  <string key="action.sprint" text="Sprint"/>
  <string key="action.walk" text="Walk"/>
  <string key="action.enter" text="Get in or out"/>
  <string key="action.aim" text="Aim"/>
  <string key="action.fire" text="Fire"/>
  <string key="action.menu" text="Menu"/>
  <string key="action.console" text="Console"/>
  <string key="console.greeting" text="Python, with sim, game, player, car, client and main. Tab completes a name."/>
  <string key="notice.reloaded" text="Reloaded"/>
</strings>
