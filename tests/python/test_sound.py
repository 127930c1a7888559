"""Sound as a game meets it: files, `sounds.xml` and `client.sound`, judged by recordings."""

import ctypes
import math
import shutil
import struct
import subprocess
import wave
from pathlib import Path

import numpy as np
import pytest
import sprawl
from program import BUILD

ROOT = Path(__file__).resolve().parents[2]
BUILT_IN = BUILD / "share" / "sprawl" / "sounds"
TOOLS = ROOT / ".pixi" / "envs" / "default"
QUIET = '<sounds version="1"><everywhere ambience=""/>{}</sounds>'
RATE = 48_000


def write_tone(path, hertz, seconds=1.0, rate=44_100):
    """One channel for each frequency. The path's ending picks the format."""
    path.parent.mkdir(parents=True, exist_ok=True)
    time = np.arange(round(seconds * rate)) / rate
    samples = np.sin(2 * np.pi * np.outer(time, np.atleast_1d(hertz))) * 8192
    with wave.open(str(plain := path.with_suffix(".wav")), "wb") as file:
        file.setparams((samples.shape[1], 2, rate, 0, "NONE", ""))
        file.writeframes(samples.astype("<i2").tobytes())
    if plain != path:
        subprocess.run([TOOLS / "bin" / "sndfile-convert", plain, path], check=True)
        plain.unlink()


def decode(path):
    """A row for each channel."""
    library = ctypes.CDLL(TOOLS / "lib" / "libsndfile.so")
    library.sf_open.restype = ctypes.c_void_p
    info = ctypes.create_string_buffer(32)
    file = ctypes.c_void_p(library.sf_open(bytes(path), 0x10, info))
    frames, _, channels = struct.unpack_from("qii", info)
    samples = np.zeros((frames, channels))
    library.sf_readf_double(file, ctypes.c_void_p(samples.ctypes.data), ctypes.c_int64(frames))
    library.sf_close(file)
    return samples.T


def pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


def level(samples):
    return math.sqrt(2 * np.mean(samples**2))


class Take:
    """A client that is being recorded, with its ears facing north, too high to hear its car."""

    def __init__(self, game):
        self.path = game.parent / "take.wav"
        self.sim = sprawl.Simulation(game)
        self.client = sprawl.Client.open(self.sim.players.join("Ann"), audio=self.path)
        self.sound = self.client.sound
        self.stand(0, 0)

    def stand(self, x, z):
        self.client.camera.look((x, 500, z), (x, 500, z - 1))
        self.client.step(1)

    def run(self, seconds):
        self.client.step(round(seconds * 60))

    def heard(self, start, end):
        self.client.close()
        return decode(self.path)[:, round(start * RATE) : round(end * RATE)]


@pytest.fixture
def game(make_game):
    return make_game("", {"sounds.xml": QUIET.format("")})


@pytest.mark.parametrize("ending", ["wav", "ogg", "flac", "mp3"])
@pytest.mark.parametrize("seconds", [0.5, 10.5], ids=["kept", "streamed"])
def test_each_format_plays_and_loops_with_its_channels_apart(game, ending, seconds):
    speed = 1 if seconds < 1 else 7
    write_tone(game / "sounds" / "radio" / f"jazz.{ending}", [200, 300], seconds, rate=16_000)
    take = Take(game)
    take.sound.play("radio/jazz", pitch=speed, loop=True)
    take.run(2.1)
    for start in (0.1, 1.7):
        left, right = take.heard(start, start + 0.25)
        assert (pitch(left), pitch(right)) == pytest.approx((200 * speed, 300 * speed), abs=4)
        assert level(left) > 0.15


