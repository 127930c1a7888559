"""Each kind of projectile, armour, and weapons."""

import math
import random

import pytest
import sprawl
from firing_range import HEIGHT, NORTH, FiringRange, Log, at, lost
from sprawl import Vec3

KINDS = ["grenade", "rocket", "molotov", "tear_gas", "remote_charge", "tank_shell", "bullet"]


@pytest.fixture
def yard(plain):
    return FiringRange(plain)


@pytest.mark.parametrize("kind", KINDS)
def test_none_tunnels_and_each_knows_its_owner(yard, kind):
    wall = yard.wall(-20, thickness=0.002)
    yard.sim.tick()
    chance = random.Random(1)
    for speed in (30, 300, 3000):
        shot = yard.ann.throw(kind)
        shot.projectile.velocity = Vec3(chance.uniform(-0.3, 0.3), 0.1, -1).normalised() * speed
        assert shot.projectile.owner == yard.ann
        yard.ann.health.immune = True
        yard.log.impacts.clear()
        for _ in range(60):
            yard.sim.tick()
            assert not shot.alive or shot.position.z > -20
        assert (yard.log.impacts[0].target, yard.log.impacts[0].owner) == (wall, yard.ann)
        shot.destroy()


def test_grenades_come_to_rest_on_the_streets_of_a_town(town):

    sim = sprawl.Simulation(world=town)
    person = sim.players.join("Ann").respawn("person")
    sim.tick(5)
    grenades = []
    for step in range(36):
        grenade = sim.spawn("grenade", at=person.position)
        grenade.explosive.fuse = 100
        way = Vec3(math.cos(step / 5.7), 0, math.sin(step / 5.7))
        grenades.append(person.throw(grenade, at=person.position + way * (5 + step / 2)))
    sim.run(12)
    for grenade in grenades:
        assert grenade.projectile.resting
        below = sim.ray(grenade.position, grenade.position - (0, 0.2, 0), moving=False)
        assert below is not None
        assert below.surface != "water"


def test_a_resting_grenade_falls_when_it_is_lifted(yard):
    grenade = yard.sim.spawn("grenade", at=at(5, 5, 1))
    yard.sim.run(until=lambda: grenade.projectile.resting, seconds=3)
    grenade.position += (0, 3, 0)
    yard.sim.run(3)
    assert grenade.position.y == pytest.approx(HEIGHT + 0.05, abs=0.02)


def test_a_rocket_speeds_up_flies_straight_and_bursts_on_a_car(yard):
    car = yard.spawn("sedan", 0, -100, facing=(1, 0, 0))
    rocket = yard.gun("rocket", at(0, -5, 0.7)).fire()
    start, thrust = rocket.projectile.speed, rocket.projectile.thrust
    yard.sim.run(1)
    assert rocket.velocity.length == pytest.approx(start + thrust, rel=1e-3)
    assert rocket.position.distance(at(0, -5 - start - thrust / 2, 0.7)) < 0.1
    yard.sim.run(until=lambda: yard.log.wrecks, seconds=3)
    assert yard.log.impacts[0].target == car == yard.log.wrecks[0].entity
    assert yard.log.blasts[0].position.distance(yard.log.impacts[0].position) < 0.1


def test_a_rocket_that_misses_bursts_when_it_has_run_out(yard):
    rocket = yard.gun("rocket", at(0, -5, 2)).fire(at=at(0, -5, 50))
    yard.sim.run(rocket.projectile.lifetime + 0.1)
    assert not rocket.alive
    assert len(yard.log.blasts) == 1
    assert not yard.log.impacts


