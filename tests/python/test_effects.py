"""How particles are born and move, judged by closed forms; and the files that describe them."""

import math
import shutil
from pathlib import Path

import numpy as np
import pytest
import sprawl
from effect_stage import Stage, effect, layer
from sprawl import Vec3

ROOT = Path(__file__).resolve().parents[2]
STEADY = layer('rate="60" life="100"')


@pytest.fixture
def stage_with(make_game):
    def make(files=None, **effects):
        named = {f"effects/{name}.xml": text for name, text in effects.items()}
        return Stage(make_game("", named | (files or {})))

    return make


def play(stage, seconds, name="trial", at=None, **arguments):
    """Until that long after the tick in which it begins."""
    stage.sim.play_effect(name, at or stage.spot, **arguments)
    stage.sim.tick(1 + round(seconds * 60))


def test_a_burst_flies_a_parabola_along_its_axis_and_dies_on_time(stage_with):
    stage = stage_with(trial=effect(layer('count="11" speed="8" gravity="10" life="2"')))
    play(stage, 1, direction=(3, 0, 0))
    assert stage.places() - stage.spot == pytest.approx(np.tile((8, -5, 0), (11, 1)), abs=0.1)
    stage.sim.tick(58)
    assert stage.count() == 11
    stage.sim.tick(4)
    assert stage.count() == 0


def test_an_upright_effect_takes_no_notice_of_its_direction(stage_with):
    stage = stage_with(trial=effect(layer('count="1" speed="8"'), 'upright="true"'))
    play(stage, 0, direction=(1, -1, 0))
    assert stage.velocities()[0] == pytest.approx((0, 8, 0), abs=0.01)


def test_drag_brings_particles_to_their_terminal_speed_in_the_wind(stage_with):
    forces = 'count="1" speed="30" gravity="-6" drag="3" life="9"'
    stage = stage_with(
        trial=effect(
            layer(forces + ' wind="0"', name="still")
            + layer(forces + ' wind="2"', name="blown")
            + layer(forces + ' wind="0" turbulence="3"', name="swirled")
        )
    )
    stage.sim.create().add("wind", direction=(11, 0, -5), strength=math.hypot(1.1, 0.5), gusts=0)
    play(stage, 4)
    assert stage.velocities("still")[0] == pytest.approx((0, 2, 0), abs=0.01)
    assert stage.velocities("blown")[0] == pytest.approx((2.2, 2, -1), abs=0.01)
    assert 0.1 < math.dist(stage.velocities("swirled")[0], (0, 2, 0)) < 3 * math.sqrt(3)


def test_particles_start_within_their_cone_and_their_ranges(stage_with):
    launch = 'count="500" angle="30,60" speed="2,4" distance="1" size="3,5"'
    stage = stage_with(trial=effect(layer(launch)))
    play(stage, 0)
    speeds = np.linalg.norm(stage.velocities(), axis=1)
    angles = np.degrees(np.arccos(stage.velocities()[:, 1] / speeds))
    for values, ends in (angles, (30, 60)), (speeds, (2, 4)), (stage.sizes(), (3, 5)):
        assert (values.min(), values.max()) == pytest.approx(ends, rel=0.02)
    assert np.linalg.norm(stage.places() - stage.spot, axis=1) == pytest.approx(1, abs=0.01)
    assert stage.velocities().mean(axis=0)[[0, 2]] == pytest.approx(0, abs=0.1)


def test_a_flow_follows_its_start_its_duration_and_its_curves(stage_with):
    curves = '<amount keys="0,0 1,1"/><taper keys="0,1 1,3"/>'
    stage = stage_with(
        trial=effect(
            layer('start="1" duration="2" rate="100" life="9"', curves)
            + layer('rate="100" life="9"', name="whole"),
            'duration="0.5"',
        )
    )
    play(stage, 0.9)
    assert stage.count("dots") == 0
    stage.sim.run(1.1)
    assert stage.count("dots") == pytest.approx(25, abs=2)
    stage.sim.run(2)
    assert (stage.count("dots"), stage.count("whole")) == pytest.approx((100, 50), abs=2)
    assert stage.sizes("dots").max() == pytest.approx(3, abs=0.05)


