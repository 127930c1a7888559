"""Winds and waves, judged by `wind_at` and by motes that go wherever the air does."""

import math

import numpy as np
import pytest
import sprawl
from effect_stage import Stage, effect, layer
from sprawl import Vec3

FILES = {
    "effects/mote.xml": effect(layer('count="1" life="60" drag="60"'), 'reach="2000"'),
    "prefabs/fan.xml": '<prefab version="1"><switch state="off"/><node><switch_case states="on"/>'
    '<wind direction="0,0,-1" strength="9" gusts="0" box="10,10,10"/></node></prefab>',
    "prefabs/gong.xml": '<prefab version="1"><wave radius="40" strength="20" speed="50"/>'
    '<action on="event" when="strike" do="fire_wave"/></prefab>',
}


@pytest.fixture
def stage(make_game):
    return Stage(make_game("", FILES))


@pytest.fixture
def calm(stage):
    stage.sim.create().add("wind", strength=0)
    return stage


def release(stage, *offsets):
    for offset in offsets:
        stage.sim.play_effect("mote", stage.spot + offset)
    stage.sim.tick(4)


def speeds_over(stage, ticks):
    """For each tick, each mote's velocity."""
    return np.array([stage.sim.tick() or stage.velocities("dots") for _ in range(ticks)])


def test_a_gentle_breeze_blows_until_a_game_has_a_wind_of_its_own(stage):
    def mean():
        return np.mean([stage.sim.wind_at((8 * x, 0, 24 * x)) for x in range(128)], axis=0)

    assert mean() == pytest.approx((1.1, 0, -0.5), abs=0.05)
    storm = stage.sim.create(facing=(1, 0, 0))
    storm.add("wind", direction=(0, 0, -7), strength=12)
    assert mean() == pytest.approx((12, 0, 0), abs=0.5)
    stage.sim.create().add("wind", direction=(0, 0, 1), strength=3, gusts=0)
    assert mean() == pytest.approx((12, 0, 3), abs=0.5)


def test_gusts_travel_downwind_and_do_not_jump_when_the_wind_changes(stage):
    sim, air = stage.sim, stage.sim.create()
    air.add("wind", direction=(1, 0, 0), strength=7, gusts=0.5)

    def along(shift):
        return np.array([sim.wind_at((x + shift, 0, 40))[0] for x in range(200)])

    before = along(0)
    assert 3.5 <= before.min() < 5.5
    assert 8.5 < before.max() <= 10.5
    sim.tick(120)
    assert along(2 * (7 + 3)) == pytest.approx(before, abs=0.01)
    before = along(0)
    air.wind.strength = 14
    assert along(0) == pytest.approx(2 * before, abs=0.01)


def test_a_box_adds_its_wind_and_keeps_out_that_outside(stage):
    sim, spot = stage.sim, stage.spot
    sim.create().add("wind", strength=8, gusts=0)
    shaft = sim.create(spot, facing=(1, 0, 0))  # So its long side runs from west to east.
    shaft.add("wind", direction=(0, 1, 0), strength=4, gusts=0, box=(10, 10, 40), shelter=0.75)
    assert sim.wind_at(spot + Vec3(17, 0, 0)) == pytest.approx((2, 4, 0), abs=0.01)
    assert sim.wind_at(spot + Vec3(0, 0, 4)) == pytest.approx((5, 2, 0), abs=0.01)
    assert sim.wind_at(spot + Vec3(0, 0, 5.1)) == pytest.approx((8, 0, 0), abs=0.01)


def test_a_switch_turns_a_wind_on_and_the_nearest_boxes_count(calm):
    fans = [calm.sim.spawn("fan", at=calm.spot + Vec3(12 * index, 0, 0)) for index in range(-6, 6)]
    calm.sim.tick()
    assert calm.sim.wind_at(calm.spot) == (0, 0, 0)
    for fan in fans:
        fan.switch.state = "on"
    calm.sim.tick()
    for fan in fans:
        assert calm.sim.wind_at(fan.position) == pytest.approx((0, 0, -9), abs=0.01)


def test_particles_drift_with_the_wind_where_they_are(stage):
    stage.sim.create().add("wind", direction=(1, 0, 1), strength=6, gusts=1)
    stage.sim.create(stage.spot).add("wind", direction=(0, 1, 0), box=(30, 90, 30))
    release(stage, (0, 0, 0), (40, 0, 0), (0, 0, -55))
    for _ in range(5):
        stage.sim.tick(20)
        places = stage.places()
        stage.sim.tick()
        winds = np.array([stage.sim.wind_at(tuple(place)) for place in places])
        assert stage.velocities() == pytest.approx(winds, abs=0.01)
    assert stage.places()[0][1] > stage.spot.y + 5


def test_a_wave_reaches_near_things_first_fades_and_leaves_calm(calm):
    release(calm, (10, 0, 0), (0, 0, -30), (-45, 0, 0))
    calm.sim.spawn("gong", at=calm.spot)
    calm.sim.tick()
    calm.sim.send("strike")
    near, far, beyond = speeds_over(calm, 90).transpose(1, 0, 2)
    for mote, distance in (near[:, 0], 10), (-far[:, 2], 30):
        assert np.argmax(mote > 0) / 60 == pytest.approx(distance / 50, abs=0.04)
        assert 0.8 < mote.max() / (20 * (1 - distance / 40) ** 2) <= 1
        assert mote[-1] == pytest.approx(0, abs=1e-4)
    assert not beyond.any()


def test_an_explosion_fires_a_wave_that_spares_what_is_younger(calm):
    release(calm, (20, 0, 0))
    calm.sim.explode(calm.spot)
    calm.sim.tick(2)
    release(calm, (-20, 0, 0))
    old, young = speeds_over(calm, 40).transpose(1, 0, 2)
    assert old[:, 0].max() > 10
    assert not young.any()


def test_of_thousands_of_waves_the_near_one_is_kept_and_none_changes_the_state(make_game):
    game = make_game("", FILES)
    stage, twin = Stage(game), Stage(game)
    for each in stage, twin:
        each.sim.create().add("wind", strength=0)
        release(each, (10, 0, 0))
    for index in range(4000):
        far = Vec3(300 + 10 * (index % 60), 0, 10 * (index // 60))
        stage.sim.fire_wave(stage.spot + (Vec3(0, 0, 0) if 2000 <= index < 2500 else far))
    fastest = speeds_over(stage, 30)[:, 0, 0].max()
    assert 0.8 < fastest / (30 * (1 - 10 / 60) ** 2) <= 1  # The 500 in one place count once.
    twin.sim.tick(30)
    assert stage.sim.state_hash == twin.sim.state_hash


def test_a_saved_game_goes_on_with_the_same_gusts(stage, tmp_path):
    sim = stage.sim
    sim.create().add("wind", direction=(-1, 0, 2), strength=11)
    sim.tick(50)
    sim.save(tmp_path / "windy.save")
    sim.tick(20)
    expected = sim.wind_at(stage.spot)
    sim.load(tmp_path / "windy.save")
    sim.tick(20)
    assert sim.wind_at(stage.spot) == expected


@pytest.mark.parametrize(
    "wrong", [{"radius": -1}, {"strength": 1e9}, {"speed": 0}, {"radius": math.nan}]
)
def test_a_wave_that_makes_no_sense_is_refused(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        sprawl.Simulation().fire_wave((0, 0, 0), **wrong)
