import math
import random

import pytest
import sprawl
from pytest import approx  # noqa: PT013


@pytest.fixture
def sim():
    return sprawl.Simulation(threads=1)


def add_box(sim, at, kind="dynamic", size=(1, 1, 1), **fields):
    box = sim.create(at)
    box.add("collider", size=size)
    box.add("body", kind=kind, **fields)
    return box


def test_a_child_follows_its_parent(sim):
    parent = sim.create((10, 0, 0))
    child = sim.create((10, 0, -2), parent=parent, name="nose")
    parent.forward = (1, 0, 0)
    parent.scale = 3
    assert child.position == approx((16, 0, 0), abs=1e-5)
    assert child.local_position == approx((0, 0, -2))
    assert (parent.find("nose"), parent.children, child.root) == (child, [child], parent)
    child.parent = None
    assert child.position == approx((16, 0, 0), abs=1e-5)
    with pytest.raises(ValueError, match="child of itself"):
        parent.parent = parent


def test_a_thrown_body_flies_a_parabola(sim):
    ball = add_box(sim, (0, 0, 0))
    sim.tick()
    ball.teleport((0, 100, 0))
    ball.velocity = (3, 0, 0)
    sim.run(1)
    assert ball.position == approx((3, 100 - 9.81 / 2, 0), abs=0.15)
    assert ball.velocity == approx(ball.body.velocity)


def test_fields_have_their_schemas_types(sim):
    thing = sim.create()
    body = thing.add("body", friction=0.1, ignores=[2, 3])
    assert (body.friction, body.ignores, body.kind, body.awake) == (0.1, (2, 3), "dynamic", False)
    thing["body"].layer += 4
    assert repr(thing.body.layer) == "4"
    assert thing.body.friction == 0.1
    thing.remove("body")
    assert thing.get("body") is None
    with pytest.raises(sprawl.DestroyedError):
        _ = body.mass


@pytest.mark.parametrize(
    ("field", "value", "error", "words"),
    [
        ("mass", math.nan, ValueError, "finite"),
        ("mass", -1, ValueError, "below 0.001 kg"),
        ("mass", "heavy", TypeError, "must be a number"),
        ("layer", 1.5, TypeError, "whole number"),
        ("contacts", 1, TypeError, "True or False"),
        ("kind", "liquid", ValueError, "none of static"),
        ("velocity", (0, math.inf, 0), ValueError, "finite"),
        ("mas", 1, AttributeError, "nearest is 'mass'"),
    ],
)
def test_a_bad_value_is_refused_and_changes_nothing(sim, field, value, error, words):
    body = sim.create().add("body")
    before = sim.state_hash
    with pytest.raises(error, match=words):
        setattr(body, field, value)
    assert sim.state_hash == before


def test_a_destroyed_entity_raises(sim):
    parent = sim.create()
    child = sim.create(parent=parent)
    parent.destroy()
    parent.destroy()
    assert not child.alive
    assert sim.find(child.id) is None
    for use in (lambda: child.position, lambda: child.add("body"), lambda: child.root):
        with pytest.raises(sprawl.DestroyedError):
            use()


def test_entities_of_two_simulations_do_not_mix(sim):
    with pytest.raises(ValueError, match="another simulation"):
        sim.create(parent=sprawl.Simulation(threads=1).create())


def test_limits_are_refused_at_once(sim):
    last = sim.create()
    with pytest.raises(ValueError, match="beyond the limit"):
        last.position = (1e6, 0, 0)
    with pytest.raises(ValueError, match="scale"):
        last.scale = 0
    for _ in range(63):
        last = sim.create(parent=last)
    with pytest.raises(ValueError, match="64 deep"):
        sim.create(parent=last)


def test_properties_hold_any_text(sim):
    thing = sim.create()
    thing.properties.update({"a=b": " c; д ", "gone": "1"})
    del thing.properties["gone"]
    assert dict(thing.properties) == {"a=b": " c; д "}


