"""Health, blasts and chain reactions."""

import math

import pytest
import sprawl
from firing_range import FiringRange, at, lost


@pytest.fixture
def yard(plain):
    return FiringRange(plain)


def test_a_grenade_bounces_waits_wrecks_a_car_and_spares_one_behind_a_wall(yard):
    sim, log = yard.sim, yard.log
    car = yard.spawn("sedan", 0, -18, facing=(1, 0, 0))
    yard.wall(-19.6)
    sheltered = yard.spawn("sedan", 0, -21.2, facing=(1, 0, 0))
    grenade = sim.spawn("grenade", at=at(1, 0, 1))
    sim.run(4)
    assert grenade.alive
    assert not grenade.explosive.lit
    log.impacts.clear()
    parked, thrown = sheltered.position, sim.time

    assert yard.ann.throw(grenade, at=at(0, -15.5)) == grenade
    sim.run(until=lambda: log.impacts)
    assert log.impacts[0].outcome == "bounce"
    assert log.impacts[0].position.distance(at(0, -15.5)) < 0.2
    assert grenade.velocity.y > 1
    assert 0 < grenade.explosive.fuse < 2
    assert lost(car) == 0

    sim.run(until=lambda: log.blasts)
    assert sim.time - thrown == pytest.approx(3, abs=0.02)
    assert not grenade.alive
    assert log.blasts[0].owner == yard.ann
    assert log.blasts[0].position.distance(parked) < log.blasts[0].radius
    assert car.health.state == "burning"
    assert car.velocity.y > 2

    sim.run(until=lambda: log.wrecks, seconds=3)
    assert (log.wrecks[0].entity, log.wrecks[0].attacker) == (car, yard.ann)
    assert log.wrecks[0].credited == yard.player
    assert car.switch.state == "wrecked"
    assert car.vehicle_state.engine == "dead"
    assert car.health.last_attacker == yard.ann
    sim.run(3)
    assert lost(sheltered) == 0
    assert sheltered.position.distance(parked) < 0.01


def test_damage_and_push_fade_with_distance_and_push_with_mass(yard):
    dummies = [yard.dummy(at(metres + 0.5, -50, 2)) for metres in (2, -7, 11)]
    boxes = []
    for z, mass in ((-52.5, 10), (-47.5, 6000)):
        boxes.append(yard.block(at(0, z, 2), (1, 1, 1)))
        boxes[-1].add("body", mass=mass)
    yard.sim.tick(2)
    yard.sim.explode(at(0, -50, 2), radius=10, damage=100, push=10)
    yard.sim.tick()
    assert [lost(dummy) for dummy in dummies] == pytest.approx([80, 40, 0], abs=0.1)
    assert [box.velocity.length for box in boxes] == pytest.approx([8, 2], abs=0.01)
    assert boxes[0].velocity.z < 0 < boxes[1].velocity.z


def test_a_low_wall_gives_half_cover(yard):
    yard.block(at(0, -53, 0.3), (10, 0.6, 0.2))
    dummy = yard.dummy(at(0, -54.5, 0.5))
    yard.sim.tick(2)
    yard.sim.explode(at(0, -50), radius=8, damage=100)
    yard.sim.tick()
    assert lost(dummy) == pytest.approx(25, abs=0.1)


def test_a_car_smokes_then_burns_then_blows_up_and_can_be_mended(yard):
    car = yard.spawn("sedan", 0, -30)
    full, states = car.health.full, []
    for share in (0.3, 0.3, 0.25):
        assert car.damage(full * share, by=yard.player) == pytest.approx(full * share)
        states.append(car.switch.state)
    assert states == ["intact", "damaged", "burning"]
    assert car.find("engine_fire") is None
    yard.sim.tick()
    assert car.find("engine_fire") is not None
    burns = car.health.burn_seconds * 0.15 / car.health.burning_below
    yard.sim.run(burns - 0.1)
    assert car.health.points > 0
    yard.sim.run(until=lambda: yard.log.wrecks, seconds=2)
    assert yard.log.blasts[0].source == car
    assert yard.log.blasts[0].credited == yard.player
    assert car.damage(10) == 0

    car.health.points = full
    yard.sim.run(2)
    assert (car.switch.state, car.vehicle_state.engine) == ("intact", "off")
    assert len(yard.log.blasts) == 1


def row_of_cars(yard):
    cars = [yard.spawn("sedan", 0, -30 - 5.5 * index) for index in range(5)]
    yard.sim.run(0.5)
    yard.sim.explode(at(0, -27), radius=4, damage=900, by=yard.ann)
    return cars


def test_a_row_of_cars_goes_off_one_by_one_for_the_first_owner(yard):
    cars = row_of_cars(yard)
    yard.sim.run(until=lambda: len(yard.log.wrecks) == 5, seconds=40)
    assert {wreck.entity for wreck in yard.log.wrecks} == set(cars)
    assert {wreck.attacker for wreck in yard.log.wrecks} == {yard.ann}
    assert {blast.owner for blast in yard.log.blasts} == {yard.ann}
    assert len({yard.log.times[blast] for blast in yard.log.blasts}) == 6


