"""The city game, played through a player's controls."""

import shutil
from pathlib import Path

import pytest
import sprawl

GAME = Path(__file__).parents[2] / "games" / "city"
ARMS = ("unarmed", "pistol", "rifle", "grenade", "launcher", "molotov", "tear_gas", "remote_charge")


class Outcomes(sprawl.Behaviour):
    last: str = ""

    @sprawl.on("mission_over")
    def note(self, player, mission, outcome):
        self.last = outcome


class Hands:
    """One player, who has only the controls. An order to the body works those too."""

    def __init__(self, world, seed=1, life=0.3):
        self.sim = sprawl.Simulation(GAME, world=world, seed=seed)
        self.player = self.sim.players.join("Ann")
        self.outcomes = self.sim.create().add(Outcomes)
        self.populate(life)
        self.sim.tick(2)

    def populate(self, life):
        population = self.sim.game.entity.population
        population.traffic = population.pedestrians = population.parked = life

    def __getitem__(self, name):
        return self.player[name]

    def tap(self, action):
        for down in (True, False):
            self.player.input.hold(action, down)
            self.sim.tick(2)

    def go(self, target, seconds=120, **how):
        body = self.player.body
        (body.drive_to if body.has("vehicle") else body.move_to)(target, **how)
        self.sim.run(until=lambda: self.ended() or body.journey.state != "moving", seconds=seconds)
        self.sim.run(until=lambda: self.ended() or body.velocity.length < 0.5, seconds=10)

    def ended(self):
        return self.outcomes.last != ""

    def get_out(self):
        self.tap("enter")
        assert self.player.body == self.player.character
        self.sim.run(seconds=0.5)

    def get_in(self, vehicle):
        self.go(vehicle, speed=6)
        self.tap("enter")
        assert self.player.body == vehicle

    def choose(self, arm):
        while self["armoury"].chosen != ARMS.index(arm):
            self.tap("next_weapon")

    def shoot(self, point):
        self.player.input.aim = self.player.body.aim_for(point)
        self.sim.tick(10)
        self.tap("fire")

    def take_on(self, mission):
        """Drives to the beacon, and stops under it."""
        beacon = next(
            one
            for one in self.sim.entities("mission_offer")
            if one.mission_offer.mission == mission
        )
        self.go(beacon.position, within=3)
        self.sim.run(until=lambda: self.player.has(f"{mission}_mission"), seconds=3)
        self.sim.tick(2)
        return self[f"{mission}_mission"]

    def outcome(self, seconds):
        self.sim.run(until=self.ended, seconds=seconds)
        return self.outcomes.last


@pytest.fixture
def ann(town):
    return Hands(town)


def test_a_delivery_is_won_by_bringing_the_stolen_car(ann):
    mission = ann.take_on("delivery")
    car, goal = mission.things[0], mission.road.points[-1]
    ann.get_out()
    ann.get_in(car)
    ann.sim.run(seconds=0.5)
    assert car.vehicle_state.alarm == "sounding"
    assert ann["wanted_level"].stars == 1
    car.chase(ann.sim.create(at=goal))
    assert ann.outcome(170) == "won"
    assert ann["citizen"].money == 500


def test_a_delivery_is_lost_with_the_car(ann):
    car = ann.take_on("delivery").things[0]
    ann.get_out()
    ann.choose("launcher")
    ann.shoot(car.position + (0, 0.6, 0))
    assert ann.outcome(15) == "wrecked"
    assert ann["citizen"].money == 0


def test_one_grenade_wins_the_scrapyard_by_a_chain_reaction(ann):
    vans = ann.take_on("scrapyard").things
    ann.get_out()
    ann.go(vans[0].position - vans[0].forward * 20 + vans[0].forward.cross((0, 1, 0)) * 2, speed=6)
    ann.choose("grenade")
    ann.shoot(vans[0].position - vans[0].forward * 6)
    assert ann.outcome(40) == "won"
    assert ann["armoury"].rounds == 20  # The reward includes a new stock.
    assert ann["wanted_level"].stars >= 2


def test_the_scrapyard_is_lost_by_waiting(ann):
    ann.take_on("scrapyard")
    began = ann.sim.time
    assert ann.outcome(100) == "late"
    assert ann.sim.time - began == pytest.approx(90, abs=1)


def test_heavy_metal_is_won_with_the_tanks_gun(town):
    ann = Hands(town, life=0)  # A queue under another beacon would start that one's mission.
    tank = ann.take_on("heavy_metal").things[0]
    ann.populate(2)
    ann.get_out()
    ann.get_in(tank)
    while not ann.ended():
        near = ann.sim.near(tank.position, 120, kinds="vehicle")
        whole = [one for one in near if one != tank and one.health.state == "intact"]
        if target := next(filter(tank.can_see, whole), None):
            ann.player.input.aim = tank.aim_for(target.position + (0, 0.7, 0))
        ann.sim.tick(5)
        ann.player.input.hold("fire", target is not None and tank.turret.on_target)
    assert ann.outcomes.last == "won"


