"""Journeys and sight, in a yard that has one obstacle of each kind, and in a town."""

import math
import struct
import zlib

import numpy as np
import pytest
import sprawl
from sprawl import Vec3

NORTH, EAST = (0, 0, -1), (1, 0, 0)
LEVEL = 2.0

# A yard that is open to the south, a lake, a river with one bridge, a street, and a mesa.
MAP = """<map version="1">
  <building id="1"><part top="6"
    outline="300,300 340,300 340,330 336,330 336,304 304,304 304,330 300,330"/></building>
  <building id="2"><part top="6" outline="380,300 400,300 400,320 380,320"/></building>
  <area id="3" use="water" water-level="1" outline="450,280 530,280 530,340 450,340"/>
  <area id="4" use="water" water-level="0.5" outline="0,600 1024,600 1024,630 0,630"/>
  <road id="5" points="400,2,520 400,3,590"/>
  <road id="6" structure="bridge" layer="1" points="400,3,590 400,3,640"/>
  <road id="7" points="400,3,640 400,2,720"/>
  <road id="8" points="200,2,440 500,2,440"/>
  <road id="9" points="500,2,440 500,2,520"/>
  <area id="10" use="water" water-level="1" outline="450,340 480,340 480,420 450,420"/>
</map>"""
MESA = (220.0, 300.0)


