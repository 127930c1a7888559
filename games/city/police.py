"""Patrol cars: they come from out of sight, give chase, get out, shoot and make the arrest."""

import math

import sprawl
from citizen import Citizen, health_of

CARS = (0, 1, 2, 3, 4, 6)  # By the number of stars.
CALLED_FROM = (110, 220)  # Metres from the suspect.
LONGEST_DRIVE = 500  # Metres by road, if there is a choice.
LOST_AT = 290  # Metres; a little short of where the world sleeps.
CLOSE = 14  # Metres within which they get out for a suspect who is on foot or has stopped.
FAR = 45  # Metres beyond which they get back in.
STOPPED = 2.0  # Metres a second.
SHOOT_FROM_STARS, RAM_FROM_STARS = 2, 3
SHOOTING_RANGE = (5, 35)  # Metres.
ARMS_LENGTH = 2.6  # Metres.
ARREST_SECONDS = 1.5
PATIENCE = 30  # Seconds without coming nearer to a waiting suspect, before another car is sent.
SPARE_CARS = 2
FLEET = 24  # Cars, for all suspects together.
STEP = 0.25  # Seconds.


def is_up(entity: sprawl.Entity) -> bool:
    return entity.alive and health_of(entity).state != "wrecked"


def is_hidden(sim: sprawl.Simulation, point: sprawl.Vec3) -> bool:
    """From every player who is near enough to notice."""
    above, near = sprawl.Vec3(0, 2.5, 0), sim.players.near(point, LOST_AT)
    hits = (sim.ray(player.position + above, point + above) for player in near)
    return all(hit and hit.surface in ("building", "terrain") for hit in hits)


class PolicePatrol(sprawl.Behaviour):
    """On the car."""

    suspect: sprawl.Player | None = None
    stars: int = 1
    crew: tuple[sprawl.Entity, ...] = ()
    held_for: float = sprawl.field(0.0, visible="server")
    nearest: float = sprawl.field(LOST_AT, visible="server")
    stalled_for: float = sprawl.field(0.0, visible="server")

    def on_start(self) -> None:
        self.sim.every(STEP, self.think)

    def on_wake(self) -> None:
        self._crew = self.crew  # Fields cannot be read in `on_stop`.

    def on_stop(self) -> None:
        """The crew goes with the car, as when a player who has stolen it starts again."""
        for officer in self._crew:
            officer.destroy()

    def officers(self) -> list[sprawl.Entity]:
        return [officer for officer in self.crew if is_up(officer)]

    def sees_suspect(self) -> bool:
        return any(self.suspect and one.can_see(self.suspect) for one in self.officers())

    def think(self) -> None:
        car, officers = self.entity, self.officers()
        body = self.suspect.body if self.suspect and self.suspect.present else None
        gap = officers[0].position.distance(body.position) if body and officers else math.inf
        if body is None or gap > LOST_AT or (self.is_late() and not self.sees_suspect()):
            self.stand_down()
            return
        drivable = health_of(car).state in ("intact", "damaged") and car.driver in (None, *officers)
        self.note_progress(gap, body)
        slow = not body.has("vehicle") or body.velocity.length < STOPPED
        if drivable and car.driver and not (slow and (gap < CLOSE or self.is_stuck(gap))):
            car.chase(body, within=6, ram=self.stars >= RAM_FROM_STARS and not slow)
        elif car.driver in officers and drivable and car.velocity.length > STOPPED:
            car.halt()
        elif drivable and gap > FAR and not slow:
            self.get_in(officers)
        else:
            self.close_in(officers, body, slow)

    def note_progress(self, gap: float, body: sprawl.Entity) -> None:
        self.stalled_for += STEP
        if gap < max(self.nearest - 5, CLOSE) or body.velocity.length > STOPPED:
            self.nearest, self.stalled_for = gap, 0

    def is_late(self) -> bool:
        return self.stalled_for > PATIENCE

    def is_stuck(self, gap: float) -> bool:
        """Near enough to run, and getting nowhere."""
        return gap < 2 * FAR and self.entity.velocity.length < 0.3 and self.entity.has("journey")

    def get_in(self, officers: list[sprawl.Entity]) -> None:
        for officer in officers:
            if officer.position.distance(self.entity.position) > 3.5:
                officer.move_to(self.entity, speed=6)
            elif not officer.seated_in:
                officer.halt()
                officer.enter(self.entity, passenger=self.entity.driver is not None)

    def close_in(self, officers: list[sprawl.Entity], body: sprawl.Entity, slow: bool) -> None:
        holding = False
        for number, officer in enumerate(officers):
            officer.leave()
            gap = officer.position.distance(body.position)
            covering = number > 0 or len(officers) == 1  # The first goes for the arrest.
            shooting = (
                covering
                and self.stars >= SHOOT_FROM_STARS
                and SHOOTING_RANGE[0] < gap < SHOOTING_RANGE[1]
                and officer.can_see(body)
            )
            officer["sprawl.character"].aiming = shooting
            if shooting:
                chest = body.position + sprawl.Vec3(y=1.1)
                officer.halt()
                officer["sprawl.character"].aim = (
                    chest - officer.position - (0, 1.4, 0)
                ).normalised()
                officer.fire(at=chest)
            else:
                officer.chase(body, speed=5.5, within=1)
                at_hand = gap < ARMS_LENGTH or officer["sprawl.journey"].state == "arrived"
                holding |= slow and at_hand and not body.has("sprawl.armour")
        self.held_for = self.held_for + STEP if holding else 0
        if self.held_for >= ARREST_SECONDS and self.suspect:
            self.suspect[Citizen].lose("arrested")

    def stand_down(self) -> None:
        """They go when nobody is looking. A car that a player has taken stays."""
        car = self.entity
        if self.suspect:
            self.suspect = None
            car.vehicle_state.siren = False
            for officer in self.officers():
                officer["sprawl.character"].aiming = False
                officer.halt()
            car.halt()
        things = [one for one in (*self.crew, car) if one.alive and not one.player]
        if all(is_hidden(self.sim, one.position) for one in things):
            car.remove(PolicePatrol)
            for thing in things:
                if thing.alive:
                    thing.destroy()