def test_heavy_metal_is_lost_by_dying_and_life_goes_on(ann):
    ann.take_on("heavy_metal")
    ann.get_out()
    ann.choose("launcher")
    ann.player.input.aim = (0.1, -1, 0)
    ann.sim.tick(10)
    ann.tap("fire")
    assert ann.outcome(5) == "dead"
    ann.sim.run(seconds=5)
    assert ann["citizen"].state == "free"
    assert ann.player.character.health.points == 100
    assert ann["wanted_level"].stars == 0


@pytest.mark.parametrize("on_foot", [True, False])
def test_the_police_catch_a_player_who_waits_three_blocks_away(town, on_foot):
    ann = Hands(town, life=1)
    if on_foot:
        ann.get_out()
    here = ann.player.position
    road = ann.sim.roads.tour(here, 3000, seed=2)
    places = (road.at(metres) for metres in range(0, 3000, 10))
    start = next(place for place in places if 250 < place.position.distance(here) < 280)
    ann["wanted_level"].raise_to(15)
    car = ann["wanted_level"].raise_to.__globals__["police"].send_patrol(ann.player, start).entity
    ann.sim.run(until=lambda: ann["citizen"].state != "free", seconds=90)
    assert ann["citizen"].state == "arrested"
    assert car.position.distance(here) < 95  # Held up nearer than 90 m, they run.


def test_a_crime_brings_the_police_from_out_of_sight_and_they_give_up_on_one_who_hides(ann):
    ann.get_out()
    ann.choose("pistol")
    aside = ann.player.body.forward.cross((0, 1, 0))
    victim = ann.sim.spawn("person", at=ann.player.position - aside * 2)
    while victim.health.state != "wrecked":
        ann.shoot(victim.position + (0, 0.9 if victim.character.stance == "standing" else 0.2, 0))
        assert ann.sim.time < 10
    ann.sim.run(until=lambda: ann.sim.entities("police_patrol"), seconds=5)
    assert ann.sim.entities("police_patrol")[0].position.distance(ann.player.position) > 100
    while ann["wanted_level"].stars > 0:  # Always a street ahead of them.
        ann.player.position = ann.sim.roads.start(seed=ann.sim.random.getrandbits(16)).position
        ann.sim.run(seconds=3)
        assert ann.sim.time < 120
    assert ann["citizen"].state == "free"


def test_a_charge_waits_for_the_button_and_a_save_keeps_all(ann, tmp_path):
    car = ann.player.body
    ann.get_out()
    ann.go(car.position - car.forward * 14)
    ann.choose("remote_charge")
    ann.shoot(car.position + (0, 0.7, 0))
    ann.sim.run(seconds=3)
    ann.sim.save(tmp_path / "city.save")
    ann.sim.load(tmp_path / "city.save")
    assert (car.health.state, ann["armoury"].rounds) == ("intact", 9)
    ann.tap("detonate")
    ann.sim.run(until=lambda: car.health.state == "wrecked", seconds=10)


def test_a_save_with_no_driver_keeps_its_vehicle_and_gains_one(make_game, town, tmp_path):
    main = """
        class City(sprawl.Game):
            def on_join(self, player):
                player.respawn("van")
    """
    old = sprawl.Simulation(make_game(main, world=town))
    van = old.players.join("Ann").body
    old.save(tmp_path / "old.save")
    sim = sprawl.Simulation(GAME, world=town, load=tmp_path / "old.save")
    sim.run(seconds=1)
    assert (sim.players[0].body.id, sim.players[0].character.name) == (van.id, "person")
    assert len(sim.traffic) > 0


def test_patrols_outlast_a_load(ann, tmp_path):
    ann["wanted_level"].raise_to(50)
    ann.sim.run(until=lambda: len(ann.sim.entities("police_patrol")) == 2, seconds=10)
    ann.sim.tick(2)
    ann.sim.save(tmp_path / "chase.save")
    ann.sim.load(tmp_path / "chase.save")
    ann.sim.tick(2)
    assert [len(car.police_patrol.officers()) for car in ann.sim.entities("police_patrol")] == [
        2,
        2,
    ]


def test_what_a_script_takes_from_the_population_is_saved_and_the_rest_is_not(ann, tmp_path):
    sim = ann.sim
    cars = [car for car in sim.near(ann.player.position, 300, kinds="vehicle") if not car.player]
    ordered, towed, left = cars[:3]
    ordered.drive_to(ann.player.position)
    towed.parent = ordered
    sim.save(tmp_path / "taken.save")
    sim.load(tmp_path / "taken.save")
    assert (ordered.alive, towed.alive, left.alive) == (True, True, False)
    assert towed.parent == ordered


def test_a_stored_save_of_the_living_city_opens(tmp_path):
    stored = Path(__file__).parents[1] / "stored"
    world = shutil.copytree(stored / "world-1", tmp_path / "world")
    sim = sprawl.Simulation(GAME, world=world, load=stored / "city-1.save")
    (ann,) = sim.players
    assert (ann.body.name, ann.body["sprawl.health"].points, ann["citizen"].money) == (
        "person",
        70,
        450,
    )
    assert ann["armoury"].held.weapon.ammo == 120
    vehicles = {one.name: one for one in sim.entities("vehicle")}
    assert vehicles["van"]["sprawl.health"].state == "wrecked"
    assert vehicles["tank"].driver.name == "police_officer"
    sim.run(seconds=1)
