"""What a player sees: the keys, the gauges, the stars and the mission."""

import missions
import police
import sprawl
from armoury import Armoury
from citizen import Citizen, health_of
from key_help import KeyHelp
from neighbours import Neighbours
from sprawl.ui import Marker, Phrase
from wanted import SEARCH_RADIUS, WantedLevel

SLOW_STEP = 0.15  # Seconds between updates of what need not follow each frame.
BANNER_SECONDS = 3.5


class View(sprawl.Client):
    def on_start(self) -> None:
        self.hud = self.ui.load("hud.xml")
        self.help = KeyHelp(self)
        self.neighbours = Neighbours(self, self.hud["names"])
        self.since_update = SLOW_STEP
        self.clock = self.banner_until = 0.0
        self.route_until = 0.0

    def on_action(self, name: str) -> None:
        if name == "help":
            self.help.toggle()
        elif name == "new_car" and self.online.connected:
            self.call("new_car")

    @sprawl.remote
    def announce(self, key: str, sound: str) -> None:
        self.hud["banner"].text = Phrase(key)
        self.banner_until = self.clock + BANNER_SECONDS
        self.sound.play(sound)

    def on_frame(self, seconds: float) -> None:
        self.clock += seconds
        self.since_update += seconds
        due = self.since_update >= SLOW_STEP
        if not self.player.has(Citizen) or (self.headless and not due):
            return
        mission = missions.mission_of(self.player)
        self.show_gauges()
        self.point_to(mission)
        if due:
            self.since_update = 0.0
            self.help.update(self.clock)
            self.show_status()
            self.show_mission(mission)
            self.show_map(mission)
        self.neighbours.hang_names()

    def show_gauges(self) -> None:
        body = self.player.body
        driving = body is not None and body.has("vehicle")
        self.hud["gauges"].visible = driving
        if body and driving:
            vehicle = body.vehicle
            self.hud["speed"].value = abs(vehicle.speed) * 3.6
            self.hud["revs"].value = vehicle.rpm
            self.hud["gear"].text = "R" if vehicle.gear < 0 else str(vehicle.gear or "N")

    def show_status(self) -> None:
        hud, player = self.hud, self.player
        citizen, armoury, wanted = player[Citizen], player[Armoury], player[WantedLevel]
        for name, thing in ("health", player.character), ("bodywork", player.body):
            if thing and thing.has("sprawl.health"):
                hud[name].value = health_of(thing).points / health_of(thing).full
        hud["money"].text = f"${citizen.money:,}"
        hud["stars"].text = "★" * wanted.stars + "☆" * (5 - wanted.stars)
        hud["stars"].visible = wanted.stars > 0
        hud["stars"].opacity = 0.35 if wanted.hidden_for > 0 and self.clock % 0.9 < 0.45 else 1
        on_foot = player.body is not None and player.body == player.character
        hud["weapon"].visible = on_foot
        hud["arm"].text = Phrase(f"arm.{armoury.arm.name}")
        hud["rounds"].text = str(armoury.rounds) if armoury.arm.prefab else ""
        in_tank = player.body is not None and player.body.has("sprawl.turret")
        hud["crosshair"].visible = self.camera.mode == "chase" and bool(armoury.held or in_tank)
        hud["autopilot"].visible = player.autopilot
        near = player.character.vehicle_in_reach if on_foot and player.character else None
        hud["prompt"].visible = near is not None and citizen.state == "free"
        hud["prompt"].fill(key=self.actions.key("enter"))
        hud["veil"].visible = citizen.state != "free"
        if citizen.state != "free":
            hud["banner"].text = Phrase(f"state.{citizen.state}")
        hud["banner"].visible = citizen.state != "free" or self.clock < self.banner_until

    def show_mission(self, mission: missions.CityMission | None) -> None:
        self.hud["mission"].visible = mission is not None and mission.task != ""
        if mission and mission.task:
            minutes, seconds = divmod(max(int(mission.deadline - self.sim.time), 0), 60)
            self.hud["task"].text = Phrase(mission.task, count=mission.left)
            self.hud["time"].text = f"{minutes}:{seconds:02}"

    def point_to(self, mission: missions.CityMission | None) -> None:
        """Labels the goal, or else a beacon that is near."""
        here = self.player.position
        label: str | Phrase = ""
        if mission:
            point = mission.goal + sprawl.Vec3(y=3)
            label = f"▼ {here.distance(mission.goal):.0f} m" if here.distance(point) > 6 else ""
        elif offers := self.sim.entities(missions.MissionOffer):
            offer = min(offers, key=lambda one: one.position.distance(here))
            point = offer.position + sprawl.Vec3(y=7)
            if here.distance(point) < SEARCH_RADIUS:
                label = Phrase(f"{offer[missions.MissionOffer].mission}.offer")
        spot = self.camera.to_screen(point) if label else None
        if spot and max(map(abs, spot)) > 20_000:  # Nearly abreast of the camera.
            spot = None
        self.hud["label"].visible = spot is not None
        if spot:
            self.hud["label"].set(text=label, offset=(spot[0] - 200, spot[1] - 20))

    def show_map(self, mission: missions.CityMission | None) -> None:
        flash = "#3d7bff" if self.clock % 0.6 < 0.3 else "#ff3d3d"
        markers = self.neighbours.look_round() + [
            Marker(unit.entity.position, colour=flash) for unit in police.patrols_after(self.player)
        ]
        if mission:
            markers.append(Marker(mission.goal, colour=mission.COLOUR, shape="ring", size=18))
        else:
            for offer in self.sim.entities(missions.MissionOffer):
                colour = missions.MISSIONS[offer[missions.MissionOffer].mission].COLOUR
                markers.append(Marker(offer.position, colour=colour, shape="square", size=14))
        self.hud["map"].markers = markers
        goal = mission.goal if mission else None
        if goal is None or self.player.position.distance(goal) < SEARCH_RADIUS:
            self.hud["map"].route = []
        elif self.clock >= self.route_until:
            self.route_until = self.clock + 2
            route = self.sim.roads.route(self.player.position, goal)
            self.hud["map"].route = route.points if route else []