def test_a_molotov_spreads_fire_up_to_a_wall_burns_a_car_and_goes_out(yard):
    yard.wall(-16)
    car, sheltered = yard.spawn("sedan", 3.8, -12), yard.dummy(at(0, -16.7, 0.5))
    yard.ann.throw("molotov", at=at(0, -15))
    yard.sim.run(until=lambda: yard.sim.entities("hazard"), seconds=3)
    assert len(yard.sim.entities("hazard")) == 1
    yard.sim.run(0.5)
    assert lost(car) == 0
    yard.sim.run(2)
    fires = yard.sim.entities("hazard")
    assert len(fires) >= 4
    assert all(fire.position.z > -16 for fire in fires)
    assert all(fire.position.y == pytest.approx(HEIGHT, abs=0.01) for fire in fires)
    assert lost(sheltered) == 0
    yard.sim.run(until=lambda: yard.log.wrecks, seconds=20)
    assert yard.log.wrecks[0][:4] == (car, 0, "fire", yard.ann)
    yard.sim.run(until=lambda: not yard.sim.entities("hazard"), seconds=15)


def test_fire_stops_spreading_at_the_limit(yard):
    yard.sim.create().add("combat", most_hazards=6)
    yard.spawn("ground_fire", 0, -50).hazard.reach = 50
    yard.sim.run(6)
    assert len(yard.sim.entities("hazard")) == 6


def test_tear_gas_hurts_only_people_in_the_open_and_kills_none(yard):
    victim, away = yard.spawn("person", 2, -17), yard.spawn("person", 12, -17)
    car, driver = yard.spawn("sedan", -3, -17), yard.spawn("person", -5, -17)
    yard.sim.tick(2)
    driver.enter(car)
    victim.health.points = 20
    yard.ann.throw("tear_gas", at=at(0, -15))
    yard.sim.run(12)
    assert victim.health.points == pytest.approx(1)
    assert not victim.character.dead
    assert {hurt[:1] + hurt[2:4] for hurt in yard.log.hurts} == {(victim, "gas", yard.ann)}
    assert lost(away) == lost(car) == lost(driver) == 0
    yard.sim.run(until=lambda: not yard.sim.entities("hazard"), seconds=15)


def test_a_remote_charge_sticks_to_a_wall_or_rides_on_a_car_until_it_is_set_off(yard):
    yard.wall(6)
    car = yard.spawn("sedan", 0, -8)
    yard.sim.run(0.5)
    on_wall = yard.ann.throw("remote_charge", at=at(0, 6, 3))
    on_car = yard.ann.throw("remote_charge", at=car.position + Vec3(0, 1, 0))
    yard.sim.run(2)
    assert yard.outcomes == ["stick", "stick"]
    assert on_car.parent == car
    car.teleport(at(0, -60))
    yard.sim.run(5)
    assert on_wall.position.distance(at(0, 6, 3)) < 0.3
    assert on_car.position.distance(car.position) < 3
    assert not yard.log.blasts
    on_car.detonate()
    yard.sim.run(until=lambda: yard.log.wrecks, seconds=2)
    assert yard.log.wrecks[0].attacker == yard.ann
    assert on_wall.alive
    assert not on_car.alive


def test_a_blast_or_a_bullet_sets_off_what_is_sensitive(yard):
    charge = yard.sim.spawn("remote_charge", at=at(0, -50, 0.2))
    dud = yard.sim.spawn("tank_shell", at=at(1, -50, 0.2))
    drum = yard.block(at(30, 0, 1), (1, 2, 1))
    drum.add("explosive", radius=2)
    gun = yard.gun("bullet", at(20, 0, 1))
    yard.sim.explode(at(0, -54), by=yard.ann)
    gun.fire(at=drum.position)
    yard.sim.run(1)
    assert {(b.source, b.owner) for b in yard.log.blasts[1:]} == {(charge, yard.ann), (drum, gun)}
    assert dud.alive


def test_a_shell_drops_and_aiming_allows_for_it(yard):
    yard.wall(-250)
    gun = yard.gun("tank_shell", at(0, -10, 5))
    speed = gun.fire().projectile.speed
    yard.sim.run(until=lambda: yard.log.impacts, seconds=2)
    drop = 9.81 * (240 / speed) ** 2 / 2
    assert yard.log.impacts[0].position.y == pytest.approx(HEIGHT + 5 - drop, abs=0.02)
    way = gun.aim_for(at(0, -250, 5))
    assert math.asin(way.y) == pytest.approx(math.asin(9.81 * 240 / speed**2) / 2, rel=1e-3)
    gun.fire(at=at(3, -250, 4))
    yard.sim.run(2)
    assert yard.log.impacts[1].position.distance(at(3, -249.9, 4)) < 0.03