def test_threads_do_not_change_a_chain_reaction(plain):
    hashes = set()
    for threads in (1, 3):
        yard = FiringRange(plain, threads=threads)
        row_of_cars(yard)
        yard.ann.throw("molotov", at=at(3, -20))
        yard.sim.run(6)
        assert yard.log.wrecks
        hashes.add(yard.sim.state_hash)
    assert len(hashes) == 1


def test_a_save_keeps_a_grenade_in_the_air_a_burning_car_and_the_credit(yard, tmp_path):
    car = yard.spawn("sedan", 0, -60)
    car.damage(car.health.full * 0.9, by=yard.ann)
    yard.ann.throw("grenade", at=at(20, 0))
    yard.sim.run(0.5)
    yard.sim.save(tmp_path / "save")
    endings = []
    for _ in range(2):
        log = yard.log.entity[type(yard.log)]
        yard.sim.run(until=lambda log=log: len(log.blasts) == 2, seconds=10)
        endings.append([(log.times[b], b.owner, round(b.position.x, 1)) for b in log.blasts])
        yard.sim.load(tmp_path / "save")
    assert endings[0] == endings[1]
    assert {owner for _, owner, _ in endings[1]} == {yard.ann}


def depot(yard):
    """400 barrels, each beside a crate, south of a wall. Every fuse runs out in the next tick."""
    places = [(x * 2 - 19, -30 + z * 2) for x in range(20) for z in range(20)]
    barrels = [yard.spawn("barrel", x + 100, z) for x, z in places]
    crates = [yard.spawn("crate", x + 101, z + 1) for x, z in places]
    yard.block(at(100, -31.5, 3), (60, 6, 0.2), surface="building")
    yard.sim.tick(30)
    for barrel in barrels:
        barrel.detonate(0, by=yard.ann)
    return barrels, crates


def test_hundreds_of_fuses_go_off_in_their_tick_and_a_wall_stops_them_all(yard):
    sheltered = yard.spawn("sedan", 100, -33.5, facing=(1, 0, 0))
    exposed = yard.spawn("sedan", 100, 11.5, facing=(1, 0, 0))
    spared = yard.spawn("crate", 106, -33)
    barrels, crates = depot(yard)
    parked = sheltered.position
    yard.sim.tick()
    assert all(not barrel.alive or barrel.health.state == "wrecked" for barrel in barrels)
    assert all(not crate.alive or crate.has("shattered") for crate in crates)
    assert (exposed.health.points, exposed.health.last_attacker) == (0, yard.ann)
    assert 2 < exposed.velocity.length < 3 * 9

    yard.sim.tick(5)
    assert {blast.source for blast in yard.log.blasts} == set(barrels)
    assert len({yard.log.times[blast] for blast in yard.log.blasts}) == 1
    assert not any(thing.alive for thing in barrels + crates)
    assert lost(sheltered) == 0
    assert sheltered.position.distance(parked) < 0.01
    assert spared.alive


def test_threads_do_not_change_hundreds_of_blasts(plain):
    hashes = set()
    for threads in (1, 3):
        yard = FiringRange(plain, threads=threads)
        dummies = [yard.dummy(at(78 + x % 2 * 44, x - 30, 0.5 + x % 3)) for x in range(40)]
        dummies += [yard.dummy(at(80 + x, -20, 3 + up)) for x in range(40) for up in (0, 2)]
        yard.spawn("sedan", 100, 11.5)
        depot(yard)
        yard.sim.tick(10)
        assert any(lost(dummy) for dummy in dummies)
        hashes.add(yard.sim.state_hash)
    assert len(hashes) == 1


def test_what_waits_to_be_cleared_away_is_cleared_after_a_load(yard, tmp_path):
    barrels, crates = depot(yard)
    yard.sim.tick()
    yard.sim.save(tmp_path / "save")
    yard.sim.load(tmp_path / "save")
    assert yard.sim.entities("shattered")
    yard.sim.tick(5)
    assert not any(thing.alive for thing in barrels + crates)


def test_the_blasts_of_one_tick_add_up_and_each_has_its_owner(yard):
    dummy, bob = yard.dummy(at(0, -50, 2)), yard.spawn("person", 5, 0)
    yard.sim.tick(2)
    yard.sim.explode(at(2.5, -50, 2), radius=10, damage=100, by=yard.ann)
    yard.sim.explode(at(-6.5, -50, 2), radius=10, damage=100, by=bob)
    yard.sim.tick(2)
    hurts = [(hurt.attacker, round(hurt.points)) for hurt in yard.log.hurts]
    assert hurts == [(yard.ann, 80), (bob, 40)]
    assert lost(dummy) == pytest.approx(120, abs=0.1)


