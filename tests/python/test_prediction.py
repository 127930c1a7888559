"""How a game feels at 150 ms of round trip and 5% loss. `pytest -s` prints the figures."""

import statistics

import pytest
from sprawl import Vec3
from test_replication import copy_of

RULES = """
class Rules(sprawl.Game):
    def on_join(self, player):
        pass
"""
NORTH = (0, 0, -1)


@pytest.fixture
def net(network, make_game, borough_world):
    return network(make_game(RULES, world=borough_world), lag=150, loss=5)


def enter(net, prefab, x=150.0, z=900.0, facing=NORTH):
    client = net.join()
    net.player(client).position = Vec3(x, 2, z)
    net.player(client).respawn(prefab, at=Vec3(x, 2.1, z), facing=facing)
    net.run(2)
    net.corrections(client)
    return client


def report(what, metres):
    median, p95 = statistics.median(metres), statistics.quantiles(metres, n=20)[-1]
    print(f"\n{what}: median {100 * median:.1f} cm, 95th percentile {100 * p95:.1f} cm")
    return median, p95


@pytest.mark.parametrize("prefab", ["sedan", "tank", "motorcycle", "person"])
def test_corrections_are_small_in_the_open(net, prefab):
    ann = enter(net, prefab)
    start = ann.player.position
    for keys in ["throttle", "throttle left", "throttle right", "", "throttle right", "brake"] * 2:
        net.hold(ann, *keys.split())
        net.run(1.3)
    assert net.player(ann).position.distance(start) > 10
    metres = net.corrections(ann)
    assert len(metres) > 250
    median, p95 = report(prefab, metres)
    assert median < 0.03
    assert p95 < 0.1


def test_a_car_answers_before_the_server_has_heard(net):
    ann = enter(net, "sedan")
    net.hold(ann, "throttle")
    net.run(until=lambda: ann.player.body.velocity.length > 0.2, seconds=1)
    assert net.player(ann).body.velocity.length < 0.1


def test_two_who_race_and_ram_agree_with_the_server_at_rest(net):
    ann, bob = enter(net, "sedan"), enter(net, "sedan", x=153.5)
    cars = [net.player(one).body for one in (ann, bob)]
    crate = net.sim.spawn("barrel", at=Vec3(150, 2.1, 870))
    closest = 9.0
    for anns, bobs in [("", ""), ("", ""), ("right", "left"), ("", ""), ("left", "right")] * 3:
        for ticks, steers in ((12, True), (36, False)):
            net.hold(ann, "throttle", *anns.split() * steers)
            net.hold(bob, "throttle", *bobs.split() * steers)
            for _ in range(ticks):
                net.tick()
                closest = min(closest, cars[0].position.distance(cars[1].position))
    assert closest < 2.3
    _, p95 = report("racing and ramming", net.corrections(ann) + net.corrections(bob))
    assert p95 < 1
    for one in (ann, bob):
        net.hold(one, "handbrake")
    net.run(until=lambda: all(car.velocity.length < 0.01 for car in cars), seconds=30)
    net.run(4)
    for client in (ann, bob):
        for thing in (*cars, crate):
            if thing.alive and thing.position.distance(client.player.position) < 250:
                assert copy_of(client, thing).position.distance(thing.position) < 0.03


def test_a_seat_goes_to_whom_the_server_says(net):
    ann, bob = enter(net, "person", x=148), enter(net, "person", x=152)
    car = net.sim.spawn("sedan", at=Vec3(150, 2.1, 900), facing=NORTH)
    net.run(1.5)
    for keys in (["enter"], []):
        net.hold(ann, *keys)
        net.hold(bob, *keys)
        net.run(2)
    assert car.driver is not None
    for client in (ann, bob):
        assert copy_of(client, car).driver == copy_of(client, car.driver)
        assert client.player.body.id == net.player(client).body.id
    driver = ann if net.player(ann).body == car else bob
    net.hold(driver, "throttle")
    net.run(2)
    assert driver.player.body.velocity.length > 3


def test_a_shot_is_judged_by_what_the_shooter_saw(net):
    ann, bob = enter(net, "person"), enter(net, "person", x=140, z=885)
    shooter, runner = net.player(ann).character, net.player(bob).character
    net.sim.spawn("rifle", parent=shooter).weapon.spread = 0
    net.hold(bob, "right", "sprint")
    net.run(1.5)
    seen = copy_of(ann, runner)
    assert seen.position.distance(runner.position) > 0.7
    for tick in range(50):
        ann.camera.point_at(seen.position + Vec3(0, 1.1, 0))
        net.hold(ann, "aim", *["fire"] * (tick > 30))
        net.tick()
    net.hold(ann)
    net.run(1)
    assert runner.health.points < runner.health.full