def patrols_after(player: sprawl.Player) -> list[PolicePatrol]:
    return [
        car[PolicePatrol]
        for car in player.sim.entities(PolicePatrol)
        if car[PolicePatrol].suspect == player
    ]


def send_patrol(player: sprawl.Player, place: sprawl.RoadPlace) -> PolicePatrol:
    sim = player.sim
    car = sim.spawn("police_car", at=place)
    car.vehicle_state.siren = True
    crew = tuple(sim.spawn("police_officer", at=place) for _ in range(2))
    for number, officer in enumerate(crew):
        sim.spawn("police_pistol", parent=officer)
        officer.enter(car, passenger=number > 0)
    return car.add(PolicePatrol, suspect=player, crew=crew)


def may_start_at(player: sprawl.Player, place: sprawl.RoadPlace) -> bool:
    """It must be free, and hidden or else at the far end of the range."""
    sim, gap = player.sim, place.position.distance(player.position)
    if not CALLED_FROM[0] < gap < LOST_AT or sim.near(place.position, 9, kinds="vehicle"):
        return False
    return gap > CALLED_FROM[1] or is_hidden(sim, place.position)


def start_up_the_road(player: sprawl.Player) -> sprawl.RoadPlace | None:
    """On the road that leads away from the player, facing back."""
    sim = player.sim
    road = sim.roads.tour(player.position, LONGEST_DRIVE, seed=sim.random.getrandbits(16))
    for metres in range(CALLED_FROM[0], LONGEST_DRIVE, 20):
        ahead = road and road.at(metres)
        place = ahead and sim.roads.nearest(ahead.position, facing=-ahead.direction)
        if place and may_start_at(player, place):
            return place
    return None


def find_start(player: sprawl.Player) -> sprawl.RoadPlace | None:
    """A lane that leads to the player. In a steep town, a near one may be a long way round."""
    sim, roundabout = player.sim, None
    for _ in range(6):
        angle, metres = sim.random.uniform(0, math.tau), sim.random.uniform(*CALLED_FROM)
        away = sprawl.Vec3(math.cos(angle), 0, math.sin(angle))
        place = sim.roads.nearest(player.position + away * metres, facing=-away, radius=50)
        if place and may_start_at(player, place):
            route = sim.roads.route(place, player.position)
            if route and route.length < LONGEST_DRIVE:
                return place
            roundabout = place
    return roundabout and (start_up_the_road(player) or roundabout)


def dispatch(player: sprawl.Player, stars: int) -> list[PolicePatrol]:
    """Sends one more car if too few are out, and returns them all."""
    units = patrols_after(player)
    late = sum(unit.is_late() for unit in units)
    too_few = len(units) < CARS[stars] + min(late, SPARE_CARS)
    if too_few and len(player.sim.entities(PolicePatrol)) < FLEET and (place := find_start(player)):
        units.append(send_patrol(player, place))
    for unit in units:
        unit.stars = stars
    return units


def call_off(player: sprawl.Player) -> None:
    for unit in patrols_after(player):
        unit.stand_down()
