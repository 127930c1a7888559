"""Each kind of vehicle, its state, and driving it from a script."""

import math
import wave

import numpy as np
import pytest
import sprawl
from sprawl import Vec3

GRAVITY = 9.81
NORTH = (0, 0, -1)
FIELD = Vec3(1400, 1, 1800)  # Level ground, with 1.5 km of it to the north.
LAKE = Vec3(300, -0.35, 600)
ON_WHEELS = ["sedan", "hatchback", "sports_car", "suv", "pickup", "van", "taxi", "police_car"]


@pytest.fixture(scope="module")
def proving_ground(tmp_path_factory):
    folder = tmp_path_factory.mktemp("worlds") / "proving"
    (folder / "map").mkdir(parents=True)
    (folder / "world.xml").write_text(
        '<world version="1"><tiles west="0" north="0" east="1" south="1"/>'
        '<heights flat="1"/></world>'
    )
    (folder / "map" / "0_0.xml").write_text(
        '<map version="1">'
        '<area id="1" use="water" water-level="0" outline="100,100 900,100 900,700 100,700"/>'
        '<area id="2" use="hole" outline="500,900 520,900 520,920 500,920"/>'
        '<prop id="3" prefab="tree" at="300,900"/></map>'
    )
    return folder


@pytest.fixture
def sim(make_game, proving_ground):
    return sprawl.Simulation(make_game("", world=proving_ground))


@pytest.fixture
def player(sim):
    return sim.players.join()


def drive(player, seconds, throttle=0, brake=0, steer=0):
    player.input.throttle, player.input.brake, player.input.steer = throttle, brake, steer
    player.sim.tick(round(seconds * 60))


def beside(player, prefab, at=FIELD):
    """A vehicle with nobody in it, and the player nearby."""
    player.respawn("sedan", at=FIELD + Vec3(30, 0, 0), facing=NORTH)
    player.position = Vec3(at.x, 1, max(at.z + 20, 720))
    return player.sim.spawn(prefab, at=at, facing=NORTH)


def lean(vehicle):
    """Degrees to the right."""
    return math.degrees(math.asin(-(vehicle.rotation * Vec3(1, 0, 0)).y))


def turning(vehicle):
    """Degrees a second, to the right."""
    return -math.degrees(vehicle.vehicle.spin[1])


def test_the_classes_of_car_differ_and_none_rolls_over(player):
    speeds = {}
    for prefab in [*ON_WHEELS, "bus"]:
        car = player.respawn(prefab, at=FIELD, facing=NORTH)
        drive(player, 6, throttle=1)
        speeds[prefab] = car.vehicle.speed
        for steer in (1, -1, 1):
            drive(player, 1, throttle=1, steer=steer)
            assert turning(car) * steer > 5, prefab
            assert abs(lean(car)) < 10, prefab
    ranked = ["bus", "van", "hatchback", "sedan", "police_car", "sports_car"]
    assert sorted(ranked, key=speeds.get) == ranked


def test_a_bus_turns_by_its_wheelbase_and_shoves_a_car_aside(sim, player):
    bus = player.respawn("bus", at=FIELD, facing=NORTH)
    assert bus.vehicle.kind == "bus"
    car = sim.spawn("hatchback", at=FIELD + Vec3(0, 0, -12), facing=NORTH)
    bus.velocity = (0, 0, -15)
    drive(player, 0.6)
    assert car.vehicle.speed == pytest.approx(15 * 11000 / 12050, abs=1.5)
    bus = player.respawn("bus", at=FIELD + Vec3(50, 0, 0), facing=NORTH)
    drive(player, 4, throttle=0.4, steer=0.5)
    radius = bus.vehicle.speed / math.radians(turning(bus))
    assert radius == pytest.approx(5.6 / math.tan(math.radians(25)), rel=0.15)


@pytest.mark.parametrize("speed", [8, 40])
def test_a_motorcycle_leans_as_far_as_its_turn_asks(player, speed):
    bike = player.respawn("motorcycle", at=FIELD, facing=NORTH)
    bike.velocity = (0, 0, -speed)
    for steer in (0.6, -0.6, 0):
        drive(player, 1.5, throttle=0.2, steer=steer)
        pull = bike.vehicle.speed * math.radians(turning(bike))
        assert lean(bike) == pytest.approx(math.degrees(math.atan(pull / GRAVITY)), abs=3)
        assert lean(bike) == pytest.approx(50 * steer, abs=5)
    bike.balance.lean = 15
    drive(player, 1.5, throttle=0.2, steer=0.6)
    assert lean(bike) == pytest.approx(15, abs=3)


