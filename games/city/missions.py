"""Three missions. Each is a behaviour of the player who is on it, and a beacon offers it."""

from typing import ClassVar

import sprawl
from armoury import Armoury
from citizen import Citizen, health_of
from wanted import STAR_HEAT, WantedLevel

STEP = 0.25  # Seconds.
BEACON_SPACING = 220  # Metres of road.
BEACON_REACH = 6  # Metres.
STOPPED = 2.5  # Metres a second.
REST_SECONDS = 10  # From the end of a mission until its beacon works again.


class CityMission(sprawl.Behaviour):
    """A kind of mission fills in `set_up` and `judge`."""

    KEY: ClassVar = ""  # In the string tables.
    COLOUR: ClassVar = "#ffffff"
    SECONDS: ClassVar = 0
    REWARD: ClassVar = 0

    road: sprawl.Route | None = sprawl.field(None, visible="server")  # It leads off the beacon.
    deadline: float = 0.0
    task: str = ""  # What to do now, as a key of the string tables.
    goal: sprawl.Vec3 = sprawl.Vec3()
    left: int = 0
    things: tuple[sprawl.Entity, ...] = ()

    def on_start(self) -> None:
        self.deadline = self.sim.time + self.SECONDS
        self.set_up()
        self.player.call("announce", f"{self.KEY}.title", "go")
        self.review()
        self.sim.every(STEP, self.review)

    def set_up(self) -> None:
        raise NotImplementedError

    def judge(self) -> str | None:
        """Gives "won", or why it is lost, or None while it goes on."""
        raise NotImplementedError

    def review(self) -> None:
        if self.player[Citizen].state != "free":
            self.end(self.player[Citizen].state)
        elif outcome := self.judge() or ("late" if self.sim.time > self.deadline else None):
            self.end(outcome)

    def end(self, outcome: str) -> None:
        player, won = self.player, outcome == "won"
        if won:
            player[Citizen].money += self.REWARD
            player[Armoury].restock()
        for thing in self.things:  # What is left goes the way of any wreck.
            if thing.alive and thing.has("sprawl.health"):
                health_of(thing).remove_after = 60
        player.call("announce", f"mission.{outcome}", "finish" if won else "fail")
        self.sim.send("mission_over", player=player, mission=self.KEY, outcome=outcome)
        player.remove(type(self))

    def is_clear(self, metres: float) -> bool:
        """Whether no other vehicle is on the road that far along."""
        assert self.road is not None
        near = self.sim.near(self.road.at(metres).position, 4, kinds="vehicle")
        return all(one in self.things for one in near)

    def place(self, prefab: str, metres: float) -> sprawl.Entity:
        """Stands a prefab on the road, that far along or as soon after as there is room."""
        assert self.road is not None
        for step in range(12):
            spot = self.road.at(metres + 6 * step)
            taken = any(one.position.distance(spot.position) < 5.5 for one in self.things)
            if not taken and self.is_clear(metres + 6 * step):
                break
        thing = self.sim.spawn(prefab, at=spot)
        self.things = (*self.things, thing)
        return thing


def is_wrecked(thing: sprawl.Entity) -> bool:
    return thing.alive and health_of(thing).state == "wrecked"


class DeliveryMission(CityMission):
    """Steal a car that has an alarm, and bring it across town in one piece."""

    KEY, COLOUR, SECONDS, REWARD = "delivery", "#ffc21a", 180, 500

    def set_up(self) -> None:
        car = self.place("sports_car", 35)
        car.tint = self.COLOUR
        car.vehicle_state.alarm = "armed"

    def judge(self) -> str | None:
        assert self.road is not None
        car = self.things[0]
        if not car.alive or is_wrecked(car):
            return "wrecked" if car.alive else "left_behind"
        if self.player.body != car:
            self.task, self.goal = "delivery.steal", car.position
            return None
        if self.task != "delivery.deliver":
            self.player[WantedLevel].raise_to(STAR_HEAT[0])
        self.task, self.goal = "delivery.deliver", self.road.points[-1]
        return "won" if car.position.distance(self.goal) < 2 * BEACON_REACH else None


