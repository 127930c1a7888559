"""The generators of the map's bays and moorings."""

import itertools

import pytest
from borough import (
    HALF_ROAD,
    LAKE,
    LAND,
    NO_CARS,
    ROAD,
    from_centre_line,
    take,
    travel,
    visit,
    write,
)
from sprawl import Vec3

MIDDLE = Vec3(520, ROAD, 520)
AWAY = Vec3(20, ROAD, 20)
QUIET = {"traffic": 0, "pedestrians": 0}


def parked(sim, kind=None, around=MIDDLE, radius=200):
    places = sim.parking.near(around, radius)
    return [(p, sim.find(p.vehicle)) for p in places if p.vehicle and kind in (None, p.kind)]


@pytest.fixture
def town(streets):
    sim, player = visit(streets, MIDDLE, **QUIET)
    sim.run(seconds=1)
    return sim, player


def test_nothing_is_parked_without_a_population(streets):
    sim, _ = visit(streets, MIDDLE)
    sim.run(seconds=1)
    assert not sim.entities("vehicle")


@pytest.mark.parametrize("side", ["left", "right"])
def test_cars_stand_at_kerbs_off_the_carriageway_and_face_the_way_of_their_side(
    make_game, tmp_path, side
):
    sim, _ = visit(make_game(NO_CARS, world=write(tmp_path / "world", side)), MIDDLE, **QUIET)
    sim.run(seconds=1)
    cars = parked(sim, "kerb")
    assert len(cars) > 20
    for place, car in cars:
        assert car.position.distance(place.position) < 0.2
        assert from_centre_line(car.position) == pytest.approx(HALF_ROAD + 1, abs=0.1)
        assert car.position.y == pytest.approx(ROAD + 0.14, abs=0.03)
        assert car.forward.dot(sim.roads.nearest(car.position).direction) > 0.99
        assert car.vehicle_state.engine == "off"
    for (_, one), (_, other) in itertools.combinations(cars, 2):
        assert one.position.distance(other.position) > 5.5


def test_a_car_park_is_partly_filled(town):
    sim, _ = town
    bays = [place for place in sim.parking.near(MIDDLE, 200) if place.kind == "car_park"]
    assert all(540 < bay.position.x < 600 and 540 < bay.position.z < 580 for bay in bays)
    assert 10 < len(parked(sim, "car_park")) < 0.8 * len(bays)


def test_boats_lie_at_moorings_and_stay_there(streets):
    shore = Vec3(710, LAND, 520)
    sim, _ = visit(streets, shore, parked=3, **QUIET)
    sim.run(seconds=20)
    boats = parked(sim, "mooring", shore)
    assert boats
    for place, boat in boats:
        assert boat.vehicle.kind == "boat"
        assert place.position.y == LAKE
        assert 722 < place.position.x < 726
        assert boat.position.distance(place.position) < 1


def test_some_are_locked_or_alarmed(town):
    sim, _ = town
    states = [car.vehicle_state for _, car in parked(sim)]
    assert 0 < sum(state.locked for state in states) < len(states) / 2
    assert 0 < sum(state.alarm == "armed" for state in states) < len(states) / 2


def test_far_cars_are_no_entities_but_keep_their_ids_models_and_colours(town):
    sim, player = town
    before = {car.id: (car.name, car.tint) for _, car in parked(sim, radius=100)}
    travel(sim, player, AWAY)
    assert not any(map(sim.find, before))
    assert {p.vehicle for p in sim.parking.near(MIDDLE, 100)} - {None} == set(before)
    travel(sim, player, MIDDLE)
    assert {car.id: (car.name, car.tint) for _, car in parked(sim, radius=100)} == before