def test_a_games_file_wins_over_its_worlds_and_that_over_the_built_in_one(make_game, tmp_path):
    world = shutil.copytree(ROOT / "tests" / "stored" / "world-1", tmp_path / "world")
    game = make_game("", {"sounds.xml": QUIET.format("")}, world=world)
    write_tone(world / "sounds" / "horn.wav", 200, 0.3)
    write_tone(world / "sounds" / "click.wav", 400, 0.3)
    write_tone(game / "sounds" / "click.flac", 600, 0.3)
    take = Take(game)
    for name in ("horn", "click"):
        take.sound.play(name)
        take.run(0.5)
    assert pitch(take.heard(0.05, 0.3)[0]) == pytest.approx(200, abs=4)
    assert pitch(take.heard(0.55, 0.8)[0]) == pytest.approx(600, abs=4)


def test_the_stored_settings_keep_their_meaning(game):
    shutil.copy(ROOT / "tests" / "stored" / "sounds-1" / "sounds.xml", game)
    for name, hertz in {"bell": 500, "town": 200, "gulls": 320}.items():
        write_tone(game / "sounds" / f"{name}.wav", [hertz, hertz])
    take = Take(game)
    for x in (-50, 50):
        take.stand(x, 50)
        take.run(0.5)
    take.sound.ambience(None, fade=0)
    take.sound.set_volume("effects", 0)
    take.sound.play("bell")
    take.run(0.5)
    assert pitch(take.heard(0.25, 0.5)[0]) == 200
    assert pitch(take.heard(0.75, 1)[0]) == 320
    assert pitch(take.heard(1.1, 1.35)[0]) == 1000
    assert level(take.heard(1.1, 1.35)) == pytest.approx(0.125, abs=0.005)


def test_a_voice_follows_an_entity_and_changes_while_it_plays(game):
    write_tone(game / "sounds" / "hum.wav", 400)
    take = Take(game)
    thing = take.sim.create((-5, 500, 0))
    voice = take.sound.play("hum", at=thing, loop=True)
    take.run(0.5)
    thing.position = (5, 500, 0)
    voice.pitch, voice.volume = 1.5, 0.5
    take.run(0.5)
    thing.destroy()
    voice.volume = 1
    take.run(0.5)
    (left, right), (later_left, later_right) = take.heard(0.2, 0.45), take.heard(0.7, 0.95)
    assert level(left) > 4 * level(right)
    assert level(later_right) > 4 * level(later_left)
    assert level(later_right) == pytest.approx(level(left) / 2, rel=0.05)
    assert pitch(later_right) == 600
    assert not voice.playing
    assert level(take.heard(1.2, 1.5)) < 1e-3


def test_the_ambience_suits_the_land(make_game, town):
    game = make_game(
        "", {"sounds.xml": '<sounds version="1"><everywhere fade="0"/></sounds>'}, world=town
    )
    for name, hertz in {"city": 200, "park": 400, "water": 800}.items():
        write_tone(game / "sounds" / f"{name}.wav", hertz)
    take = Take(game)
    places = [(x, z) for x in range(-900, 901, 150) for z in range(-900, 901, 150)]
    for place in places:
        take.stand(*place)
        take.run(2 / 60)
    excerpts = take.heard(1 / 60, 1 / 60 + len(places) / 20)[0].reshape(len(places), -1)
    chosen = {
        place: pitch(excerpt[-1200:]) for place, excerpt in zip(places, excerpts, strict=True)
    }
    assert set(chosen.values()) == {200, 400, 800}
    assert all(max(map(abs, place)) < 700 for place, hertz in chosen.items() if hertz == 200)


