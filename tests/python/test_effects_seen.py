"""Effects as a player meets them: in pictures and in recordings."""

import wave
from pathlib import Path

import numpy as np
import pytest
from effect_stage import Stage, effect, layer
from png_reader import read_picture
from sprawl import Vec3

BUILT_IN = sorted(path.stem for path in Path(__file__).parents[2].glob("content/effects/*.xml"))
QUIET = {"sounds.xml": '<sounds version="1"><everywhere ambience=""/></sounds>'}
SIDE = 48
BRIEF = 'count="1" life="0.05" wind="0" '
EFFECTS = {
    "pair": effect(
        layer(BRIEF + 'size="4" offset="2" colour="255,0,0" glow="1"', name="red")
        + layer(BRIEF + 'size="4" offset="-2" colour="0,0,255" glow="1"', name="blue")
    ),
    "soft": effect(layer(BRIEF + 'size="4" softness="0.5" colour="255,0,0" glow="1"')),
    "white": effect(layer(BRIEF + 'size="5"')),
    "roof": effect(layer('count="6" life="0.05" size="9" shadow="1"')),
    "lamp": effect('<light radius="12" duration="0.05" colour="255,0,0" strength="3"/>'),
}


def test_particles_are_sorted_soft_and_lit_and_they_light_and_shade_the_ground(make_game, tmp_path):
    """All in one, since each new renderer takes a second or two."""
    stage = Stage(make_game("", {f"effects/{name}.xml": xml for name, xml in EFFECTS.items()}))

    def middle(name=None, at=None, direction=None, hour=12):
        stage.sim.tick(6)
        if name:
            stage.sim.play_effect(name, at, direction)
        stage.sim.tick()
        path = tmp_path / "frame.png"
        stage.client.camera.save_picture(path, size=(SIDE, SIDE), hour=hour, quality="software")
        return read_picture(path)[22:26, 22:26].mean(axis=(0, 1))

    red, _, blue = middle("pair", stage.spot, (0, 0, 1))
    assert red > blue + 150
    red, _, blue = middle("pair", stage.spot, (0, 0, -1))
    assert blue > red + 150
    by_day = middle("white", stage.spot)

    stage.watch(stage.ground, (0, 10, 1))
    bare = middle()
    lost = [bare[1] - middle("soft", stage.ground + Vec3(0, y, 0))[1] for y in (-3, -1.3, -0.7, 2)]
    assert lost[0] == pytest.approx(0, abs=1)
    assert lost[0] + 5 < lost[1] < lost[2] - 5 < lost[3] - 10
    assert middle("roof", stage.ground + Vec3(0, 18, 10))[1] < bare[1] - 25  # Under the noon sun.

    dark = middle(hour=0)
    lit = middle("lamp", stage.ground + Vec3(0, 2, 0), hour=0)
    assert (lit[0] > dark[0] + 60, lit[2] < dark[2] + 5) == (True, True)
    stage.watch(stage.spot)
    assert by_day.min() > 150
    assert middle("white", stage.spot, hour=0).max() < by_day.min() - 50


def recording(stage, path):
    stage.client.close()
    with wave.open(str(path)) as file:
        return np.abs(np.frombuffer(file.readframes(-1), "<i2").reshape(-1, 1600)).max(axis=1)


def test_every_built_in_effect_shows_and_sounds(make_game, tmp_path, capfd):
    stage = Stage(make_game("", QUIET), audio=tmp_path / "take.wav")
    stage.watch(stage.ground, (0, 3, 3))
    stage.client.sound.set_volume("vehicles", 0)
    starts = {}
    for name in sorted(set(BUILT_IN) - {"spray"}):  # That one needs water.
        stage.sim.run(4.5 if starts else 1)
        starts[name] = stage.sim.ticks_run
        carrier = stage.sim.create(stage.ground + Vec3(0, 0.5, 0))
        carrier.add("effect", name=name)
        for _ in range(20):
            carrier.position += Vec3(0.1, 0, 0)
            stage.sim.tick()
        assert name in {row[0] for row in stage.particles()}
        carrier.destroy()
    peaks = recording(stage, tmp_path / "take.wav")
    for name, start in starts.items():
        assert peaks[start - 5 : start].max() < 30, f"something plays on before {name}"
        assert (peaks[start : start + 20].max() > 300) == (name != "wheel_dust"), name
    assert "warning" not in capfd.readouterr().err


def test_a_far_blast_is_heard_late(make_game, tmp_path):
    stage = Stage(make_game("", QUIET), audio=tmp_path / "take.wav")
    stage.watch(stage.spot, (0, 0, 343.3))
    stage.sim.run(1)
    stage.sim.play_effect("explosion", stage.spot)
    stage.sim.run(1.5)
    peaks = recording(stage, tmp_path / "take.wav")[-90:]
    assert np.argmax(peaks > 100) == pytest.approx(60, abs=2)


def test_a_games_own_sound_takes_no_settings_from_a_newer_built_in_one(make_game, tmp_path):
    game = make_game("", QUIET)
    (game / "sounds").mkdir()
    for name in "footstep", "other":
        with wave.open(str(game / "sounds" / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, 48_000, 0, "NONE", ""))
            file.writeframes((np.sin(np.arange(12_000) / 10) * 8000).astype("<i2").tobytes())
    stage = Stage(game, audio=tmp_path / "take.wav")
    for name in "footstep", "other":
        stage.client.sound.play(name)
        stage.sim.run(0.5)
    peaks = recording(stage, tmp_path / "take.wav")
    assert peaks[-60:-30].max() == pytest.approx(peaks[-30:].max(), rel=0.02)
    assert peaks.max() > 1000


def test_bad_settings_for_a_picture_are_refused(make_game, tmp_path):
    camera = Stage(make_game("")).client.camera
    mistakes = {"side": {"size": (8, 99)}, "hour": {"hour": 25}, "'ultra'": {"quality": "ulta"}}
    for cause, settings in mistakes.items():
        with pytest.raises(ValueError, match=cause):
            camera.save_picture(tmp_path / "never.png", **settings)
    assert not (tmp_path / "never.png").exists()


def test_a_parked_car_dwindles_as_the_player_draws_away(make_game, town, tmp_path):
    stage = Stage(make_game("", world=town))
    sim = stage.sim
    sim.create().add("population", traffic=0, pedestrians=0, parked=2)
    sim.run(seconds=2)
    near = sim.near(stage.player.position, 200, kinds="vehicle")
    car = next(one for one in near if one.name == "sedan" and not one.player)
    car.tint = "#ff00ff"
    stage.watch(car.position, offset=(0.1, 6, 0))

    def pixels_from(metres):
        stage.player.position = car.position - car.position.normalised() * metres
        sim.tick(2)
        stage.client.camera.save_picture(tmp_path / "car.png", size=(SIDE, SIDE), quality="minimal")
        red, green, blue = read_picture(tmp_path / "car.png").transpose(2, 0, 1)
        return np.count_nonzero(np.minimum(red, blue) > green + 40)

    whole = pixels_from(170)
    assert whole > 100
    assert pixels_from(200) == pytest.approx(whole / 4, rel=0.5)  # Half as long, and half as wide.
    assert pixels_from(225) == 0
    assert car.alive