class ScrapyardMission(CityMission):
    """Blow up a row of vans. One grenade in the right place does it."""

    KEY, COLOUR, SECONDS, REWARD = "scrapyard", "#ff5a36", 90, 300

    def set_up(self) -> None:
        rows = [range(first, first + 24, 6) for first in range(40, 130, 3)]
        for metres in next((row for row in rows if all(map(self.is_clear, row))), rows[0]):
            van = self.place("van", metres)
            van.vehicle_state.locked = True
            health_of(van).points = health_of(van).full = 250  # They are rusty.
            van.tint = self.COLOUR

    def judge(self) -> str | None:
        if not all(van.alive for van in self.things):
            return "left_behind"
        whole = [van for van in self.things if not is_wrecked(van)]
        self.task, self.left = "scrapyard.destroy", len(whole)
        self.goal = whole[0].position if whole else self.goal
        return None if whole else "won"


class HeavyMetalMission(CityMission):
    """Take a tank, and wreck six vehicles with it."""

    KEY, COLOUR, SECONDS, REWARD = "heavy_metal", "#5fd068", 150, 1000

    def set_up(self) -> None:
        self.place("tank", 30)
        self.left = 6

    def judge(self) -> str | None:
        tank = self.things[0]
        if not tank.alive or is_wrecked(tank):
            return "wrecked" if tank.alive else "left_behind"
        self.task = "heavy_metal.wreck" if self.player.body == tank else "heavy_metal.board"
        self.goal = tank.position
        return "won" if self.left <= 0 else None

    @sprawl.on("wrecked")
    def count(self, damage: sprawl.Damage) -> None:
        in_tank = self.player.body == self.things[0]
        if in_tank and damage.credited == self.player and damage.entity.alive:
            self.left -= damage.entity.has("vehicle")


MISSIONS = {kind.KEY: kind for kind in (DeliveryMission, ScrapyardMission, HeavyMetalMission)}


def mission_of(player: sprawl.Player) -> CityMission | None:
    return next(filter(None, map(player.get, MISSIONS.values())), None)


class MissionOffer(sprawl.Behaviour):
    """A beacon. Whoever stops under it starts its mission."""

    mission: str = ""
    road: sprawl.Route | None = sprawl.field(None, visible="server")
    open_from: float = 0.0

    def on_start(self) -> None:
        self.sim.every(2 * STEP, self.look_out)

    def look_out(self) -> None:
        for player in self.sim.players.near(self.entity.position, 2 * BEACON_REACH):
            body = player.body
            if body is None or body.position.distance(self.entity.position) > BEACON_REACH:
                continue
            ready = player.has(Citizen) and player[Citizen].state == "free" and not player.autopilot
            if mission_of(player):
                self.open_from = self.sim.time + REST_SECONDS
            elif ready and body.velocity.length < STOPPED and self.sim.time >= self.open_from:
                player.add(MISSIONS[self.mission], road=self.road)


def offer_all(sim: sprawl.Simulation, player: sprawl.Player) -> None:
    """Along a drive from where the player is. A world with no roads has no missions."""
    start = sim.roads.nearest(player.position, player.body.forward if player.body else None)
    drive = sim.roads.tour(start, BEACON_SPACING * len(MISSIONS), seed=1) if start else None
    for number, kind in enumerate(MISSIONS.values(), 1):
        place = drive.at(BEACON_SPACING * number) if drive else None
        road = sim.roads.tour(place, 900, seed=number) if place else None
        if place and road and road.length > 100 and drive and drive.length > 100 * number:
            offer = sim.create(at=place.position)  # It never sleeps, so the map can show it.
            sim.spawn("beacon", at=place.position, parent=offer).tint = kind.COLOUR
            offer.add(MissionOffer, mission=kind.KEY, road=road)