def test_trails_have_no_gaps_however_fast_their_source_is(stage_with):
    stage = stage_with(
        held=effect(layer('per_metre="4" life="9"', name="wake"), 'detail="500"'),
        trial=effect(
            layer('count="1" speed="120" life="0.5"')
            + layer('from="dots" per_metre="4" life="9"', name="tail"),
            'detail="500"',
        ),
    )
    carrier = stage.sim.create(stage.spot)
    carrier.add("effect", name="held")
    play(stage, 0)
    for _ in range(30):
        carrier.position += Vec3(2, 0, 0)
        stage.sim.tick()
    for name, axis in ("wake", 0), ("tail", 1):
        along = np.sort(stage.places(name)[:, axis])
        assert len(along) == pytest.approx(240, abs=10)
        assert along[-1] - along[0] == pytest.approx(60, abs=2.5)
        assert np.diff(along).max() < 0.6


def test_a_larger_effect_has_the_same_shape_under_the_same_gravity(stage_with):
    stage = stage_with(trial=effect(layer('count="1" offset="1" speed="10" gravity="10" life="3"')))
    play(stage, 2, scale=4)  # The top of its flight, which takes twice as long.
    assert stage.places()[0] - stage.spot == pytest.approx((0, 4 * (1 + 5), 0), abs=0.3)
    assert stage.sizes()[0] == pytest.approx(4)


def test_particles_meet_the_ground_as_their_layer_says(stage_with):
    falls = 'count="1" gravity="10" life="9" landing='
    stage = stage_with(
        trial=effect(
            "".join(layer(f'{falls}"{how}"', name=how) for how in ("none", "slide", "bounce"))
            + layer(falls + '"vanish"', name="vanish")
        )
    )
    stage.watch(stage.ground)
    play(stage, 1.3, at=stage.ground + Vec3(0, 5, 0))
    heights = {name: stage.places(name)[0, 1] - stage.ground.y for name in ("none", "slide")}
    assert heights == pytest.approx({"none": 5 - 5 * 1.3**2, "slide": 0}, abs=0.15)
    assert 0.3 < stage.places("bounce")[0, 1] - stage.ground.y < 1
    assert stage.count("vanish") == 0


def test_layers_choose_by_what_is_under_the_emitter(stage_with):
    stage = stage_with(
        trial=effect(
            "".join(layer(f'count="1" over="{it}"', name=it) for it in ("terrain", "water", "air"))
            + layer('count="1" at="ground"', name="mark")
        )
    )
    stage.watch(stage.ground)
    play(stage, 0, at=stage.ground + Vec3(0, 2, 0))
    assert [row[1] for row in stage.particles()] == ["terrain", "mark"]
    assert stage.places("mark")[0] == pytest.approx(stage.ground, abs=0.02)
    stage.sim.run(2)
    play(stage, 0, at=stage.ground + Vec3(0, 3, 0))
    assert [row[1] for row in stage.particles()] == ["air"]


def test_far_effects_have_fewer_and_larger_particles_unless_the_camera_zooms(stage_with):
    stage = stage_with(trial=effect(layer('count="100" life="0.1"'), 'detail="20" reach="300"'))

    def seen_from(metres):
        stage.sim.run(0.2)
        stage.watch(stage.spot, (0, 0, metres))
        play(stage, 0)
        return stage.count()

    assert [seen_from(metres) for metres in (19, 41, 301, 81)] == [100, 49, 0, 25]
    assert stage.sizes().min() > 1.3
    stage.client.camera.field_of_view = 2
    assert seen_from(301) == 100


