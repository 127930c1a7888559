"""People walk, jump, climb, swim and fall. The stage is a slab high above open country."""

import math

import pytest
import sprawl
from sprawl import Vec3

FLOOR = 300.0
NORTH, EAST = Vec3(0, 0, -1), Vec3(1, 0, 0)


def block(sim, centre, size):
    made = sim.create(Vec3(0, FLOOR, 0) + centre)
    made.add("collider", size=size)
    return made


@pytest.fixture
def sim(make_game):
    rules = """
        class Rules(sprawl.Game):
            news: tuple[str, ...] = ()

            def on_join(self, player):
                player.respawn("person", at=(0, 300, 0), facing=(0, 0, -1))

            @sprawl.on("hard_landing")
            def landed(self, person, speed):
                self.news += (f"{speed:.0f}",)
    """
    sim = sprawl.Simulation(make_game(rules))
    block(sim, (0, -0.5, 0), (400, 1, 400))
    sim.players.join()
    sim.tick(5)
    return sim


@pytest.fixture
def player(sim):
    return sim.players[0]


def travel(sim, entity, ticks):
    start = entity.position
    sim.tick(ticks)
    return entity.position - start


@pytest.mark.parametrize(("button", "speed"), [(None, 4.2), ("sprint", 6.8), ("aim", 2.08)])
def test_a_player_goes_along_the_aim_at_the_speed_asked_for(sim, player, button, speed):
    player.input.aim = (1, 0.5, 0)
    player.input.throttle = 1
    if button:
        player.input.hold(button)
    sim.tick(30)
    assert tuple(travel(sim, player.body, 60)) == pytest.approx((speed, 0, 0), abs=0.03)
    assert tuple(player.body.forward) == pytest.approx(tuple(EAST), abs=0.01)
    assert player.character == player.body
    assert player.body.animator.clip in ("walk", "run")
    player.input.throttle = 0
    sim.tick(40)
    assert travel(sim, player.body, 60).length < 1e-4
    assert player.body.animator.clip == "idle"


def test_one_who_aims_steps_sideways_without_turning(sim, player):
    player.input.steer = 1
    player.input.aim = (0, 1, -1)
    player.input.hold("aim")
    assert travel(sim, player.body, 60).x > 1.8
    assert player.body.forward.z == pytest.approx(-1)
    assert player.body.upper_body.pitch == pytest.approx(math.pi / 4, abs=0.01)


@pytest.mark.parametrize("height", [1.0, 2.5])
def test_a_jump_is_as_high_as_its_setting(sim, player, height):
    player.body.character.jump_height = height
    player.input.hold("jump")
    heights = []
    for _ in range(150):
        sim.tick()
        heights.append(player.position.y - FLOOR)
    assert max(heights) == pytest.approx(height, abs=0.05)
    in_the_air = sum(above > 0.03 for above in heights) / 60
    assert in_the_air == pytest.approx(2 * math.sqrt(2 * height / 9.81), abs=0.06)
    assert player.body.character.stance == "standing"


def test_stairs_are_climbed_and_descended_without_leaving_the_ground(sim, player):
    for step in range(12):
        block(sim, (0, 0.09 + 0.18 * step, -12 - 0.28 * step), (3, 0.18, 20))
    player.input.throttle = 1
    sim.tick(120)
    assert player.position.y == pytest.approx(FLOOR + 12 * 0.18, abs=0.03)
    player.input.aim = (0, 0, 1)
    clips = set()
    for _ in range(150):
        sim.tick()
        clips.add(player.body.animator.clip)
    assert player.position.y == pytest.approx(FLOOR, abs=0.03)
    assert not clips & {"fall", "jump"}


@pytest.mark.parametrize(("rise", "climbs"), [(0.15, True), (0.38, True), (0.7, False)])
def test_a_kerb_is_stepped_up_and_a_wall_is_not(sim, player, rise, climbs):
    block(sim, (0, rise / 2, -12), (9, rise, 20))
    player.input.throttle = 0.4
    sim.tick(180)
    assert (player.position.z < -4) == climbs
    assert player.position.y == pytest.approx(FLOOR + rise * climbs, abs=0.03)


@pytest.mark.parametrize(("degrees", "climbs"), [(35, True), (60, False)])
def test_only_a_gentle_slope_is_walked_up_and_stood_on(sim, player, degrees, climbs):
    slope = math.radians(degrees)
    block(sim, (0, 0, -2), (9, 0.1, 60)).forward = (0, math.sin(slope), -math.cos(slope))
    player.input.throttle = 1
    sim.tick(180)
    assert player.position.y - FLOOR > 3 if climbs else player.position.y - FLOOR < 0.6
    player.input.throttle = 0
    sim.tick(60)
    assert travel(sim, player.body, 120).length < 0.01


def test_a_platform_carries_whoever_stands_on_it(sim, player):
    lift = block(sim, (0, 1, 0), (4, 0.2, 4))
    lift.add("body", kind="kinematic", velocity=(1, 0.5, 0))
    player.position = (0, FLOOR + 1.2, 0)
    sim.tick(30)
    assert tuple(travel(sim, player.body, 120)) == pytest.approx((2, 1, 0), abs=0.05)
    assert player.body.animator.clip == "idle"


