"""The built-in art, as a game's files use it."""

import pytest
import sprawl


def with_prefab(make_game, text):
    return sprawl.Simulation(make_game("", {"prefabs/mine.xml": text}))


def test_a_prefab_with_a_mesh_of_its_own_drops_the_stand_ins_of_its_base(make_game):
    sim = with_prefab(make_game, '<prefab version="1" prefab="sedan" mesh="cube"/>')
    here = sim.players.join().position
    assert sim.spawn("sedan", here).has("switch_mesh")
    assert not sim.spawn("mine", here).has("switch_mesh")


@pytest.mark.parametrize(
    ("inside", "message"),
    [
        ('<switch_mesh meshes="wrecked=van_wreked"/>', "the nearest is 'van_wrecked'"),
        ('<switch_mesh meshes="van_wrecked"/>', "is not of the form STATE=MESH"),
        ('<animator clip="wlak"/>', "the nearest is 'walk'"),
    ],
)
def test_a_slip_in_a_name_of_the_art_is_explained(make_game, capfd, inside, message):
    with pytest.raises(sprawl.Error) as refusal:
        with_prefab(make_game, f'<prefab version="1" prefab="person">{inside}</prefab>')
    assert message in str(refusal.value) + capfd.readouterr().err


@pytest.mark.parametrize("weapon", ["pistol", "rifle", "launcher"])
def test_a_held_weapon_points_ahead_from_the_shoulder(make_game, weapon):
    model = """<prefab version="1" mesh="person"><animator rig="person" clip="aim"/></prefab>"""
    sim = with_prefab(make_game, model)
    person = sim.spawn("mine", sim.players.join().position)
    muzzle = sim.spawn(weapon, parent=person).find("muzzle")
    sim.tick(2)
    x, y, z = muzzle.position - person.position
    assert abs(x) < 0.25
    assert 1.4 < y < 1.65
    assert z < -0.5