def write_heights(file):
    across = np.linspace(0, 1024, 513)
    from_mesa = np.hypot(across[None, :] - MESA[0], across[:, None] - MESA[1])
    samples = (LEVEL + np.clip((30 - from_mesa) * 1.5, 0, 15) + 256) * 64
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in samples)
    header = struct.pack(">IIBBBBB", 513, 513, 16, 0, 0, 0, 0)
    with file.open("wb") as png:
        png.write(b"\x89PNG\r\n\x1a\n")
        for chunk in (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND"):
            png.write(
                struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
            )


@pytest.fixture(scope="module")
def yard(tmp_path_factory):
    folder = tmp_path_factory.mktemp("yard")
    tiles = '<tiles west="0" north="0" east="0" south="0"/>'
    (folder / "world.xml").write_text(f'<world version="1">{tiles}</world>')
    (folder / "map").mkdir()
    (folder / "map/0_0.xml").write_text(MAP)
    (folder / "heights").mkdir()
    write_heights(folder / "heights/0_0.png")
    return folder


def at(x, z):
    return Vec3(x, LEVEL, z)


def watched(world, **options):
    """A simulation with a player who sits out of everyone's way."""
    sim = sprawl.Simulation(world=world, **options)
    sim.players.join().respawn(at=at(370, 480), facing=NORTH)
    return sim


@pytest.fixture
def sim(yard):
    return watched(yard, threads=1)


def travel(sim, traveller, seconds):
    """Runs until its journey ends, and gives the points that it has passed."""
    track = []

    def ended():
        track.append(traveller.position)
        return traveller.journey.state != "moving"

    sim.run(until=ended, seconds=seconds)
    return track


def length(track):
    return sum(map(math.dist, track, track[1:]))


def flat(first, second):
    return math.hypot(first[0] - second[0], first[2] - second[2])


def go(traveller, goal, **how):
    if traveller.has("character"):
        return traveller.move_to(goal, **({"speed": 5} | how))
    return traveller.drive_to(goal, **how)


def wreck(sim, place, facing):
    car = sim.spawn("sedan", at=place, facing=facing)
    car.add("vehicle_state", engine="dead")
    return car


LAND = ["person", "sedan", "motorcycle", "tank"]


def test_a_person_walks_straight_at_the_pace_asked_for(sim):
    ann = sim.spawn("person", at=at(350, 380))
    ann.move_to(at(380, 400), speed=2)
    track = travel(sim, ann, 30)
    assert length(track) == pytest.approx(math.hypot(30, 20) - 1, abs=0.5)
    assert sim.time == pytest.approx(length(track) / 2, rel=0.06)
    sim.run(seconds=2)
    assert flat(ann.position, at(380, 400)) < 1


@pytest.mark.parametrize("kind", [*LAND, "bus"])
def test_it_finds_its_way_out_of_a_yard_and_round_the_building(sim, kind):
    traveller = sim.spawn(kind, at=at(320, 318), facing=NORTH)
    go(traveller, at(320, 285))
    track = travel(sim, traveller, 70)
    assert traveller.journey.state == "arrived"
    assert max(point.z for point in track) > 330
    assert length(track) < (110 if kind == "person" else 170)  # The shortest is 78 m.


@pytest.mark.parametrize("kind", LAND)
def test_it_goes_round_a_lake(sim, kind):
    traveller = sim.spawn(kind, at=at(435, 305), facing=EAST)
    go(traveller, at(550, 305))
    track = travel(sim, traveller, 60)
    assert traveller.journey.state == "arrived"
    assert min(point.y for point in track) > 0.6


@pytest.mark.parametrize("kind", ["person", "sedan"])
def test_it_crosses_a_river_by_the_bridge(sim, kind):
    traveller = sim.spawn(kind, at=at(340, 580), facing=EAST)
    go(traveller, at(340, 660), **({"roads": False} if kind == "sedan" else {}))
    track = travel(sim, traveller, 90)
    assert traveller.journey.state == "arrived"
    assert all(abs(point.x - 400) < 6 and point.y > 2 for point in track if 603 < point.z < 627)


@pytest.mark.parametrize("kind", ["person", "sedan", "tank"])
def test_it_goes_round_a_slope_that_is_too_steep(sim, kind):
    traveller = sim.spawn(kind, at=at(MESA[0] - 45, MESA[1]), facing=EAST)
    go(traveller, at(MESA[0] + 45, MESA[1]))
    track = travel(sim, traveller, 50)
    assert traveller.journey.state == "arrived"
    assert max(point.y for point in track) < LEVEL + 1


def test_a_boat_keeps_to_the_water_round_a_headland(sim):
    boat = sim.spawn("boat", at=(515, 0.8, 320), facing=(-1, 0, 0))
    boat.drive_to((465, 1, 400))
    track = travel(sim, boat, 60)
    assert boat.journey.state == "arrived"
    assert not any(point.x > 480 and point.z > 340 for point in track)


def test_a_car_takes_the_road_and_keeps_to_its_lane(sim):
    car = sim.spawn("sedan", at=sim.roads.nearest(at(300, 442), facing=EAST))
    car.drive_to(at(498, 505))
    track = travel(sim, car, 40)
    assert car.journey.state == "arrived"
    assert all(440.5 < point.z < 442.5 for point in track if point.x < 485)
    sim.run(seconds=3)
    assert abs(car.vehicle.speed) < 0.1
    assert flat(car.position, at(498, 505)) < 4


def test_a_car_turns_round_for_a_goal_behind_it(sim):
    car = sim.spawn("sedan", at=sim.roads.nearest(at(400, 442), facing=EAST))
    car.drive_to(at(300, 438))
    assert length(travel(sim, car, 40)) < 150
    assert car.journey.state == "arrived"


@pytest.mark.parametrize("rows", [[441.5], [434, 438.6, 443.2, 447.8]])
def test_a_car_gets_past_wrecks_without_touching_them(sim, rows):
    wrecks = [wreck(sim, at(380, z) + Vec3(0, 0.3, 0), NORTH) for z in rows]
    sim.run(seconds=1)
    before = [one.position for one in wrecks]
    car = sim.spawn("sedan", at=sim.roads.nearest(at(300, 442), facing=EAST))
    car.drive_to(at(460, 441.5))
    track = travel(sim, car, 45)
    assert car.journey.state == "arrived"
    assert all(one.position.distance(was) < 0.05 for one, was in zip(wrecks, before, strict=True))
    assert abs(track[-1].z - 441.5) < 1


def test_a_car_waits_for_a_person_and_then_passes(sim):
    ann = sim.spawn("person", at=at(360, 441.5) + Vec3(0, 0.3, 0))
    car = sim.spawn("sedan", at=sim.roads.nearest(at(300, 442), facing=EAST))
    car.drive_to(at(420, 441.5))
    travel(sim, car, 40)
    assert car.journey.state == "arrived"
    assert flat(ann.position, at(360, 441.5)) < 0.1


def test_two_people_who_meet_step_round_each_other(sim):
    ann, bob = sim.spawn("person", at=at(350, 380)), sim.spawn("person", at=at(370, 380))
    ann.move_to(at(372, 380))
    bob.move_to(at(348, 380))
    tracks = []
    sim.run(
        until=lambda: tracks.append(ann.position.distance(bob.position)) or ann.position.x > 370,
        seconds=16,
    )
    assert min(tracks) > 0.65


def test_an_unreachable_goal_is_approached_and_then_given_up(sim):
    ann = sim.spawn("person", at=at(390, 340))
    ann.move_to(at(390, 316), speed=5)
    travel(sim, ann, 30)
    assert ann.journey.state == "unreachable"
    assert flat(ann.position, at(390, 316)) < 6


async def errand(sim, traveller, goal):
    return await go(traveller, goal)


async def pursuit(sim, chaser, target):
    return await chaser.chase(target)


def test_awaiting_tells_whether_it_has_arrived(sim):
    ann = sim.spawn("person", at=at(350, 380))
    replaced = sim.start(errand, ann, at(350, 400))
    sim.tick(30)
    second = sim.start(errand, ann, at(360, 380))
    sim.run(until=lambda: second.done, seconds=10)
    halted = sim.start(errand, ann, at(350, 400))
    sim.tick(30)
    ann.halt()
    sim.tick(30)
    assert (replaced.result, second.result, halted.result) == (False, True, False)
    assert ann.character.velocity.length < 0.01
    assert ann.way_ahead is None


def test_a_chase_follows_a_player_from_body_to_body_and_goes_on_after_the_catch(sim):
    player = sim.players[0]
    officer = sim.spawn("person", at=at(370, 510))
    task = sim.start(pursuit, officer, player)
    sim.run(until=lambda: task.done, seconds=10)
    assert task.result
    assert 2 < flat(officer.position, player.position) < 4  # The car is 4.5 m long.
    player.respawn("person", at=at(340, 490), facing=NORTH)
    sim.run(until=lambda: flat(officer.position, player.position) < 2, seconds=10)


def test_several_who_chase_one_person_close_in_from_all_sides(sim):
    ann = sim.players[0].respawn("person", at=at(350, 400), facing=NORTH)
    officers = [sim.spawn("police_officer", at=at(365 + 2 * number, 400)) for number in range(4)]
    for officer in officers:
        officer.chase(ann, speed=5.5)
    sim.run(until=lambda: all(one.journey.state == "arrived" for one in officers), seconds=10)
    officers[0].chase(ann, speed=5.5)
    assert officers[0].journey.state == "arrived"


def test_a_car_waits_at_the_edge_of_the_active_world(sim):
    car = sim.spawn("sedan", at=at(650, 480), facing=EAST)
    car.drive_to(at(1000, 480))
    sim.run(seconds=25)
    assert car.journey.state == "moving"
    assert 670 < car.position.x < 768
    sim.players[0].position = at(900, 470)
    travel(sim, car, 40)
    assert car.journey.state == "arrived"


def test_a_chase_stops_when_its_target_is_destroyed(sim):
    car, crate = sim.spawn("sedan", at=at(350, 400)), sim.spawn("cube", at=at(350, 350))
    task = sim.start(pursuit, car, crate)
    sim.tick(60)
    crate.destroy()
    sim.run(seconds=4)
    assert (task.result, car.journey.state) == (False, "stopped")
    assert abs(car.vehicle.speed) < 0.1


@pytest.mark.parametrize("ram", [False, True])
def test_a_chaser_hits_its_target_only_if_told_to_ram(sim, ram):
    target = sim.spawn("sedan", at=at(420, 380), facing=NORTH)
    sim.spawn("sedan", at=at(350, 380), facing=EAST).chase(target, ram=ram)
    sim.run(seconds=10)
    assert (flat(target.position, at(420, 380)) > 0.5) == ram


def test_a_players_body_can_be_sent_and_taking_a_car_ends_its_journey(sim):
    player = sim.players[0]
    ann = player.respawn("person", at=at(350, 400), facing=NORTH)
    ann.move_to(at(360, 390), speed=4)
    travel(sim, ann, 10)
    assert ann.journey.state == "arrived"
    car = sim.spawn("sedan", at=at(363, 390), facing=NORTH)
    car.drive_to(at(363, 340))
    sim.tick(10)
    ann.enter(car)
    sim.run(seconds=2)
    assert car.journey.state == "stopped"
    ann.drive_to(at(363, 350))
    travel(sim, car, 20)
    assert car.journey.state == "arrived"


def test_a_journey_goes_on_after_a_load(sim, tmp_path):
    car = sim.spawn("sedan", at=at(390, 350), facing=NORTH)
    car.drive_to(at(390, 270))
    sim.run(seconds=3)
    sim.save(tmp_path / "half way")
    sim.load(tmp_path / "half way")
    travel(sim, car, 30)
    assert car.journey.state == "arrived"


def test_threads_do_not_change_a_journey(yard):
    hashes = set()
    for threads in (1, 3):
        sim = watched(yard, threads=threads)
        for number, kind in enumerate(LAND * 3):
            go(sim.spawn(kind, at=at(290 + 9 * number, 350), facing=NORTH), at(350, 280))
        sim.run(seconds=6)
        hashes.add(sim.state_hash)
    assert len(hashes) == 1


def test_searches_share_a_budget_and_so_take_longer_together(yard):
    def ticks_to_plan(count):
        sim = watched(yard, threads=1)
        people = [sim.spawn("person", at=at(310 + number, 312)) for number in range(count)]
        for person in people:
            person.move_to(at(320, 285))
        sim.run(until=lambda: all(person.way_ahead for person in people), seconds=20)
        return sim.ticks_run

    assert ticks_to_plan(16) > 8 * ticks_to_plan(1) > 8


def test_mistakes_are_named(sim):
    ann, car = sim.spawn("person", at=at(350, 380)), sim.spawn("sedan", at=at(360, 380))
    for mistake, error, words in [
        (lambda: car.move_to(at(0, 0)), sprawl.Error, "use drive_to"),
        (lambda: ann.drive_to(at(0, 0)), sprawl.Error, "on foot"),
        (lambda: sim.create().chase(ann), sprawl.Error, "neither"),
        (lambda: ann.chase(at(0, 0)), TypeError, "entity or a player"),
        (lambda: ann.chase(ann), ValueError, "itself"),
        (lambda: ann.move_to(at(0, 0), speed=0), ValueError, "speed"),
        (lambda: ann.move_to(at(0, 0), within=1e9), ValueError, "within"),
        (lambda: ann.move_to((math.nan, 0, 0)), ValueError, "finite|NaN|nan"),
    ]:
        with pytest.raises(error, match=words):
            mistake()
    assert not ann.has("journey")


def test_sight_is_blocked_by_buildings_hills_and_vehicles_but_not_by_people(sim):
    def sees(first, second):
        ann, bob = sim.spawn("person", at=first), sim.spawn("person", at=second)
        sim.tick(2)
        return ann.can_see(bob)

    sim.spawn("bus", at=at(360, 380), facing=NORTH)
    sim.spawn("person", at=at(360, 400))
    assert not sees(at(370, 310), at(410, 310))
    assert not sees(at(MESA[0] - 40, MESA[1]), at(MESA[0] + 40, MESA[1]))
    assert not sees(at(350, 380), at(370, 380))
    assert sees(at(350, 400), at(370, 400))


def test_sight_has_a_range_a_field_and_camouflage(sim):
    tank = sim.spawn("tank", at=at(350, 400), facing=EAST)
    car = sim.spawn("sedan", at=at(430, 390))
    sim.tick(2)
    tank.add("sight", range=100, field_of_view=90)
    assert tank.can_see(car)
    assert [
        tank.can_see(at(350 + x, 400 + z)) for x, z in [(98, 0), (102, 0), (30, 29), (30, 31)]
    ] == [True, False, True, False]
    assert not tank.can_see(sim.players[0])
    car.add("sight", camouflage=0.25)
    assert not tank.can_see(car)
    assert car.can_see(sim.players[0])


@pytest.mark.parametrize("seed", [1, 2])
def test_police_catch_a_player_who_waits_three_blocks_away_amid_traffic(town, seed):
    sim = sprawl.Simulation(world=town, seed=seed)
    player = sim.players.join()
    sim.create().add("population", traffic=1, pedestrians=1)
    tour = sim.roads.tour(player.position, 1500, seed)
    places = (tour.at(metres) for metres in range(0, 1500, 5))
    start = next(place for place in places if place.position.distance(player.position) > 280)
    police = sim.spawn("police_car", at=start)
    task = sim.start(pursuit, police, player)
    sim.run(until=lambda: task.done, seconds=90)
    assert task.result
    assert police.position.distance(player.position) < 9
