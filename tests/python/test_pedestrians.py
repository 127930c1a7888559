"""The crowd, in a borough whose pavements and crossings are known."""

import itertools
import statistics
import subprocess
from pathlib import Path

import pytest
import sprawl
from borough import (
    DRIVE,
    HALF_ROAD,
    LINES,
    NO_CARS,
    PAVEMENT,
    ROAD,
    from_centre_line,
    travel,
    visit,
)
from program import PROGRAM
from sprawl import Vec3

MIDDLE = Vec3(520, ROAD, 520)
ON_FOOT = {"traffic": 0, "parked": 0}


def crowd(sim, around=MIDDLE, radius=400):
    return dict(sim.crowd.near(around, radius))


def film(sim, seconds, every=15, **where):
    for _ in range(seconds * 60 // every):
        sim.tick(every)
        yield crowd(sim, **where)


def on_road(point):
    return from_centre_line(point) < HALF_ROAD - 0.1


def test_nobody_walks_without_a_population(streets):
    sim, _ = visit(streets, MIDDLE)
    sim.run(seconds=1)
    assert not crowd(sim)
    assert not sim.entities("character")


@pytest.fixture(scope="module")
def a_minute(borough_world, tmp_path_factory):
    game = tmp_path_factory.mktemp("game")
    (game / "game.xml").write_text(f'<game version="1" name="Test" world="{borough_world}"/>')
    (game / "main.py").write_text("import sprawl\n" + NO_CARS)
    sim, _ = visit(game, MIDDLE, traffic=0, pedestrians=1.5)
    sim.run(seconds=2)
    return sim, list(film(sim, 60))


def test_people_keep_to_pavements_and_cross_only_at_junctions(a_minute):
    _, frames = a_minute
    crossers = set()
    for frame in frames:
        for person, point in frame.items():
            along = [min(abs(value - line) for line in LINES) for value in (point.x, point.z)]
            at_junction = max(along) < 11.5 or point.distance((DRIVE, ROAD, 640)) < 12
            assert from_centre_line(point) < HALF_ROAD + PAVEMENT or at_junction
            assert at_junction or not on_road(point)
            assert ROAD - 0.02 < point.y < ROAD + 0.2
            if on_road(point):
                crossers.add(person)
    assert len(crossers) > 20


def test_people_get_on_at_a_walk(a_minute):
    _, frames = a_minute
    everyone = set(frames[0]) & set(frames[-1])
    steps = [[a[one].distance(b[one]) for a, b in itertools.pairwise(frames)] for one in everyone]
    assert len(everyone) > 100
    assert max(map(max, steps)) < 0.25 * 2.3
    assert 1.1 < statistics.median(map(sum, steps)) / 60 < 1.6
    assert min(map(sum, steps)) > 30


def test_people_avoid_each_other(a_minute):
    _, frames = a_minute
    gaps = [
        gap
        for frame in frames[::8]
        for one, other in itertools.combinations(frame.values(), 2)
        if abs(one.x - other.x) < 2 and (gap := one.distance(other)) < 2
    ]
    assert len(gaps) > 300

    assert sum(gap < 0.35 for gap in gaps) < 0.005 * len(gaps)


def test_people_keep_clear_of_parked_cars_and_posts(a_minute):
    sim, frames = a_minute
    bays = [place for place in sim.parking.near(MIDDLE, 400) if place.kind == "kerb"]
    for point in itertools.chain(*(frame.values() for frame in frames[::24])):
        for bay in bays:
            if abs(point.x - bay.position.x) < 3 and abs(point.z - bay.position.z) < 3:
                offset = point - bay.position
                assert offset.cross(bay.direction).length > 1.1
        hit = sim.ray(point + Vec3(0, 1, -0.1), point + Vec3(0, 1, 0.1))
        assert hit is None or hit.entity is not None


def test_people_cross_the_mouth_of_a_road_that_has_no_pavements(a_minute):
    _, frames = a_minute
    points = itertools.chain(*(frame.values() for frame in frames))
    assert any(abs(point.x - DRIVE) < 1 and point.z > 640 + HALF_ROAD for point in points)


def test_people_keep_their_ids_and_places_from_tier_to_tier(streets):
    sim, player = visit(streets, (60, ROAD, 520), **ON_FOOT)
    sim.run(seconds=2)
    assert not sim.entities("character")
    before, entities = crowd(sim), {}
    comings = goings = 0
    for x in range(70, 1000, 10):
        travel(sim, player, Vec3(x, ROAD, 520), speed=30)
        now = crowd(sim)
        present = {one.id: one.position for one in sim.entities("character")}
        assert all(now[one].distance(point) < 0.1 for one, point in present.items())
        assert all(now[one].distance(before[one]) < 3 for one in now.keys() & before.keys())
        comings += len((present.keys() - entities.keys()) & before.keys())
        goings += len((entities.keys() - present.keys()) & now.keys())
        for one in present.keys() ^ entities.keys():
            point = (entities | present)[one]
            hit = sim.ray(player.position + Vec3(0, 3, 0), point + Vec3(0, 1.8, 0))
            assert point.distance(player.position) > 175 or hit
        before, entities = now, present
    assert min(comings, goings) > 80


def test_far_people_walk_too(streets):
    sim, _ = visit(streets, (60, ROAD, 520), **ON_FOOT)
    sim.run(seconds=1)
    before = crowd(sim)
    sim.run(seconds=3)
    moved = [point.distance(before[one]) for one, point in crowd(sim).items() if one in before]
    assert 3.3 < statistics.median(moved) < 4.8


def test_numbers_follow_the_hour_and_the_district(streets):
    def count(district=None, **population):
        sim, _ = visit(streets, (60, ROAD, 520), **ON_FOOT, **population)
        sim.create(at=(320, 0, 512)).add("district", size=(384, 0, 900), **district or {})
        sim.tick(2)
        west = sum(point.x < 480 for point in crowd(sim).values())
        return west, len(crowd(sim)) - west

    west, east = count(hour=12)
    assert sum(count(hour=3)) < 0.15 * (west + east)
    assert sum(count(hour=12, pedestrians=2)) == pytest.approx(2 * (west + east), rel=0.1)
    assert count({"pedestrians": 0}, hour=12)[0] < 0.1 * west


def test_the_streets_empty_at_night_but_not_before_a_players_eyes(streets):
    sim, _ = visit(streets, MIDDLE, hour=12, **ON_FOOT)
    sim.run(seconds=1)
    by_day = len(crowd(sim))
    sim.entities("population")[0].population.hour = 3
    for before, after in itertools.pairwise(film(sim, 120, every=60)):
        assert all(before[one].distance(MIDDLE) > 75 for one in before.keys() - after.keys())
    assert len(crowd(sim)) < 0.4 * by_day


def test_a_district_takes_a_games_own_people(make_game, borough_world):
    monk = '<prefab version="1" prefab="person" name="monk"/>'
    game = make_game(NO_CARS, {"prefabs/monk.xml": monk}, borough_world)
    sim, _ = visit(game, MIDDLE, **ON_FOOT)
    sim.create().add("district", people="monk")
    sim.run(seconds=1)
    assert {person.name for person in sim.entities("character")} == {"monk"}


def test_people_run_from_a_blast_and_calm_down_again(streets):
    sim, _ = visit(streets, MIDDLE, pedestrians=2, **ON_FOOT)
    sim.run(seconds=2)
    blast = Vec3(520, ROAD, 460)
    before = crowd(sim, blast, 15)
    sim.explode(blast, radius=8, damage=0, push=0)
    sim.run(seconds=6)
    after = crowd(sim)
    gains = [after[one].distance(blast) - at.distance(blast) for one, at in before.items()]
    assert len(gains) > 4
    assert min(gains) > 0
    assert statistics.median(gains) > 14
    sim.run(seconds=12)
    after, later = crowd(sim), next(film(sim, 1, every=60))
    assert all(later[one].distance(after[one]) < 2 for one in before if one in later)


def test_one_who_is_knocked_down_gets_up_and_joins_the_crowd_again(streets):
    sim, _ = visit(streets, MIDDLE, **ON_FOOT)
    sim.run(seconds=2)
    person = sim.near(MIDDLE, 60, "pedestrian")[0]
    person.knock_down((200, 200, 0))
    sim.run(seconds=0.5)
    assert person.id not in crowd(sim)
    sim.run(until=lambda: person.id in crowd(sim), seconds=15)
    start = person.position
    sim.run(seconds=4)
    assert person.position.distance(start) > 8


def test_the_dead_lie_until_nobody_is_near(streets):
    sim, player = visit(streets, MIDDLE, **ON_FOOT)
    sim.run(seconds=2)
    person = sim.near(MIDDLE, 60, "pedestrian")[0]
    person.damage(10_000)
    sim.run(seconds=10)
    assert person.character.dead
    travel(sim, player, Vec3(150, ROAD, 520))
    assert not person.alive


def test_people_go_round_a_crate_and_turn_back_at_a_bus_across_the_pavement(streets):
    sim, _ = visit(streets, MIDDLE, pedestrians=2, **ON_FOOT)
    middle = HALF_ROAD + PAVEMENT / 2
    crate = sim.spawn("crate", at=(520 + middle, ROAD + 0.2, 505))
    bus = sim.spawn("bus", at=(520 + middle, ROAD + 0.2, 600), facing=(1, 0, 0))
    sim.run(seconds=5)
    tracks = {}
    for frame in film(sim, 40):
        for one, point in frame.items():
            if abs(point.x - 520 - middle) < 2:
                tracks.setdefault(one, []).append(point)

    def passes(thing):
        z = thing.position.z
        steps = itertools.chain(*map(itertools.pairwise, tracks.values()))
        return [a for a, b in steps if (a.z - z) * (b.z - z) < 0 and a.distance(b) < 2]

    assert passes(crate)
    assert all(abs(point.x - crate.position.x) > 0.5 for point in passes(crate))
    assert not passes(bus)
    near_bus = [[p for p in track if p.distance(bus.position) < 4] for track in tracks.values()]
    assert 0 < max(map(len, near_bus)) < 4 * 20


def test_people_wait_for_the_traffic_and_none_is_run_through(streets):
    sim, _ = visit(streets, MIDDLE, parked=0)
    sim.run(seconds=5)
    crossers, waiters = set(), set()
    for before, frame in itertools.pairwise(film(sim, 45, radius=150)):
        cars = sim.traffic.near(MIDDLE, 160)
        for one, point in frame.items():
            if on_road(point):
                crossers.add(one)
                for car in cars:
                    offset = point - car.position
                    aside = offset.cross(car.direction).length
                    assert car.speed < 1 or abs(offset.dot(car.direction)) > 2 or aside > 0.9
            elif from_centre_line(point) < HALF_ROAD + 1.5 and before.get(one) == point:
                waiters.add(one)
    assert len(crossers & waiters) > 5


def test_people_run_from_a_car_that_drives_along_the_pavement(streets):
    sim, player = visit(streets, MIDDLE, pedestrians=3, **ON_FOOT)
    player.respawn("sedan", at=(520 + HALF_ROAD + 2.1, ROAD + 0.2, 535), facing=(0, 0, 1))
    sim.run(seconds=1)
    player.body.velocity = (0, 0, 8)
    player.input.throttle = 0.5
    frames = list(film(sim, 2, around=player.position, radius=30))
    steps = [
        a[one].distance(b[one]) for a, b in itertools.pairwise(frames) for one in a if one in b
    ]
    assert max(steps) > 0.25 * 3


def test_one_who_is_given_an_order_leaves_the_crowd_and_is_saved(streets, tmp_path):
    sim, _ = visit(streets, MIDDLE, **ON_FOOT)
    sim.run(seconds=1)
    person = sim.near(MIDDLE, 60, "pedestrian")[0]
    person.move_to(MIDDLE)
    sim.run(until=lambda: person.position.distance(MIDDLE) < 3, seconds=50)
    assert person.id not in crowd(sim)
    sim.save(tmp_path / "one.save")
    sim.load(tmp_path / "one.save")
    assert sim.entities("character") == [person]
    sim.run(seconds=1)
    assert len(crowd(sim)) > 100


def test_nothing_is_held_of_streets_beyond_the_radius(streets):
    sim, player = visit(streets, MIDDLE, traffic=0)
    sim.run(seconds=1)
    player.position = (2500, ROAD, 520)
    sim.run(seconds=1)
    assert not sim.crowd.near(MIDDLE, 5000) + sim.parking.near(MIDDLE, 5000)
    assert not sim.entities("character") + sim.entities("vehicle")


def test_in_helsinki_people_walk_on_the_ground_and_cars_park_clear_of_lanes(make_game, tmp_path):
    root = Path(__file__).resolve().parents[2]
    source = root.parent / "shared" / "data" / "osm" / "helsinki.osm.pbf"
    if not source.exists():
        pytest.skip(f"there is no {source}")
    command = [PROGRAM, "import", "map", source, "-o", tmp_path / "world"]
    subprocess.run(command, check=True, capture_output=True)
    centre = Vec3(360, 2, 160)
    sim, _ = visit(make_game(NO_CARS, world=tmp_path / "world"), centre, traffic=0)
    sim.run(seconds=15)
    people = crowd(sim, centre, 200).values()
    level = [abs(sim.ground(point.x, point.z).position.y - point.y) < 0.15 for point in people]
    assert sum(level) > 0.97 * len(level) > 100
    bays = [place for place in sim.parking.near(centre, 250) if place.kind == "kerb"]
    assert len(bays) > 30
    for bay in bays:
        assert sim.roads.nearest(bay.position).position.distance(bay.position) > 2.1


def test_the_crowd_is_the_same_at_any_thread_count(streets):
    def after_a_while(seed, threads):
        sim, _ = visit(streets, MIDDLE, seed, threads, traffic=0)
        sim.run(seconds=5)
        return sim.state_hash, crowd(sim)

    assert after_a_while(1, 1) == after_a_while(1, 3)
    assert after_a_while(1, 1)[1] != after_a_while(2, 1)[1]


def test_a_wrong_question_is_refused(streets):
    sim = sprawl.Simulation(streets)
    for asked in (sim.crowd, sim.parking):
        with pytest.raises(ValueError, match="radius"):
            asked.near(MIDDLE, -1)