def test_a_bad_file_gives_one_warning_and_is_silent_from_the_damage_on(game, capfd):
    folder = game / "sounds"
    write_tone(folder / "surround.wav", [200] * 6)
    write_tone(folder / "nothing.wav", 200, 0)
    write_tone(cut := folder / "cut.flac", 50, 11, rate=8000)
    cut.write_bytes(cut.read_bytes()[: cut.stat().st_size // 2])
    (folder / "text.ogg").write_text("not a sound")
    (folder / "empty.mp3").touch()
    causes = {
        "surround": "has 6 channels",
        "nothing": "holds no sound",
        "cut": "is damaged after",
        "text": "is not WAV, Ogg, FLAC or MP3",
        "empty": "is not WAV, Ogg, FLAC or MP3",
    }
    take = Take(game)
    voices = [take.sound.play(name, pitch=8) for name in causes]
    for name in causes:
        take.sound.play(name, pitch=8, loop=True)
    take.run(1.5)
    assert not any(voice.playing for voice in voices)
    assert pitch(take.heard(0.1, 0.35)[0]) == 400
    assert level(take.heard(1, 1.5)) < 1e-3
    warnings = capfd.readouterr().err.splitlines()
    for name, cause in causes.items():
        assert [cause in line for line in warnings if f"sounds/{name}." in line] == [True]


@pytest.mark.parametrize(
    ("element", "cause"),
    [
        ('<sound name="hron"/>', "nearest is 'horn'"),
        ('<sound name="horn" volume="0,5"/>', "not a number from 0 to 4"),
        ('<sound name="horn" group="master"/>', "none of music"),
        ('<sound name="horn"/><sound name="horn"/>', "a second time"),
        ('<district outline="0,0 1,1" music="race"/>', "fewer than three points"),
        ('<district outline="0,0 1,1 0,1" music="rave"/>', "nearest is 'race'"),
        ("<everywhere/>", "comes twice"),
    ],
)
def test_a_mistake_in_the_settings_is_refused_with_its_line(make_game, element, cause):
    game = make_game("", {"sounds.xml": QUIET.format("\n" + element)})
    with pytest.raises(sprawl.Error, match=rf"sounds\.xml:2: .*{cause}"):
        Take(game)


def test_with_nothing_listening_calls_are_checked_and_sounds_still_end(game):
    write_tone(game / "sounds" / "beep.wav", 400, 0.5)
    client = sprawl.Client.open(sprawl.Simulation(game).players.join("Ann"))
    sound = client.sound
    assert {"beep", "engine", "cruise"} < set(sound.names)
    once, looped = sound.play("beep"), sound.play("beep", loop=True)
    client.step(25)
    assert once.playing
    client.step(10)
    assert (once.playing, looped.playing) == (False, True)
    looped.stop()
    assert not looped.playing

    for mistake, cause in [
        (lambda: sound.play("bep"), "nearest is 'beep'"),
        (lambda: sound.music("rase"), "nearest is 'race'"),
        (lambda: sound.play("beep", at=(0, math.nan, 0)), "finite"),
        (lambda: sound.play("beep", pitch=0), "pitch must be from 0.05 to 8"),
        (lambda: sound.play("beep", group="master"), "no sound is in 'master'"),
        (lambda: sound.set_volume("sfx", 1), "the groups are"),
        (lambda: sound.set_volume("music", 2), "volume must be from 0 to 1"),
        (lambda: once.stop(-1), "fade must be"),
        (lambda: setattr(once, "volume", 5), "volume must be from 0 to 4"),
    ]:
        with pytest.raises(ValueError, match=cause):
            mistake()
    for arguments in [(None,), ("beep", "here"), ("beep", (1, 2))]:
        with pytest.raises(TypeError):
            sound.play(*arguments)
    assert once.volume == 1


def test_the_built_in_sounds_have_no_clipping_offset_or_seam():
    loops = {"cruise", "race", "city", "park", "water", "skid", "road", "gravel", "wind"}
    loops |= {"tracks", "wake", "alarm", "siren", "fire", "smoulder", "hiss", "water_jet", "rocket"}
    files = [file for file in BUILT_IN.iterdir() if file.suffix != ".xml"]
    assert len(files) == 58
    for file in files:
        samples = decode(file)
        assert 0.3 < np.abs(samples).max() < 0.9, file
        assert np.abs(samples.mean(axis=1)).max() < 1e-3, file
        if file.stem in loops or file.stem.startswith("engine"):
            usual_step = np.quantile(np.abs(np.diff(samples)), 0.999)
            assert np.abs(samples[:, 0] - samples[:, -1]).max() < usual_step, file
        else:
            assert np.abs(samples[:, [0, -1]]).max() < 1e-3, file