def test_a_ray_meets_the_nearest_face(sim):
    near, far = add_box(sim, (0, 0, -10), "static"), add_box(sim, (0, 0, -20), "static")
    sim.tick()
    hit = sim.ray((0, 0, 0), (0, 0, -100))
    assert (hit.entity, hit.surface) == (near, "object")
    assert (*hit.position, *hit.normal, hit.distance) == approx(
        (0, 0, -9.5, 0, 0, 1, 9.5), abs=1e-4
    )
    assert sim.ray((0, 0, 0), (0, 0, -100), ignore=near).entity == far
    assert sim.ray((0, 0, 0), (0, 0, 100)) is None
    assert sim.near((0, 0, -19), 15) == [far, near]
    assert sim.near((0, 0, -19), 15, "vehicle") == []


def test_no_series_of_calls_crashes_the_engine(town, tmp_path):
    """Whatever is accepted must also tick, save and load."""
    sim = sprawl.Simulation(world=town, threads=1)
    player, chance = sim.players.join(), random.Random(4)
    names = sorted(sim._host.cast.component_names())
    odd = [0, 1, -1, 0.5, 999, 1e30, 2**70, math.nan, "", "x", True, None, (), [1, 2], "\ud800"]
    things = [player.body, *player.body.children]

    def value():
        if chance.random() < 0.5:
            return chance.choice([*odd, chance.choice(things)])
        return tuple(chance.choice([0, 1, -3, 40, 900, 49_000]) for _ in range(3))

    def write(thing):
        component = thing.get(name := chance.choice(names)) or thing.add(name)
        setattr(component, chance.choice(dir(component) or ["none"]), value())

    attributes = ["position", "local_position", "scale", "velocity", "forward", "parent", "tint"]
    calls = [
        *[write, lambda thing: setattr(thing, chance.choice(attributes), value())] * 6,
        lambda thing: thing.remove(chance.choice(names)),
        lambda thing: thing.teleport(value(), value()),
        lambda thing: thing.play(value()),
        lambda thing: chance.random() < 0.2 and thing.destroy(),
        lambda thing: things.append(sim.create(value(), parent=chance.choice([thing, None]))),
        lambda thing: things.append(sim.spawn("sedan", thing.position)),
        lambda _: chance.random() < 0.1 and things.append(player.respawn(at=value())),
        lambda _: (sim.ray(value(), value()), sim.near(value(), 50)),
        lambda _: sim.roads.route(value(), value()),
    ]
    accepted = 0
    for step in range(6000):
        try:
            chance.choice(calls)(chance.choice(things))
            accepted += 1
        except (sprawl.Error, TypeError, ValueError, AttributeError):
            pass
        if step % 20 == 0:
            sim.tick()
            things = [thing for thing in things if thing.alive] or [sim.create()]
        if step % 1500 == 1499:
            sim.save(tmp_path / "save")
            sim.load(tmp_path / "save")
    assert accepted > 1000


def test_a_mesh_must_exist(plain):
    thing = sprawl.Simulation(world=plain).create()
    render = thing.add("render", mesh="cube")
    with pytest.raises(ValueError, match="no mesh 'cub'"):
        render.mesh = "cub"
    with pytest.raises(ValueError, match="needs a mesh"):
        thing.add("render")


def test_a_part_taken_off_a_prefab_survives_a_save(plain, tmp_path):
    sim = sprawl.Simulation(world=plain)
    car = sim.spawn("sedan", sim.players.join().position + (9, 0, 0))
    wheel = car.find("wheel_front_left")
    car.remove("vehicle")
    wheel.parent = None
    sim.save(tmp_path / "save")
    sim.load(tmp_path / "save")
    assert (wheel.parent, car.find("wheel_front_left")) == (None, None)


def test_a_games_own_names_win_over_newer_ones_of_the_engine(make_game):
    main = """
        class Health(sprawl.Behaviour):
            hearts: int = 3

        class Driver(sprawl.Behaviour):
            skill: float = 0.5
    """
    prefab = '<prefab version="1" prefab="sedan"><health hearts="5"/><driver/></prefab>'
    sim = sprawl.Simulation(make_game(main, {"prefabs/racer.xml": prefab}))
    sim.players.join()
    car = sim.spawn("racer", at=sim.ground(20, 0).position)
    assert (car.health.hearts, car.driver.skill) == (5, 0.5)
    full = car["sprawl.health"].points
    car.damage(10)
    assert car["sprawl.health"].points == full - 10
