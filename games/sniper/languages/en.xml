<strings version="1" name="English">
  <string key="briefing" text="Sniper"/>
  <string key="story" text="Three waves of tanks are crossing the valley. Keep them off this hill. No shell pierces the front of a turret, so aim at their hulls, and hide your own."/>
  <string key="won" text="The post is held"/>
  <string key="overrun" text="The post has fallen"/>
  <string key="wrecked" text="Your tank is lost"/>
  <string key="record" text="Tanks destroyed: {kills}&#10;Shots that pierced: {hits} of {shots}&#10;Time: {time}"/>
  <string key="start" text="Start"/>
  <string key="again" text="Fight again"/>
  <string key="skill" text="Enemy crews"/>
  <string key="green" text="Green"/>
  <string key="seasoned" text="Seasoned"/>
  <string key="crack" text="Crack"/>
  <string key="settings" text="Settings"/>
  <string key="quit" text="Quit"/>
  <string key="keys" text="Drive: {drive}. Fire: {fire}.&#10;Hold for the sight: {aim}. Zoom: {zoom}.&#10;The ring shows where the shell will land."/>
  <string key="teams" text="Team battle"/>
  <string key="side.hill" text="Hill"/>
  <string key="side.valley" text="Valley"/>
  <string key="orders.hill" text="Keep the post for five minutes, or destroy the tanks in the valley."/>
  <string key="orders.valley" text="Stand at the post for half a minute, or destroy the tanks on the hill."/>
  <string key="begin.hill" text="Hold the post"/>
  <string key="begin.valley" text="Take the post"/>
  <string key="winner.hill" text="The hill wins"/>
  <string key="winner.valley" text="The valley wins"/>
  <string key="victory" text="Victory"/>
  <string key="defeat" text="Defeat"/>
  <string key="computer" text="Computer"/>
  <string key="ready" text="Ready"/>
  <string key="not_ready" text="Cancel ready"/>
  <string key="under_way" text="A battle is under way, and no tank is free. You are in the next."/>
  <string key="all_ready" text="The battle begins when everyone is ready."/>
  <string key="change_side" text="Change sides"/>
  <string key="leave" text="Leave"/>
  <string key="allies" text="Allies"/>
  <string key="enemies" text="Enemies"/>
  <string key="time" text="Time"/>
  <string key="taking" text="The post is being taken"/>
  <string key="action.zoom" text="Change the zoom"/>
  <string key="wave" text="Wave"/>
  <string key="raiders" text="Raiders"/>
  <string key="hull" text="Hull"/>
  <string key="tracks" text="Track broken"/>
  <string key="range" text="{metres} m"/>
  <string key="pause" text="Next wave in {count}"/>
  <string key="wave_came" one="Wave {wave}: one tank" other="Wave {wave}: {count} tanks"/>
  <string key="contested" text="Raiders are at the post"/>
  <string key="deserted" text="Go back to the post"/>
  <string key="scored.pierce" text="Pierced"/>
  <string key="scored.blocked" text="Stopped by armour"/>
  <string key="scored.ricochet" text="Ricochet"/>
  <string key="scored.hit" text="Hit"/>
  <string key="scored.destroyed" text="Destroyed"/>
  <string key="struck.pierce" text="Pierced"/>
  <string key="struck.blocked" text="The armour held a shot"/>
  <string key="struck.ricochet" text="A shot glanced off"/>
  <string key="struck.hit" text="Hit"/>
  <string key="ahead" text="from ahead"/>
  <string key="behind" text="from behind"/>
  <string key="left" text="from the left"/>
  <string key="right" text="from the right"/>
</strings>
