"""Traffic, on a map whose roads are known.

+-------+-------+    The cross is of secondary roads, with lights at `MIDDLE`, and the ring
|       |       |    of residential ones. Blocks are 200 m. `v` is one way, to the south.
+-------+---+---+    Nothing on it hides a car.
|       |   v   |
+-------+---+---+
"""

import itertools
import math
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

import pytest
import sprawl
from osm_text import OsmText
from program import PROGRAM, ROOT, SANITIZED
from sprawl import Vec3

NEWPORT, HELSINKI = (-2.99, 51.59), (24.94, 60.17)
REAL_MAPS = ROOT.parent / "shared" / "data" / "osm"
MIDDLE, EAST = Vec3(512, 2, 512), Vec3(1, 0, 0)
ASIDE = MIDDLE + Vec3(-30, 0, -30)  # Off the roads.
FAR = Vec3(20, 2, 20)  # Out of sight of them.
NO_CAR = """
class Watching(sprawl.Game):
    def on_join(self, player):
        pass
"""
WEST = MIDDLE.x - 120  # Half way along the road to the west.


def import_map(file, world):
    subprocess.run(
        [PROGRAM, "import", "map", file, "-o", world],
        check=True,
        capture_output=True,
    )
    return world


def draw_grid(folder, place):
    osm = OsmText(*place)
    osm.way([(-200, 0), (0, 0), (100, 0), (200, 0)], highway="secondary", lanes=2)
    osm.way([(0, -200), (0, 0), (0, 200)], highway="secondary", lanes=2)
    north = [(-200, 0), (-200, 200), (0, 200), (200, 200), (200, 0)]
    south = [(200, 0), (200, -200), (100, -200), (0, -200), (-200, -200), (-200, 0)]
    for half in (north, south):
        osm.way(half, highway="residential")
    osm.way([(100, 0), (100, -200)], highway="residential", oneway="yes")
    return import_map(osm.write(folder / "grid.osm"), folder / "grid")


@pytest.fixture(scope="module")
def grid(tmp_path_factory):
    return draw_grid(tmp_path_factory.mktemp("worlds"), HELSINKI)


@pytest.fixture
def populate(make_game, grid):
    """A simulation with traffic alone, and a player with no body."""

    def start(world=grid, at=ASIDE, seed=1, threads=1, vehicles="sedan van", **fields):
        sim = sprawl.Simulation(make_game(NO_CAR, world=world), seed=seed, threads=threads)
        sim.players.join().position = at or sim.roads.start().position
        rules = sim.create()
        rules.add("population", **{"traffic": 8, "pedestrians": 0, "parked": 0} | fields)
        rules.add("district", vehicles=vehicles)
        sim.tick(10)
        return sim

    return start


def everyone(sim):
    return sim.traffic.near(MIDDLE, 20_000)