def test_a_motorcycle_stands_when_parked_falls_when_knocked_and_is_picked_up(sim, player):
    bike = beside(player, "motorcycle")
    sim.run(4)
    assert lean(bike) == pytest.approx(-8, abs=1)
    assert not bike.vehicle.awake
    assert math.dist(bike.position, FIELD) < 0.1
    bike.velocity = (6, 0, 0)
    sim.run(4)
    assert abs(lean(bike)) > 50
    bike.add("controls", throttle=0.3)
    sim.run(3)
    assert abs(lean(bike)) < 2
    assert bike.vehicle.speed > 2


def test_a_boat_floats_at_its_draught_and_rides_the_waves(sim, player):
    boat = beside(player, "boat", Vec3(300, 2, 670))
    sim.run(5)
    keel, water = [], []
    for _ in range(80):
        sim.tick(6)
        keel.append(boat.position.y)
        water.append(sim.water_height(boat.position.x, boat.position.z))
    assert np.mean(water) - np.mean(keel) == pytest.approx(boat.boat.draught, abs=0.02)
    assert np.ptp(keel) > 0.1
    assert np.corrcoef(keel, water)[0, 1] > 0.9
    assert sim.water_height(300, 800) is None


def test_a_boat_sleeps_far_from_players_and_wakes_for_one(sim, player):
    boat = beside(player, "boat", Vec3(300, 0, 540))
    sim.run(10)
    assert not boat.vehicle.awake
    player.position = (300, 1, 715)
    player.respawn("boat", at=(320, -0.35, 540), facing=NORTH)
    sim.run(1)
    assert boat.vehicle.awake


def test_a_boat_reaches_its_top_speed_banks_into_a_turn_and_goes_astern(player):
    boat = player.respawn("boat", at=LAKE, facing=NORTH)
    boat.boat.top_speed = 12
    drive(player, 10, throttle=1)
    assert boat.vehicle.speed == pytest.approx(12, abs=0.3)
    drive(player, 3, throttle=1, steer=1)
    assert turning(boat) > 25
    assert lean(boat) > 5
    drive(player, 6, brake=1)
    assert -5 < boat.vehicle.speed < -2


def test_a_boat_runs_aground_and_a_reset_floats_it_again(player):
    boat = player.respawn("boat", at=(300, -0.35, 180), facing=NORTH)
    drive(player, 16, throttle=1)
    assert boat.position.y > 0
    assert boat.position.z > 40
    assert abs(boat.vehicle.speed) < 0.1
    player.input.hold("reset")
    drive(player, 2)
    assert boat.position.y == pytest.approx(-0.35, abs=0.15)


def test_a_boat_that_was_saved_aground_is_floated_by_a_reset(sim, player, tmp_path):
    boat = player.respawn("boat", at=(300, -0.35, 180), facing=NORTH)
    drive(player, 16, throttle=1)
    sim.save(tmp_path / "aground.save")
    sim.load(tmp_path / "aground.save")
    assert boat.position.y > 0
    player.input.hold("reset")
    drive(player, 3)
    assert boat.position.y == pytest.approx(-0.35, abs=0.15)


def test_a_car_that_was_saved_under_water_is_put_on_dry_ground(sim, player, tmp_path):
    car = player.respawn("sedan", at=(300, 1, 760), facing=NORTH)
    player.input.throttle = 1
    sim.run(until=lambda: car.position.y < -1.5, seconds=20)
    sim.save(tmp_path / "sunk.save")
    sim.load(tmp_path / "sunk.save")
    drive(player, 8)
    assert car.position.y > 0
    assert car.vehicle.resets == 1


def test_controls_reset_a_vehicle_only_while_its_engine_lives(sim, player):
    car = beside(player, "sedan", FIELD)
    car.add("controls")
    for engine in ("off", "dead"):
        car.vehicle_state.engine = engine
        car.controls.reset = True
        sim.tick(5)
        assert (car.vehicle.resets, car.controls.reset) == (1, False)


def test_a_wrecked_boat_sinks(sim, player):
    boat = beside(player, "boat", Vec3(300, 0, 670))
    boat.boat.sink_seconds = 2
    boat.switch.state = "wrecked"
    sim.run(10)
    assert boat.position.y < -2.5


def test_a_boat_starts_on_the_nearest_water_or_says_that_there_is_none(player, make_game, tmp_path):
    boat = player.respawn("boat", at=(500, 0, 1000))
    drive(player, 2, throttle=1)
    assert math.dist(boat.position, (500, 0, 670)) < 30
    assert boat.vehicle.speed > 5
    desert = tmp_path / "desert"
    desert.mkdir()
    (desert / "world.xml").write_text(
        '<world version="1"><tiles west="0" north="0" east="0" south="0"/></world>'
    )
    with pytest.raises(sprawl.Error, match="a boat needs water"):
        sprawl.Simulation(make_game(), world=desert).players.join().respawn("boat")