def test_a_script_walks_a_person_whom_rays_lists_and_others_meet(sim, player):
    other = sim.spawn("person", at=(0, FLOOR, -6))
    other.character.wanted_velocity = (0, 0, 1.5)
    sim.tick(60)
    chest = player.position + Vec3(0, 1.2, 0)
    assert sim.ray(chest, chest + NORTH * 9, ignore=player.body).entity == other
    assert sim.near(other.position, 1, "pedestrian") == [other]
    other.character.wanted_velocity = (0, 0, 0)
    player.input.throttle = 1
    for _ in range(120):
        sim.tick()
        assert (other.position - player.position).length > 0.45


def test_a_long_fall_is_reported_and_knocks_a_person_down(sim, player):
    player.position = (0, FLOOR + 10, 0)
    sim.tick(100)
    assert sim.game.news == (f"{math.sqrt(2 * 9.81 * 10):.0f}",)
    assert player.body.character.stance == "down"


def test_one_who_is_under_the_ground_is_put_back(sim, player):
    ground = sim.ground(250, 0).position
    player.position = ground - Vec3(0, 30, 0)
    sim.tick(90)
    assert (player.position - ground).length < 0.1
    assert not sim.game.news


def test_near_a_player_people_fall_as_ragdolls_and_far_off_by_a_clip(sim):
    near, far = (sim.spawn("person", at=(x, FLOOR, 0)) for x in (5, 120))
    sim.tick(5)
    for person in (near, far):
        person.knock_down((0, 2, -5))
    sim.tick(85)
    assert (near.character.limp, far.character.limp) == (True, False)
    assert far.animator.clip == "die"
    assert near.held_pose.hips.y < 0.35
    assert max(near.position.z, far.position.z) < -2
    sim.tick(240)
    for person in (near, far):
        assert (person.character.stance, person.animator.clip) == ("standing", "idle")
        assert person.position.y == pytest.approx(FLOOR, abs=0.03)
    assert not near.has("held_pose")


def test_ragdolls_have_a_budget_and_the_dead_stay_down_through_a_save(sim, tmp_path):
    crowd = [sim.spawn("person", at=(3 + x % 6 * 3, FLOOR, x // 6 * 3)) for x in range(24)]
    sim.tick(2)
    for person in crowd:
        person.character.dead = True
    sim.tick(20)
    assert sum(person.character.limp for person in crowd) == 16
    sim.tick(400)
    late = sim.spawn("person", at=(-5, FLOOR, 0))
    late.knock_down()
    sim.tick(2)
    assert late.character.limp
    places = [person.position for person in crowd]
    sim.save(tmp_path / "down.save")
    sim.load(tmp_path / "down.save")
    sim.tick(120)
    for person, place in zip(crowd, places, strict=True):
        assert person.character.stance == "down"
        assert (person.position - place).length < 0.3


def test_a_games_clip_plays_until_the_person_moves_on(sim, player):
    player.body.play("aim")
    sim.tick(30)
    assert player.body.animator.clip == "aim"
    player.input.throttle = 1
    player.body.gesture("throw")
    sim.tick(20)
    assert player.body.animator.clip in ("walk", "run")
    assert (player.body.upper_body.clip, player.body.upper_body.share) == ("throw", 1)
    sim.tick(60)
    assert not player.body.has("upper_body")


def test_a_frozen_player_stands_still(sim, player):
    player.frozen = True
    player.input.throttle = 1
    player.input.hold("jump")
    assert travel(sim, player.body, 20).length < 1e-3


def test_people_give_one_hash_at_any_thread_count(make_game):
    def play(threads):
        sim = sprawl.Simulation(make_game(""), threads=threads)
        block(sim, (0, -0.5, 0), (400, 1, 400))
        car = sim.players.join().respawn(at=(0, FLOOR, 30), facing=NORTH, driver="person")
        crowd = [sim.spawn("person", at=(x % 3 - 1, FLOOR, -x)) for x in range(12)]
        car.player.input.throttle = 1
        sim.tick(300)
        assert sum(person.character.stance == "down" for person in crowd) >= 6
        return sim.state_hash

    assert play(1) == play(3)


def test_a_trigger_notices_a_player_once_on_foot_and_as_a_ragdoll(sim, player):
    zone = sim.create((0, FLOOR + 1, -8))
    zone.add("trigger", size=(9, 4, 12), notices="players")
    player.input.throttle = 1
    sim.tick(90)
    assert zone.trigger.inside.split() == [str(player.body.id)]
    player.body.knock_down()
    sim.tick(20)
    assert zone.trigger.inside.split() == [str(player.body.id)]


def test_settings_make_another_kind_of_person(sim, player):
    block(sim, (0, 1.7, -4), (9, 1, 2))
    player.input.throttle = 1
    sim.tick(90)
    assert player.position.z == pytest.approx(-3 + 0.3, abs=0.05)
    player.body.add("character", height=1, run_speed=2, acceleration=1, clips="walk=flee")
    assert travel(sim, player.body, 240).z == pytest.approx(-(2 * 2 / 2 + 2 * 2), abs=0.1)
    assert player.body.animator.clip == "flee"