def shoot_plate(yard, degrees, **armour):
    """A shell at the front of a box, that many degrees from square on. Gives its damage."""
    target = yard.block(at(0, -100, 50), (10, 10, 10))
    target.add("health", points=10_000)
    target.add("armour", blast=0, **armour)
    spot, angle = at(0, -105, 50), math.radians(degrees)
    shell = yard.gun("tank_shell", spot + Vec3(math.sin(angle), 0, -math.cos(angle)) * 6).fire(spot)
    assert (shell.projectile.damage, shell.projectile.penetration) == (450, 150)
    yard.sim.tick(3)
    return shell, lost(target)


@pytest.mark.parametrize("size", [(0, 0, 0), (10.2, 10.2, 10.02)])
@pytest.mark.parametrize(
    ("degrees", "armour", "outcome", "effective"),
    [
        (0, {"front": 60}, "pierce", 60),
        (60, {"front": 60}, "pierce", 120),
        (0, {"front": 60, "front_slope": 60}, "pierce", 120),
        (0, {"front": 151}, "blocked", None),
        (60, {"front": 80}, "blocked", None),
        (75, {"front": 20}, "ricochet", None),
    ],
)
def test_a_shells_damage_depends_on_armour_and_angle(
    yard, size, degrees, armour, outcome, effective
):
    shell, points = shoot_plate(yard, degrees, size=size, **armour)
    assert yard.outcomes == [outcome]
    assert points == pytest.approx(450 * (1 - effective / 300) if effective else 0, rel=0.01)
    assert shell.alive == (outcome == "ricochet")
    if outcome == "ricochet":
        angle = math.radians(degrees)
        assert shell.velocity.normalised().distance((-math.sin(angle), 0, -math.cos(angle))) < 0.01


def test_a_tank_is_strong_in_front_weak_behind_and_deaf_to_bullets(yard):
    tank = yard.spawn("tank", 0, -100)
    yard.sim.run(1)
    tank.health.full = tank.health.points = 10_000
    losses = []
    for kind, place in [
        ("bullet", at(0, -70, 1.2)),
        ("tank_shell", at(0, -130, 1.2)),
        ("tank_shell", at(30, -100, 1.2)),
        ("tank_shell", at(0, -70, 1.2)),
    ]:
        before = lost(tank)
        yard.gun(kind, place).fire(at=tank.position + Vec3(0, 1.2, 0))
        yard.sim.run(0.5)
        losses.append(lost(tank) - before)
    assert yard.outcomes == ["blocked", "pierce", "pierce", "pierce"]
    assert 0 == losses[0] < losses[1] < losses[2] < losses[3]


def test_a_turrets_plates_turn_with_it_and_a_low_hit_breaks_a_track(yard):
    tank = yard.spawn("tank", 0, -100)
    gun = yard.gun("tank_shell", at(0, -140, 2))
    for aim in (NORTH, (0, 0, 1)):
        tank.add("controls", aim=aim)
        yard.sim.run(6)
        gun.fire(at=tank.find("turret").position + Vec3(0.5, 0.4, 0))
        yard.sim.run(0.5)
    assert yard.outcomes == ["blocked", "pierce"]
    assert not tank.tracks.right_broken
    yard.gun("tank_shell", at(30, -100, 1)).fire(at=tank.position + Vec3(1.6, 0.6, 0))
    yard.sim.run(0.5)
    assert tank.tracks.right_broken
    assert not tank.tracks.left_broken