def test_a_thousand_blasts_keep_within_the_budget_and_the_nearest_is_whole(stage_with):
    stage = stage_with(near=effect(layer('count="100"', name="near")))
    stage.watch(stage.ground)
    for number in range(1000):
        place = stage.ground + Vec3(number % 32 * 4 - 64, 0.5, -10 - number // 32 * 4)
        stage.sim.play_effect("explosion", place)
    play(stage, 0.5, "near", stage.ground)
    assert 15_000 < stage.count() <= 30_000
    assert stage.count("near") == 100


def test_a_component_plays_while_it_is_on_and_its_case_holds(stage_with):
    prefab = """<prefab version="1"><switch state="intact"/>
      <node name="flames"><switch_case states="burning"/><effect name="trial"/></node></prefab>"""
    stage = stage_with({"prefabs/stove.xml": prefab}, trial=effect(STEADY))
    stove = stage.sim.spawn("stove", stage.spot)

    def made_in_two_seconds():
        before = stage.count()
        stage.sim.run(2)
        return pytest.approx(stage.count() - before, abs=1.5)

    assert made_in_two_seconds() == 0
    stove.switch.state = "burning"
    assert made_in_two_seconds() == 120
    stove.find("flames").effect.strength = 0.5
    assert made_in_two_seconds() == 60
    stove.find("flames").effect.playing = False
    assert made_in_two_seconds() == 0
    stove.find("flames").effect.playing = True
    stage.sim.tick()
    stove.destroy()
    assert made_in_two_seconds() == 0


@pytest.mark.parametrize("value", ["", "trial"])
def test_actions_start_and_stop_effects(stage_with, value):
    prefab = f"""<prefab version="1"><effect name="trial" playing="false"/>
      <node><action on="event" when="go" do="start_effect" value="{value}" target="/"/></node>
      <node><action on="event" when="go" do="stop_effect" value="{value}" target="/" delay="1"/>
      </node></prefab>"""
    stage = stage_with({"prefabs/vent.xml": prefab}, trial=effect(STEADY, 'duration="9"'))
    stage.sim.spawn("vent", stage.spot)
    stage.sim.run(0.5)
    assert stage.count() == 0
    stage.sim.send("go")
    stage.sim.run(2)
    assert stage.count() == pytest.approx(60, abs=2)


def test_an_effect_on_an_entity_goes_with_it_and_outlives_it(stage_with):
    stage = stage_with(trial=effect(STEADY))
    carrier = stage.sim.create(stage.spot)
    play(stage, 0.2, at=carrier)
    carrier.position += Vec3(9, 0, 0)
    stage.sim.tick(2)
    carrier.destroy()
    stage.sim.run(2)
    moved = (stage.places() - stage.spot)[:, 0]
    assert (np.sum(moved < 0.01), np.sum(moved > 8.99)) == pytest.approx((13, 47), abs=2)


def test_particles_stay_put_when_the_origin_moves(stage_with):
    stage = stage_with(trial=effect(layer('count="1" life="100"')))
    play(stage, 0)
    stage.player.respawn(at=stage.ground + Vec3(-900, 0, 0))
    stage.sim.run(0.5)
    assert stage.places()[0] == pytest.approx(stage.spot, abs=0.01)


def test_watching_effects_changes_no_state_and_a_save_keeps_them(make_game, tmp_path):
    game = make_game("")
    watched, alone = Stage(game), Stage(game)
    alone.client.close()
    for stage in watched, alone:
        stage.sim.create(stage.spot).add("effect", name="fire")
        play(stage, 0.5, "explosion", stage.ground)
    assert (watched.count() > 100, alone.count()) == (True, 0)
    assert watched.sim.state_hash == alone.sim.state_hash
    watched.sim.save(tmp_path / "burning.save")
    watched.sim.load(tmp_path / "burning.save")
    watched.sim.run(0.5)
    assert {row[0] for row in watched.particles()} == {"fire"}


def test_an_edit_restarts_what_plays_and_a_broken_one_keeps_the_last(stage_with, make_game):
    stage = stage_with(fire=effect(STEADY))
    stage.sim.create(stage.spot).add("effect", name="fire")

    def growing():
        before = [row[1] for row in stage.particles()]
        stage.sim.run(0.2)
        after = [row[1] for row in stage.particles()]
        return {name for name in after if after.count(name) > before.count(name)}

    assert (growing(), stage.take_edits()) == ({"dots"}, False)
    game = make_game(files={"effects/fire.xml": effect(STEADY.replace("dots", "edited"))})
    assert (stage.take_edits(), growing()) == (True, {"edited"})
    make_game(files={"effects/fire.xml": effect("<layer/>")})
    with pytest.raises(sprawl.Error, match=r"fire\.xml:1"):
        stage.take_edits()
    assert (growing(), stage.take_edits()) == ({"edited"}, False)
    (game / "effects" / "fire.xml").unlink()
    assert stage.take_edits()
    assert "flames" in growing()


def test_a_mistake_names_its_file_its_line_and_its_cause(stage_with):
    one = 'count="1" '
    mistakes = {
        "newer": '<effect version="2"/>',
        "speeed": effect(layer(one + 'speeed="1"')),
        "makes no particles": effect(layer("")),
        "least,most": effect(layer(one + 'life="2,1"')),
        'speed="nan"': effect(layer(one + 'speed="nan"')),
        "red,green,blue": effect(layer(one + 'colour="1,2"')),
        "none of puff": effect(layer(one + 'shape="star"')),
        "over 'lava'": effect(layer(one + 'over="road lava"')),
        "key '0,7'": effect(layer(one, '<opacity keys="0,7"/>')),
        "not later": effect(layer(one, '<opacity keys="0.5,1 0.5,0"/>')),
        "0 keys": effect(layer(one, '<heat keys=" "/>')),
        "second opacity": effect(layer(one + 'opacity="1"', '<opacity keys="0,1"/>')),
        "second that is called": effect(2 * layer(one)),
        "no layer above": effect(layer('from="dots" rate="1"')),
        "cannot have 'count'": effect(layer(one) + layer(one + 'from="dots"', name="more")),
        "twice": effect("<light/><light/>"),
        "too many": effect(9 * '<sound name="fire"/>'),
    }
    stage = stage_with(**{f"bad{n}": "\n" + text for n, text in enumerate(mistakes.values())})
    for number, cause in enumerate(mistakes):
        with pytest.raises(ValueError, match=rf"bad{number}\.xml:2.*{cause}"):
            stage.sim.play_effect(f"bad{number}", stage.spot)


def test_bad_arguments_are_refused_and_an_unknown_name_in_data_warns_once(stage_with, capfd):
    stage = stage_with()
    for cause, name, arguments in (
        ("the nearest is 'explosion'", "explosoin", {}),
        ("direction", "fire", {"direction": (0, 0, 0)}),
        ("scale", "fire", {"scale": 0}),
        ("scale", "fire", {"scale": math.nan}),
    ):
        with pytest.raises(ValueError, match=cause):
            stage.sim.play_effect(name, stage.spot, **arguments)
    stage.sim.create(stage.spot).add("effect", name="smok")
    stage.sim.tick(5)
    assert capfd.readouterr().err.count("no effect 'smok'; the nearest is 'smoke'") == 1


def test_effects_format_1_opens(make_game):
    game = make_game("")
    shutil.copytree(ROOT / "tests" / "stored" / "effects-1", game, dirs_exist_ok=True)
    stage = Stage(game)
    stage.watch(stage.ground)
    play(stage, 1.2, "firework", stage.ground)
    assert (stage.count("stars"), stage.count("smoke")) == pytest.approx((12, 20), abs=1)
    assert stage.count("tails") > 30