def test_a_tank_turns_on_the_spot_and_on_the_move(player):
    tank = player.respawn("tank", at=FIELD, facing=NORTH)
    tank.tracks.turn_rate = 30
    drive(player, 3, steer=-1)
    assert turning(tank) == pytest.approx(-30, abs=4)
    assert math.dist(tank.position, FIELD) < 0.3
    drive(player, 3, throttle=0.3, steer=1)
    assert turning(tank) > 15
    drive(player, 8, throttle=1)
    top_speed = 2600 * math.tau / 60 * 0.42 / 7.6
    assert tank.vehicle.speed == pytest.approx(top_speed, rel=0.03)
    drive(player, 1.5, throttle=1, steer=1)
    assert math.radians(turning(tank)) * tank.vehicle.speed == pytest.approx(6, rel=0.1)
    drive(player, 1.5, brake=0.7, steer=1)
    assert 3 < tank.vehicle.speed < 9
    assert turning(tank) == pytest.approx(30, abs=5)


def test_a_tank_flattens_a_fence_and_a_tree_and_drives_on(sim, player):
    tank = player.respawn("tank", at=(300, 1, 916), facing=NORTH)
    fence = sim.spawn("fence", at=(300, 1, 908), facing=NORTH)
    sim.tick()
    trunk = (297, 2.5, 900), (303, 2.5, 900)
    assert sim.ray(*trunk, moving=False)
    drive(player, 7, throttle=0.5)
    assert tank.position.z < 890
    assert not sim.ray(*trunk, moving=False)
    assert not fence.alive or fence.switch.state == "broken"


def test_a_broken_track_leaves_a_tank_circling_until_it_is_repaired(player):
    tank = player.respawn("tank", at=FIELD, facing=NORTH)
    tank.tracks.repair_seconds = 5
    tank.tracks.left_broken = True
    drive(player, 2.5, throttle=1)
    assert turning(tank) < -5
    assert math.dist(tank.position, FIELD) < 3
    assert tank.find("track_left").switch.state == "broken"
    tank.tracks.right_broken = True
    drive(player, 2, throttle=1, steer=1)
    assert abs(turning(tank)) + abs(tank.vehicle.speed) < 0.1
    drive(player, 3, throttle=1)
    assert tank.vehicle.speed > 5
    assert tank.find("track_left").switch.state == "whole"


def test_a_turret_follows_the_aim_at_its_rate_and_within_its_limits(sim, player, tmp_path):
    tank = beside(player, "tank")
    aim = Vec3(-3, 1, 4) / math.sqrt(26)
    tank.add("controls", aim=aim)
    sim.run(1)
    assert (tank.turret.yaw, tank.turret.on_target) == (pytest.approx(40, abs=0.1), False)
    sim.save(tmp_path / "turned")
    sim.load(tmp_path / "turned")
    sim.run(3)
    assert tank.turret.on_target
    assert tuple(tank.find("muzzle").forward) == pytest.approx(tuple(aim), abs=0.002)
    tank.turret.left, tank.turret.right = 150, 30
    tank.controls.aim = (1, -5, 2)  # The short way there is barred.
    sim.run(5)
    assert (tank.turret.yaw, tank.turret.pitch) == pytest.approx((-30, -10), abs=0.01)
    assert not tank.turret.on_target


@pytest.mark.parametrize("kind", ["car", "bus", "motorcycle", "boat", "tank"])
def test_a_script_drives_each_kind_through_a_save(sim, player, tmp_path, kind):
    start = LAKE + Vec3(0, 0, 70) if kind == "boat" else FIELD
    vehicle = beside(player, "sedan" if kind == "car" else kind, start)
    sim.run(2)
    assert (vehicle.vehicle.kind, vehicle.vehicle_state.engine) == (kind, "off")
    vehicle.add("controls", throttle=1, steer=0.2)
    sim.run(2)
    sim.save(tmp_path / "moving")
    sim.run(1)
    expected = vehicle.position
    sim.load(tmp_path / "moving")
    sim.run(1)
    assert math.dist(vehicle.position, expected) < 0.7
    assert vehicle.position.x > start.x + 0.3
    assert vehicle.position.z < start.z - 5
    assert vehicle.vehicle_state.engine == "running"
    vehicle.controls.throttle, vehicle.controls.handbrake = 0, True
    sim.run(6)
    assert abs(vehicle.vehicle.speed) < 0.1


def test_controls_report_a_flipped_car_and_put_it_back(sim, player):
    car = beside(player, "sedan")
    car.add("controls", throttle=1)
    sim.tick()
    car.position += (0, 1.6, 0)
    car.rotation = sprawl.Rotation(0, 0, 1, 0)
    sim.run(4)
    assert car.controls.stranded
    car.controls.reset = True
    sim.run(2)
    assert (car.controls.stranded, car.controls.reset) == (False, False)
    assert car.vehicle.speed > 3