def test_bullets_hurt_people_and_glance_off_a_road(yard):
    target = yard.spawn("person", 0, -40)
    gun = yard.gun("bullet", at(0, -5, 1))
    gun.fire(at=target.position + Vec3(0, 1.2, 0))
    yard.sim.run(0.3)
    assert yard.log.hurts[0][:4] == (target, 25, "shot", gun)
    gun.fire(at=at(2, -5))
    gun.fire(at=at(20, -5))
    yard.sim.run(2.5)
    assert yard.outcomes == ["hit", "hit", "ricochet"]
    assert not yard.sim.entities("projectile")


def test_the_fire_button_follows_the_aim_the_reload_and_the_ammo(yard):
    dummy = yard.dummy(at(20, 0, 1.4))
    yard.ann.add("weapon", reload=0.25, ammo=6)
    yard.player.input.aim = (1, 0, 0)
    yard.player.input.hold("fire")
    yard.sim.tick(60)
    assert len(yard.log.shots) == 4
    yard.sim.run(2)
    assert (len(yard.log.shots), yard.ann.weapon.ammo, lost(dummy)) == (6, 0, 150)
    assert lost(yard.ann) == 0
    assert yard.ann.fire() is None


@pytest.mark.parametrize(("held", "shots"), [("pistol", 1), ("launcher", 1), ("rifle", 10)])
def test_held_weapons_fire_once_a_press_unless_they_are_automatic(yard, held, shots):
    weapon = yard.sim.spawn(held, parent=yard.ann)
    yard.player.input.hold("fire")
    yard.sim.tick(60)
    assert [(shot.source, shot.credited) for shot in yard.log.shots] == [
        (weapon, yard.player)
    ] * shots
    assert all(shot.velocity.normalised().distance(NORTH) < 0.05 for shot in yard.log.shots)


def test_spread_fills_its_cone(yard):
    gun = yard.gun("bullet", at(0, -5, 20), spread=5)
    angles = [math.degrees(math.acos(-gun.fire().velocity.normalised().z)) for _ in range(100)]
    assert 4.5 < max(angles) <= 5.01
    assert min(angles) < 1.5


def test_a_tank_fires_along_its_barrel_but_not_through_a_wall_nor_once_wrecked(yard):
    tank = yard.player.respawn("tank", at=at(0, -20), facing=NORTH)
    yard.player.input.aim = (1, 0, 0)
    yard.sim.run(until=lambda: tank.turret.on_target and abs(tank.turret.yaw) > 80)
    yard.player.input.hold("fire")
    yard.sim.run(0.5)
    assert [shot.credited for shot in yard.log.shots] == [yard.player]
    assert yard.log.shots[0].velocity.normalised().distance((1, 0, 0)) < 0.03
    assert tank.weapon.ready_in == pytest.approx(tank.weapon.reload - 0.5, abs=0.02)

    wall = yard.block(tank.position + Vec3(3, 2, 0), (0.1, 4, 6))
    yard.log.impacts.clear()
    yard.sim.run(tank.weapon.reload)
    assert yard.log.impacts[-1].target == wall
    tank.detonate()
    yard.sim.run(tank.weapon.reload + 1)
    assert len(yard.log.shots) == 2


def test_water_stops_a_bullet_swallows_a_grenade_and_puts_out_a_molotov(town):

    sim = sprawl.Simulation(world=town)
    player, log = sim.players.join("Ann"), sim.create().add(Log)
    spots = ((x, z) for x in range(-480, 481, 40) for z in range(-480, 481, 40))
    player.body.destroy()
    for x, z in spots:
        player.position = (x, 50, z)
        around = [sim.ground(x + dx, z + dz) for dx, dz in ((0, 0), (6, 6), (-6, -6))]
        if all(hit and hit.surface == "water" for hit in around):
            break
    water = around[0].position
    hand = sim.create(at=water + Vec3(0, 2, 2))
    grenade = hand.throw("grenade", at=water)
    hand.throw("molotov", at=water)
    hand.add("weapon")
    hand.fire(at=water)
    sim.run(2.5)
    assert [impact.outcome for impact in log.impacts[:3]] == ["splash"] * 3
    assert sim.entities("projectile") == [grenade]
    assert grenade.position.y < water.y - 0.3
    assert not sim.entities("hazard")
