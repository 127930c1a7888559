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