def test_a_dead_engine_drives_nothing(player):
    for prefab, start in (("sedan", FIELD), ("tank", FIELD), ("boat", LAKE)):
        vehicle = player.respawn(prefab, at=start, facing=NORTH)
        assert vehicle.vehicle_state.engine == "running"
        vehicle.vehicle_state.engine = "dead"
        drive(player, 2, throttle=1, steer=1)
        assert math.dist(vehicle.position, start) < 0.3


def test_a_bump_sets_off_an_alarm_that_is_heard_and_arms_itself_again(sim, player, tmp_path):
    own = player.respawn("sedan", at=FIELD, facing=NORTH)
    own.add("vehicle_sound", volume=0)
    car = sim.spawn("sedan", at=FIELD + Vec3(0, 0, -5), facing=NORTH)
    car.vehicle_state.alarm, car.vehicle_state.alarm_seconds = "armed", 3
    client = sprawl.Client.open(player, audio=tmp_path / "alarm.wav")
    sim.run(1)
    own.velocity = (0, 0, -3)
    sim.run(2.5)
    assert car.vehicle_state.alarm == "sounding"
    sim.run(2.5)
    assert car.vehicle_state.alarm == "armed"
    client.close()
    with wave.open(str(tmp_path / "alarm.wav")) as file:
        seconds = np.array_split(np.frombuffer(file.readframes(file.getnframes()), "<i2"), 6)
    levels = [np.std(second) for second in seconds]
    assert levels[2] > 3 * max(levels[0], levels[5])


def test_lamps_show_the_engine_the_pedals_and_the_siren(make_game, proving_ground):
    names = ["lamps", "brakes", "reversing", "indicators", "siren_1", "siren_2"]
    nodes = "".join(f'<node name="lit_{name}" mesh="crate" scale="0.1"/>' for name in names)
    files = {"prefabs/rig.xml": f'<prefab version="1" prefab="sedan">{nodes}</prefab>'}
    sim = sprawl.Simulation(make_game("", files, world=proving_ground))
    car = beside(sim.players.join(), "rig")

    def lit(ticks):
        seen = set()
        for _ in range(ticks):
            sim.tick()
            seen |= {name for name in names if car.find(f"lit_{name}").render.visible}
        return seen

    assert lit(1) == set()
    car.add("controls", throttle=1)
    assert lit(60) == {"lamps"}
    car.controls.throttle, car.controls.brake = 0, 1
    assert lit(10) == {"lamps", "brakes"}
    sim.run(2)
    car.vehicle_state.lamps = "off"
    assert lit(1) == {"reversing"}
    car.vehicle_state.siren = car.vehicle_state.hazards = True
    assert lit(60) == {"reversing", "indicators", "siren_1", "siren_2"}
    car.vehicle_state.engine = "dead"
    assert lit(60) == set()


def test_what_falls_out_of_the_world_is_put_back(sim, player):
    car = beside(player, "sedan", Vec3(510, 1, 910))  # Over the hole.
    block = sim.create(at=(480, -5, 910))
    block.add("collider")
    block.add("body", awake=True)
    sim.run(5)
    assert car.vehicle.resets == 1
    assert car.position.y == pytest.approx(1, abs=0.05)
    assert tuple(block.position) == pytest.approx((480, 1.5, 910), abs=0.05)


def test_a_motorcycle_with_no_wheels_is_refused_by_name(make_game, proving_ground):
    prefab = '<prefab version="1" mesh="crate"><vehicle kind="motorcycle"/></prefab>'
    sim = sprawl.Simulation(make_game("", {"prefabs/odd.xml": prefab}, world=proving_ground))
    with pytest.raises(sprawl.Error, match="one front and one rear wheel"):
        sim.players.join().respawn("odd")


@pytest.mark.parametrize("prefab", ["sedan", "tank"])
def test_a_wreck_slides_to_a_stop_on_the_ground_and_drives_once_mended(sim, player, prefab):
    wreck = beside(player, prefab)
    sim.tick()
    wreck.switch.state, wreck.vehicle_state.engine = "wrecked", "dead"
    wreck.velocity = (0, 0, -10)
    sim.run(3)
    friction = math.sqrt(0.7 * 0.8)
    assert FIELD.z - wreck.position.z == pytest.approx(10**2 / (2 * friction * GRAVITY), rel=0.1)
    assert wreck.position.y == pytest.approx(1, abs=0.05)
    wreck.switch.state, wreck.vehicle_state.engine = "intact", "off"
    wreck.add("controls", throttle=1)
    sim.run(2)
    assert wreck.vehicle.speed > 5