def watch(sim, seconds, ticks=12):
    """The cars by id, before and after each of many short steps."""
    before = {car.id: car for car in everyone(sim)}
    for _ in range(seconds * 60 // ticks):
        sim.tick(ticks)
        after = {car.id: car for car in everyone(sim)}
        yield before, after
        before = after


def moves(sim, seconds):
    for before, after in watch(sim, seconds):
        yield from ((before[id], car) for id, car in after.items() if id in before)


def touch(one, other):
    """Whether the footprints of two cars overlap, each taken as three discs."""
    if one.position.distance(other.position) > 5:
        return False
    discs = ([car.position + car.direction * at for at in (-1.2, 0, 1.2)] for car in (one, other))
    return any(a.distance(b) < 1.7 for a, b in itertools.product(*discs))


def crashed(sim):
    """A car that has hit something is the traffic's no longer."""
    return [car for car in sim.entities("vehicle") if not sim.traffic.find(car.id)]


def passes(sim, seconds, x):
    """The cars that go past a place on the road to the west of the lights, as they do."""
    return [
        now
        for was, now in moves(sim, seconds)
        if abs(now.position.z - MIDDLE.z) < 12 and (was.position.x < x) != (now.position.x < x)
    ]


def clear_lane(sim, x, facing=EAST):
    """The lane there, once no car is near."""
    place = sim.roads.nearest((x, 2, MIDDLE.z), facing)
    sim.run(120, until=lambda: not sim.traffic.near(place.position, 25))
    return place


def share_on_the_right(sim):
    """Of the cars that meet another head-on, those that have it on their left."""
    sides = Counter()
    for _, cars in watch(sim, 20, ticks=120):
        for car in cars.values():
            for other in sim.traffic.near(car.position, 12):
                apart = other.position - car.position
                to_right = apart.z * car.direction.x - apart.x * car.direction.z
                if car.direction.dot(other.direction) < -0.99 and abs(to_right) < 4:
                    sides[to_right < 0] += 1
    assert sides.total() > 30
    return sides[True] / sides.total()


def test_there_is_none_without_a_population(make_game, grid):
    sim = sprawl.Simulation(make_game(NO_CAR, world=grid))
    sim.players.join().position = ASIDE
    sim.tick(30)
    assert (len(sim.traffic), everyone(sim), sim.traffic.lights(MIDDLE, 500)) == (0, [], [])


def test_it_goes_with_its_population(populate):
    sim = populate()
    assert len(sim.traffic) == len(everyone(sim)) > 30
    sim.entities("population")[0].destroy()
    sim.tick(30)
    assert len(sim.traffic) == 0
    assert sim.entities("switch") == []


def test_it_keeps_to_the_side_of_the_maps_country(populate, tmp_path):
    assert share_on_the_right(populate()) == 1
    (tmp_path / "game" / "game.xml").unlink()
    assert share_on_the_right(populate(draw_grid(tmp_path, NEWPORT))) == 0


@pytest.mark.parametrize(("name", "share"), [("helsinki", 1), ("newport", 0)])
def test_it_keeps_right_in_helsinki_and_left_in_newport(populate, tmp_path, name, share):
    if not REAL_MAPS.is_dir():
        pytest.skip(f"there are no real maps in {REAL_MAPS}")
    sim = populate(import_map(REAL_MAPS / f"{name}.osm.pbf", tmp_path / name), None, traffic=2)
    assert share_on_the_right(sim) == pytest.approx(share, abs=0.05)


def test_cars_keep_their_lanes_and_their_distance(populate):
    sim = populate()
    one_way = set()
    for before, after in watch(sim, 90, ticks=30):
        assert before.keys() == after.keys()  # All are in plain view.
        assert not any(itertools.starmap(touch, itertools.combinations(after.values(), 2)))
        for car in after.values():
            assert car.position.distance(before[car.id].position) < 10
            if abs(car.position.x - MIDDLE.x - 100) < 5 and 20 < car.position.z - MIDDLE.z < 180:
                one_way.add(round(car.direction.z))
        for car in after.values() if sim.ticks_run % 600 < 30 else ():
            assert sim.ground(car.position.x, car.position.z).surface == "road"
    assert one_way == {1}
    assert crashed(sim) == []


def test_a_fast_car_leaves_a_second_to_the_one_ahead(populate):
    sim = populate()
    headways = []
    for _, cars in watch(sim, 60, ticks=60):
        lane = [
            car
            for car in cars.values()
            if abs(car.position.z - MIDDLE.z) < 5 and car.direction.x > 0.99
        ]
        for behind, ahead in itertools.pairwise(sorted(lane, key=lambda car: car.position.x)):
            if behind.speed > 8 and ahead.speed <= behind.speed:
                headways.append((ahead.position.x - behind.position.x - 5) / behind.speed)
    assert len(headways) > 20
    assert 0.9 < min(headways) < 2


def test_lights_are_seen_and_obeyed(populate):
    sim = populate()
    assert len(sim.traffic.lights(MIDDLE, 1000)) == 4
    poles = [pole for pole in sim.entities("switch") if pole.name == "traffic_light"]
    crossed, queued = Counter(), 0
    for before, after in watch(sim, 110):
        lights = sim.traffic.lights(MIDDLE, 30)
        assert len({abs(round(on.direction.x)) for on in lights if on.colour != "red"}) <= 1
        for light in lights:
            pole = min(poles, key=lambda pole: pole.position.distance(light.position))
            assert pole.switch.state == light.colour
            assert pole.forward.dot(light.direction) < -0.99
            for car in sim.traffic.near(light.position, 5):
                was, now = (
                    (cars[car.id].position - light.position).dot(light.direction) + 2
                    for cars in (before, after)
                )
                if car.direction.dot(light.direction) > 0.95:
                    crossed[light.colour] += was < 0 <= now
                    queued += light.colour == "red" and car.speed == 0
    assert crossed["green"] > 20
    assert crossed["red"] == 0
    assert queued > 100


def test_a_side_street_gives_way_and_gets_its_turn(populate):
    sim = populate(at=MIDDLE + Vec3(170, 0, 30), traffic=10)
    mouth = MIDDLE + EAST * 200  # The secondary road ends on the ring here.
    waits = defaultdict(list)
    for _ in watch(sim, 240, ticks=30):
        for car in sim.traffic.near(mouth, 20):
            if (mouth - car.position).normalised().dot(car.direction) > 0.8:
                waits["main" if abs(car.direction.x) > 0.7 else "side"].append(car.waited)
    standing = {road: sum(wait > 0 for wait in found) / len(found) for road, found in waits.items()}
    assert standing["side"] > standing["main"]
    assert max(waits["side"]) < 30


def test_it_stops_for_a_person_and_at_last_goes_round(populate):
    sim = populate()
    place = clear_lane(sim, WEST)
    person = sim.spawn("person", at=place.position)

    def waiting():
        return [car for car in sim.traffic.near(place.position, 9) if car.waited > 3]

    sim.run(120, until=waiting)
    assert 3.5 < place.position.x - waiting()[0].position.x < 9
    assert any(car.direction.x > 0 for car in passes(sim, 40, WEST))
    assert person.position.distance(place.position) < 0.2
    assert person.character.stance == "standing"


def test_both_directions_get_round_a_wreck(populate):
    sim = populate()
    wreck = sim.spawn("sedan", at=clear_lane(sim, WEST))
    sim.tick(60)
    stood = wreck.position
    passed = passes(sim, 150, stood.x)
    eastwards = [car for car in passed if car.direction.x > 0]
    assert len(eastwards) >= 5
    assert len(passed) - len(eastwards) >= 5
    assert all(stood.z - car.position.z > 1.9 for car in eastwards)
    assert wreck.position.distance(stood) < 0.1
    assert crashed(sim) == [wreck]


def test_cars_turn_back_from_a_road_that_is_closed(populate):
    sim = populate()
    place = clear_lane(sim, WEST)
    wall = sim.create(at=(WEST, place.position.y + 1, MIDDLE.z))
    wall.add("collider", size=(1, 2, 15))
    turned = set()
    headings = {}
    for was, now in moves(sim, 120):
        if abs(now.position.x - WEST) < 15 and abs(now.position.z - MIDDLE.z) < 8:
            assert (was.position.x < WEST) == (now.position.x < WEST)
            assert now.position.distance(was.position) < 3.5
            if headings.setdefault(now.id, now.direction).dot(now.direction) < -0.9:
                turned.add(now.id)
    assert len(turned) >= 6
    assert crashed(sim) == []


def test_a_car_keeps_its_identity_through_the_tiers(populate):
    sim = populate(radius=2000)
    player = sim.players[0]
    ids = {car.id for car in everyone(sim)}
    for place in (ASIDE, MIDDLE - EAST * 400, FAR, ASIDE):
        player.position = place
        before = {car.id: car for car in everyone(sim)}
        sim.tick(120)
        cars = [car for car in everyone(sim) if car.id in ids]
        assert len(cars) > 0.9 * len(ids)
        steps = [car.position.distance(before[car.id].position) for car in cars]
        assert max(steps) < 36
        assert sum(step > 5 for step in steps) > len(cars) / 3
        for car in cars:
            entity, distance = sim.find(car.id), car.position.distance(player.position)
            assert entity or distance > 340
            assert not entity or (distance < 375 and entity.position.distance(car.position) < 0.5)


def test_numbers_follow_the_hour_and_the_district(populate):
    sim = populate(at=FAR, radius=2000, hour=17, traffic=4, vehicles="van")
    rush = len(sim.traffic)
    assert {car.prefab for car in everyone(sim)} == {"van"}
    sim.entities("population")[0].population.hour = 3
    sim.run(20)
    assert 0 < len(sim.traffic) < rush / 4
    sim.entities("population")[0].population.hour = 17
    sim.create(at=MIDDLE + Vec3(0, 0, -256)).add("district", size=(1000, 0, 256), traffic=0)
    sim.run(30)
    assert len(sim.traffic) > rush / 2
    assert sum(car.position.z < MIDDLE.z - 160 for car in everyone(sim)) < rush / 15


def test_what_is_no_road_vehicle_is_left_out(populate, capfd):
    sim = populate(vehicles="crate boat sedan")
    assert {car.prefab for car in everyone(sim)} == {"sedan"}
    assert capfd.readouterr().err.count("'crate' is left out, since it is no vehicle") == 1


def standing_car(sim):
    sim.run(60, until=lambda: any(car.waited > 1 for car in sim.traffic.near(MIDDLE, 40)))
    return sim.find(next(car for car in sim.traffic.near(MIDDLE, 40) if car.waited > 1).id)


def test_a_taken_car_gives_up_its_driver_and_is_saved(populate, tmp_path):
    sim = populate()
    car = standing_car(sim)
    thief = sim.spawn("person", at=ASIDE)
    thief.enter(car)
    sim.tick(2)
    assert sim.traffic.find(car.id) is None
    (driver,) = set(sim.entities("character")) - {thief}
    assert driver.position.distance(car.position) < 4
    sim.save(tmp_path / "taken.save")
    sim.load(tmp_path / "taken.save")
    sim.tick(10)
    assert [kept.id for kept in crashed(sim)] == [car.id]
    assert len(sim.traffic) > 30


def test_a_car_drives_on_after_a_nudge(populate):
    sim = populate()
    car = standing_car(sim)
    across = car.forward.cross(Vec3(0, 1, 0))
    box = sim.create(at=car.position + across * 2 + Vec3(0, 0.7, 0))
    box.add("collider", size=(1, 1, 1))
    box.add("body", mass=300, velocity=across * -5)
    sim.run(3, until=lambda: not sim.traffic.find(car.id))
    sim.tick(30)
    box.destroy()
    stood = car.position
    sim.run(60, until=lambda: car.position.distance(stood) > 50)
    assert sim.traffic.find(car.id)


def test_a_dead_car_stays_until_nobody_can_see_it(populate):
    sim = populate()
    car = standing_car(sim)
    car.vehicle_state.engine = "dead"
    sim.run(30)
    assert crashed(sim) == [car]
    sim.players[0].position = FAR
    sim.run(1)
    sim.players[0].position = ASIDE
    sim.run(1)
    assert not car.alive


def test_the_autopilot_stops_for_a_person_and_touches_no_car(populate):
    sim = populate()
    player = sim.players[0]
    car = player.respawn("sedan", clear_lane(sim, WEST))
    person = sim.spawn("person", at=clear_lane(sim, WEST + 60))
    player.autopilot = True
    sim.run(30, until=lambda: car.position.x > WEST + 30 and car.vehicle.speed < 0.1)
    assert 3.5 < person.position.x - car.position.x < 10
    person.destroy()
    path = [car.position]
    for _ in watch(sim, 120, ticks=30):
        path.append(car.position)
        assert crashed(sim) == [car]
    assert sum(itertools.starmap(math.dist, itertools.pairwise(path))) > 600


def test_the_seed_and_not_the_threads_decides(populate):
    def state(**options):
        sim = populate(**options)
        sim.run(10)
        return sim.state_hash, everyone(sim)

    assert state(threads=1) == state(threads=3)
    assert state(seed=2)[1] != state()[1]


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


def test_after_half_an_hour_it_flows_and_memory_is_flat(populate, town):
    sim = populate(town, None, vehicles="", traffic=1)
    samples = []
    for _ in range(30):
        sim.run(50)
        before = {car.id: car.position for car in everyone(sim)}
        sim.run(10)
        cars = [car for car in everyone(sim) if car.id in before]
        speed = sum(car.position.distance(before[car.id]) for car in cars) / len(cars) / 10
        samples.append((len(cars), speed, resident_megabytes()))
        assert max(car.waited for car in cars) < 150
    counts, speeds, memory = zip(*samples, strict=True)
    assert min(counts) > 0.85 * max(counts) > 60
    assert min(speeds[-5:]) > 3
    assert sum(speeds[-10:]) > 0.85 * sum(speeds[:10])
    if not SANITIZED:  # A sanitizer holds freed memory back.
        assert memory[-1] - memory[4] < 2
    assert crashed(sim) == []


@pytest.mark.parametrize("radius", [-1, math.nan, 1e9])
def test_a_senseless_radius_is_refused(radius):
    traffic = sprawl.Simulation().traffic
    for query in (traffic.near, traffic.lights):
        with pytest.raises(ValueError, match="radius"):
            query(MIDDLE, radius)
    assert traffic.find(-1) is traffic.find(7) is None