def test_blasts_beyond_a_games_budget_wait_and_the_nearest_go_first(yard):
    yard.sim.create().add("combat", blasts_a_tick=4)
    for index in reversed(range(10)):
        yard.sim.explode(at(20 + 10 * index, 0), radius=2)
    yard.sim.tick(3)
    assert [round(blast.position.x) for blast in yard.log.blasts] == list(range(20, 120, 10))
    ticks = [round(yard.log.times[blast] * 60) for blast in yard.log.blasts]
    assert [ticks.count(tick) for tick in sorted(set(ticks))] == [4, 4, 2]


def test_people_are_thrown_or_killed_and_riders_die_with_their_vehicle(yard):
    near, far = yard.spawn("person", 0, -41), yard.spawn("person", 0, -46)
    car, driver = yard.spawn("sedan", 50, 0), yard.spawn("person", 52, 0)
    yard.sim.tick(2)
    driver.enter(car)
    yard.sim.explode(at(0, -40), damage=200, by=yard.ann)
    car.detonate(by=yard.ann)
    yard.sim.tick(3)
    assert near.character.dead
    assert driver.character.dead
    assert far.character.stance == "down"
    assert 0 < lost(far) < far.health.full
    assert {wreck.entity for wreck in yard.log.wrecks} == {near, car, driver}
    assert {wreck.attacker for wreck in yard.log.wrecks} == {yard.ann}
    yard.sim.run(until=lambda: far.character.stance == "standing", seconds=15)


async def await_wreck(sim, entity):
    return await entity.wrecked()


def test_a_task_awaits_a_wreck_that_is_then_removed(yard):
    dummy = yard.dummy(at(0, -9, 1), points=5)
    dummy.health.remove_after = 0
    task = yard.sim.start(await_wreck, dummy)
    yard.sim.tick(5)
    assert not task.done
    dummy.damage(9, by=yard.ann)
    yard.sim.tick()
    assert task.result == yard.ann
    assert not dummy.alive


def test_the_immune_are_not_hurt(yard):
    yard.ann.health.immune = True
    yard.sim.explode(at(0, -1))
    yard.sim.tick(2)
    assert lost(yard.ann) == 0
    assert not yard.log.hurts


@pytest.mark.parametrize("rate", [0, 100])
def test_crashes_hurt_only_when_the_game_asks(yard, rate):
    if rate:
        yard.sim.create().add("combat", crash_damage=rate)
    yard.wall(-34, thickness=2)
    car = yard.spawn("sedan", 0, -30)
    yard.sim.run(0.5)
    car.velocity = (0, 0, -20)
    yard.sim.run(1)
    assert lost(car) == pytest.approx(rate * (20 - 5) / 10, rel=0.15)


def test_someone_who_is_run_over_is_hurt_and_the_driver_is_credited(yard):
    car, walker = yard.spawn("sedan", 3, 0), yard.spawn("person", 3, -8)
    yard.sim.tick(2)
    yard.ann.enter(car)
    yard.player.input.throttle = 1
    yard.sim.run(until=lambda: yard.log.hurts, seconds=5)
    hurt = yard.log.hurts[0]
    assert (hurt.entity, hurt.cause, hurt.credited) == (walker, "crash", yard.player)


def test_mistakes_are_named_and_change_nothing(yard):
    sim, ann = yard.sim, yard.ann
    count = len(sim.entities("projectile"))
    for mistake, error, words in [
        (lambda: sim.explode(at(0, 0), radius=-1), ValueError, "radius must be from 0 to 200"),
        (lambda: sim.explode((math.nan, 0, 0)), ValueError, "at"),
        (lambda: ann.damage(-5), ValueError, "points"),
        (lambda: ann.damage(5, cause="fier"), ValueError, "the nearest is 'fire'"),
        (lambda: ann.throw("grenad"), sprawl.Error, "grenad"),
        (lambda: ann.throw("sedan"), sprawl.Error, "has no <projectile>"),
        (lambda: ann.throw(yard.floor), sprawl.Error, "has no projectile"),
        (ann.fire, sprawl.Error, "has no weapon"),
        (ann.detonate, sprawl.Error, "has no explosive"),
        (yard.floor.wrecked, sprawl.Error, "has no health"),
    ]:
        with pytest.raises(error, match=words):
            mistake()
    sim.tick(2)
    assert lost(ann) == 0
    assert len(sim.entities("projectile")) == count
    assert not yard.log.blasts


def test_a_games_own_health_and_fire_win_over_the_engines(make_game):
    main = """
        class Health(sprawl.Behaviour):
            hearts: int = 3

        class Fire(sprawl.Behaviour):
            owner: int = 7
    """
    sim = sprawl.Simulation(make_game(main))
    car = sim.players.join("Ann").body
    assert not car.has("health")
    car.add("health")
    car.add("fire")
    car.damage(50)
    assert (car.health.hearts, car.fire.owner) == (3, 7)
    assert car["sprawl.health"].points == car["sprawl.health"].full - 50