def test_none_appears_or_vanishes_near_one_who_drives_through(streets):
    sim, player = visit(streets, (60, ROAD, 520), **QUIET)
    sim.run(seconds=1)
    known = {car.id: car.position for car in sim.entities("vehicle")}
    changes = 0
    for x in range(70, 1000, 10):
        travel(sim, player, Vec3(x, ROAD, 520), speed=50)
        now = {car.id: car.position for car in sim.entities("vehicle")}
        for number in now.keys() ^ known.keys():
            assert (known | now)[number].distance(player.position) > 210
            changes += 1
        known = now
    assert changes > 100


def test_a_taken_car_is_kept_and_its_bay_waits_a_minute_even_across_a_save(town, tmp_path):
    sim, player = town
    place, car = parked(sim, "kerb", Vec3(400, ROAD, 580), 40)[0]
    take(sim, player, car)
    car.teleport((520, ROAD, 460))
    sim.run(seconds=10)
    sim.save(tmp_path / "taken.save")
    sim.load(tmp_path / "taken.save")
    assert sim.players[0].body == car
    sim.run(seconds=48)
    assert not parked(sim, around=place.position, radius=1)
    sim.run(seconds=4)
    [(_, new)] = parked(sim, around=place.position, radius=1)
    assert new != car


def test_a_bay_is_not_filled_again_in_plain_view(town):
    sim, player = town
    place, car = parked(sim, "kerb", Vec3(520, ROAD, 450), 20)[0]
    car.destroy()
    sim.run(seconds=65)
    assert not parked(sim, around=place.position, radius=1)
    travel(sim, player, Vec3(400, ROAD, 560))
    sim.run(until=lambda: parked(sim, around=place.position, radius=1), seconds=2)


def test_a_full_car_park_of_the_games_keeps_bays_empty(streets):
    sim, _ = visit(streets, MIDDLE, **QUIET)
    sim.create(at=(570, LAND, 560)).add("car_park", size=(62, 10, 42), capacity=4)
    sim.run(seconds=2)
    assert len(parked(sim, "car_park")) == 4


def test_a_district_sets_how_many_park_and_what(streets):
    sim, _ = visit(streets, MIDDLE, **QUIET)
    sim.create().add("district", parked=0)
    sim.run(seconds=1)
    assert not sim.entities("vehicle")
    sim, _ = visit(streets, MIDDLE, **QUIET)
    sim.create().add("district", vehicles="taxi")
    sim.run(seconds=1)
    assert {car.name for _, car in parked(sim, "kerb")} == {"taxi"}


def test_what_is_too_large_for_a_bay_is_not_parked_there(streets):
    sim, _ = visit(streets, MIDDLE, **QUIET)
    sim.create().add("district", vehicles="bus tank van pickup")
    sim.run(seconds=1)
    assert {car.name for _, car in parked(sim, radius=150)} == {"van", "pickup"}


def test_a_parked_car_that_is_blown_up_stays_as_a_wreck_until_the_player_leaves(town):
    sim, player = town
    place, car = parked(sim, "kerb")[0]
    car.damage(100_000)
    sim.run(seconds=8)
    assert car.vehicle_state.engine == "dead"
    travel(sim, player, AWAY, speed=300)
    travel(sim, player, MIDDLE, speed=300)
    assert not car.alive
    assert not parked(sim, around=place.position, radius=1)


def test_passing_cars_pull_into_free_bays_and_their_drivers_walk_off(streets):
    sim, _ = visit(streets, MIDDLE, traffic=1.5, pedestrians=0.05, parked=0.1)
    sim.run(seconds=1)
    free = {p.position for p in sim.parking.near(MIDDLE, 100) if not p.vehicle}

    def claimed():
        sim.tick(20)
        return [(p, car) for p, car in parked(sim, radius=100) if p.position in free]

    sim.run(until=claimed, seconds=240)
    place, car = claimed()[0]
    assert from_centre_line(car.position) < HALF_ROAD
    while car.vehicle_state.engine != "off":
        before = car.position
        sim.tick()
        assert car.position.distance(before) < 0.3
        assert sim.time < 280
    assert car.position.distance(place.position) < 0.1
    assert car.forward.dot(place.direction) > 0.999
    assert sim.crowd.near(place.position, 3)
