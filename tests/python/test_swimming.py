"""People in a lake, whose surface is 1 m high and whose west shore is at X = 400."""

import pytest
import sprawl
from sprawl import Vec3

LAKE = 1.0
AFLOAT = LAKE - 0.72 * 1.8
WAVES = 0.15


@pytest.fixture(scope="module")
def lakeside(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lakeside")
    (folder / "map").mkdir()
    (folder / "world.xml").write_text(
        '<world version="1" name="Lake"><tiles west="0" north="0" east="0" south="0"/></world>'
    )
    (folder / "map" / "0_0.xml").write_text(
        f'<map version="1"><area id="1" use="water" water-level="{LAKE}" '
        'outline="400,300 700,300 700,700 400,700"/></map>'
    )
    return folder


@pytest.fixture
def player(make_game, lakeside):
    player = sprawl.Simulation(make_game("", world=lakeside)).players.join()
    player.respawn("person", at=(450, 12, 500), facing=(-1, 0, 0))
    player.sim.tick(240)
    return player


def test_a_diver_floats_swims_ashore_and_stops_at_the_edge_of_the_world(player):
    sim, person = player.sim, player.body
    assert (person.character.stance, person.animator.clip) == ("swimming", "tread")
    assert person.position.y == pytest.approx(AFLOAT, abs=WAVES)
    player.input.throttle = 1
    sim.tick(60)
    assert (person.velocity.x, person.animator.clip) == (pytest.approx(-1.7, abs=0.01), "swim")
    sim.tick(35 * 60)
    assert (person.character.stance, person.position.x < 395) == ("standing", True)
    player.position = (8, 2.5, 500)
    sim.tick(240)
    assert 0 < person.position.x < 3


@pytest.mark.parametrize(("height", "climbs"), [(2.5, True), (3.6, False)])
def test_a_swimmer_climbs_a_quay_that_is_low_enough(player, height, climbs):
    sim = player.sim
    sim.create((437, LAKE + height - 10, 500)).add("collider", size=(20, 20, 20))
    player.input.throttle = 1
    sim.tick(300)
    assert player.position.y == pytest.approx(LAKE + height if climbs else AFLOAT, abs=WAVES)


def test_a_swimmer_takes_a_boat_and_steps_off_onto_a_quay(player):
    sim, person = player.sim, player.body
    boat = sim.spawn("boat", at=(447, LAKE - 0.3, 500), facing=(0, 0, -1))
    sim.tick(30)
    player.input.hold("enter")
    sim.tick(30)
    assert (player.body, boat.driver) == (boat, person)
    person.leave()
    sim.tick(90)
    assert person.character.stance == "swimming"
    person.enter(boat)
    sim.create(boat.position + Vec3(-7, 0, 0)).add("collider", size=(10, 4, 20))
    sim.tick(30)
    person.leave()
    sim.tick(30)
    assert (person.character.stance, person.position.y > LAKE + 1) == ("standing", True)


def test_one_who_is_knocked_in_swims_and_the_dead_float(player):
    sim = player.sim
    alive, dead = (sim.spawn("person", at=(455, 4, z)) for z in (495, 505))
    alive.knock_down()
    dead.character.dead = True
    sim.tick(400)
    assert (alive.character.stance, alive.has("held_pose")) == ("swimming", False)
    assert dead.character.stance == "down"
    assert dead.position.y + dead.held_pose.hips.y == pytest.approx(LAKE, abs=0.3)
