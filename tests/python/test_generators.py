"""The rules of vehicle generators, one by one."""

from collections import Counter

import pytest
from borough import DECK, FIELD, LAKE, LAND, NO_CARS, ROAD, SMALL_CAR_PARK, take, visit
from sprawl import Vec3

NEAR = FIELD + Vec3(0, 0, 100)


def generator(sim, at=FIELD, facing=None, **fields):
    return sim.create(at=at, facing=facing).add("generator", **{"model": "sedan"} | fields)


def made_by(sim, maker):
    sim.run(until=lambda: maker.vehicle, seconds=2)
    return sim.find(maker.vehicle)


def held_back(sim, maker):
    sim.run(seconds=1)
    return maker.waiting


def rows(sim, count, **fields):
    spots = (FIELD + Vec3(index % 8 * 4, 0, index // 8 * -8) for index in range(count))
    makers = [generator(sim, spot, **fields) for spot in spots]
    return [made_by(sim, maker) for maker in makers]


def test_it_fires_once_a_player_is_in_range(streets):
    sim, player = visit(streets, FIELD + Vec3(0, 0, 130))
    maker = generator(sim, range=120)
    assert held_back(sim, maker) == "player"
    player.position = FIELD + Vec3(0, 0, 115)
    assert made_by(sim, maker).position.distance(FIELD) < 0.3
    assert held_back(sim, maker) == "vehicle"
    assert len(sim.entities("vehicle")) == 1


def test_it_holds_back_while_any_player_is_too_close(streets):
    sim, _ = visit(streets, NEAR)
    other = sim.players.join()
    other.position = FIELD + Vec3(35, 0, 0)
    maker = generator(sim)
    assert held_back(sim, maker) == "too_close"
    other.position = FIELD + Vec3(45, 0, 0)
    assert made_by(sim, maker)


def test_a_hidden_one_waits_until_a_building_is_in_between(streets):
    sim, player = visit(streets, (520, ROAD, 460))
    maker = generator(sim, (520, ROAD, 560), hidden=True)
    assert held_back(sim, maker) == "seen"
    player.position = (400, ROAD, 560)
    assert made_by(sim, maker)


def test_it_waits_for_its_timer(streets):
    sim, _ = visit(streets, NEAR)
    maker = generator(sim, timer=3)
    assert held_back(sim, maker) == "timer"
    sim.run(until=lambda: maker.vehicle, seconds=5)
    assert sim.time == pytest.approx(3.1, abs=0.1)


def test_a_script_waives_the_distance_and_the_timer_once(streets):
    sim, _ = visit(streets, FIELD + Vec3(8, 0, 0))
    maker = generator(sim, timer=500, delay=0)
    assert held_back(sim, maker) == "timer"
    maker.force = True
    made_by(sim, maker).destroy()
    assert held_back(sim, maker) == "too_close"


def test_it_stops_when_its_uses_are_spent_even_if_forced(streets):
    sim, _ = visit(streets, NEAR)
    maker = generator(sim, uses=2, delay=0)
    for left in (1, 0):
        made_by(sim, maker).destroy()
        assert maker.uses == left
        sim.tick()
    maker.force = True
    assert held_back(sim, maker) == "uses"
    assert not sim.entities("vehicle")


def test_it_takes_its_set_model_and_faces_its_own_way(streets):
    sim, _ = visit(streets, NEAR)
    bus = made_by(sim, generator(sim, facing=(1, 0, 0), model="bus"))
    assert bus.vehicle.kind == "bus"
    assert bus.forward.x > 0.99


def test_it_draws_models_that_suit_the_districts_wealth(streets):
    def drawn(wealth):
        sim, _ = visit(streets, NEAR)
        sim.create().add("district", wealth=wealth)
        return Counter(car.name for car in rows(sim, 48, model=""))

    poor, rich = drawn(0), drawn(1)
    assert poor["sports_car"] == 0 < rich["sports_car"]
    assert poor["hatchback"] + poor["pickup"] > 2 * (rich["hatchback"] + rich["pickup"])


def test_it_draws_from_a_districts_own_vehicles(streets):
    sim, _ = visit(streets, NEAR)
    sim.create(at=FIELD).add("district", size=(100, 0, 100), vehicles="tank")
    assert made_by(sim, generator(sim, model="")).vehicle.kind == "tank"


def test_it_waits_for_its_model_only_the_first_time(streets):
    sim, _ = visit(streets, NEAR)
    sim.run(seconds=1)
    first = generator(sim, model="van")
    sim.tick(2)
    assert first.waiting == "model"
    made_by(sim, first)
    second = generator(sim, FIELD + Vec3(10, 0, 0), model="van")
    sim.tick()
    assert second.vehicle


@pytest.mark.parametrize(
    ("model", "cause"), [("hovercraft", "no prefab 'hovercraft'"), ("tree", "is no vehicle")]
)
def test_a_wrong_model_is_reported_once(streets, capfd, model, cause):
    sim, _ = visit(streets, NEAR)
    assert held_back(sim, generator(sim, model=model)) == "model"
    assert capfd.readouterr().err.count(cause) == 1


@pytest.mark.parametrize("prefab", ["crate", "sedan", "person"])
def test_it_waits_until_the_space_is_clear(streets, prefab):
    sim, _ = visit(streets, NEAR)
    thing = sim.spawn(prefab, at=FIELD + Vec3(0.5, 0.1, 1))
    maker = generator(sim)
    assert held_back(sim, maker) == "space"
    thing.destroy()
    assert made_by(sim, maker)


def test_of_two_in_one_space_only_one_fires(streets):
    sim, _ = visit(streets, NEAR)
    makers = [generator(sim), generator(sim, FIELD + Vec3(0, 0, 3))]
    assert sorted(held_back(sim, maker) for maker in makers) == ["space", "vehicle"]


def test_it_does_nothing_in_a_full_car_park_of_the_games(streets):
    sim, _ = visit(streets, NEAR)
    sim.create(at=FIELD).add("car_park", size=(30, 10, 30), capacity=2)
    visitor = sim.spawn("sedan", at=FIELD + Vec3(-10, 0, 0))
    makers = [generator(sim, FIELD + Vec3(x, 0, 0)) for x in (0, 10, 20)]
    assert sorted(held_back(sim, maker) for maker in makers[:2]) == ["car_park", "vehicle"]
    assert makers[2].waiting == "vehicle"
    visitor.destroy()
    assert all(made_by(sim, maker) for maker in makers)


def test_it_does_nothing_in_a_full_car_park_of_the_maps(streets):
    west, north, _, south = SMALL_CAR_PARK
    sim, _ = visit(streets, (west, LAND, north + 100))
    spots = [(west + x, LAND, (north + south) / 2) for x in (0.5, 2, 3.5)]
    bikes = [sim.spawn("motorcycle", at=spot) for spot in spots]
    maker = generator(sim, (west + 6.5, LAND, north + 2.5))
    assert held_back(sim, maker) == "car_park"
    bikes[0].destroy()
    assert made_by(sim, maker)


@pytest.mark.parametrize(("model", "place"), [("boat", (790, 30, 380)), ("", (790, -9, 450))])
def test_a_boat_goes_on_the_water_even_under_a_bridge(streets, model, place):
    sim, _ = visit(streets, (710, LAND, 420))
    boat = made_by(sim, generator(sim, place, model=model))
    sim.run(seconds=2)
    assert boat.vehicle.kind == "boat"
    assert boat.position.y + boat.boat.draught == pytest.approx(LAKE, abs=0.3)


@pytest.mark.parametrize(("model", "place"), [("boat", (710, 2, 500)), ("sedan", (790, 2, 450))])
def test_no_boat_is_put_on_land_and_no_car_in_the_water(streets, model, place):
    sim, _ = visit(streets, (710, LAND, 420))
    assert held_back(sim, generator(sim, place, model=model)) == "ground"


@pytest.mark.parametrize(
    ("place", "height"),
    [
        ((401, 50, 430), ROAD),
        ((400, ROAD, 460), DECK),  # Under the flyover.
        ((460, 30, 460), LAND + 18),  # Over a roof.
        ((401, -80, 430), ROAD),  # Under the map.
        ((340, -80, 420), LAND),
    ],
)
def test_a_car_stands_on_the_highest_road_or_else_on_the_ground(streets, place, height):
    sim, _ = visit(streets, (400, ROAD, 560))
    car = made_by(sim, generator(sim, place))
    sim.run(seconds=1)
    assert car.position.distance((place[0], car.position.y, place[2])) < 0.2
    assert car.position.y == pytest.approx(height, abs=1 if height > DECK else 0.1)


def test_engines_are_off_and_some_cars_are_locked_or_alarmed(streets):
    sim, _ = visit(streets, NEAR)
    states = [car.vehicle_state for car in rows(sim, 48, locked=0.5, alarmed=0.25)]
    assert {state.engine for state in states} == {"off"}
    assert 14 <= sum(state.locked for state in states) <= 34
    assert 4 <= sum(state.alarm == "armed" for state in states) <= 21


def test_it_waits_a_minute_once_a_player_takes_its_vehicle(streets):
    sim, player = visit(streets, NEAR)
    maker = generator(sim)
    car = made_by(sim, maker)
    sim.run(seconds=5)
    take(sim, player, car)
    taken = sim.time
    sim.run(seconds=5)
    car.teleport(NEAR)
    assert held_back(sim, maker) == "timer"
    sim.run(until=lambda: maker.vehicle, seconds=70)
    assert sim.time - taken == pytest.approx(60, abs=0.5)
    assert maker.vehicle != car.id


def test_one_in_a_prefab_keeps_its_vehicle_and_its_timer_through_sleep_and_saves(
    make_game, plain, tmp_path
):
    prefab = '<prefab version="1"><generator model="taxi" delay="5"/></prefab>'
    game = make_game(NO_CARS, {"prefabs/rank.xml": prefab}, plain)
    sim, player = visit(game, (0, 0, 100))
    rank = sim.spawn("rank", at=(0, 0, 0))
    taxi = made_by(sim, rank.generator)
    player.position = (0, 0, 900)
    sim.run(until=lambda: not rank.alive and not taxi.alive, seconds=5)
    sim.save(tmp_path / "away.save")
    sim.load(tmp_path / "away.save")
    sim.players[0].position = (0, 0, 100)
    sim.run(seconds=7)
    assert sim.entities("vehicle") == [taxi]
    assert rank.generator.vehicle == taxi.id

    taxi.destroy()
    sim.tick()
    sim.players[0].position = (0, 0, 900)
    sim.run(seconds=6)
    assert not rank.alive
    sim.players[0].position = (0, 0, 100)
    sim.run(until=lambda: sim.entities("vehicle"), seconds=1)


def test_a_models_behaviour_starts_only_for_the_vehicle_that_is_made(make_game, borough_world):
    main = (
        NO_CARS
        + """
class Counted(sprawl.Behaviour):
    def on_start(self):
        self.sim.create(name="started").add("car_park")
"""
    )
    prefab = '<prefab version="1" prefab="sedan"><counted/></prefab>'
    sim, _ = visit(make_game(main, {"prefabs/mine.xml": prefab}, borough_world), NEAR)
    made_by(sim, generator(sim, model="mine"))
    sim.tick(5)
    assert len(sim.entities("car_park")) == 1


def test_its_vehicle_is_put_back_if_it_falls_out_of_the_world(streets):
    sim, _ = visit(streets, NEAR)
    car = made_by(sim, generator(sim))
    sim.run(seconds=1)
    car.teleport(FIELD + Vec3(0, -5, 0))
    car.velocity = (0, -5, 0)
    sim.run(until=lambda: car.position.y > LAND - 0.5, seconds=15)
    assert car.position.distance(FIELD) < 10
