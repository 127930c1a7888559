"""C++ plug-ins: the example, and tests/plugins/trials.cpp."""

import array
import re
import shutil
import subprocess
import wave
from pathlib import Path

import pytest
import sprawl
from program import BUILD, PROGRAM

ROOT = Path(__file__).resolve().parents[2]
WINDMILL = BUILD / "tests" / "windmill.so"
TRIALS = BUILD / "tests" / "trials.so"


@pytest.fixture
def game_with(make_game, plain):
    def make(*plugins, main="", files=None):
        named = "".join(f'<plugin file="{plugin}"/>' for plugin in plugins)
        xml = f'<game version="1" name="Test" world="{plain}">{named}</game>'
        return make_game(main, {"game.xml": xml} | (files or {}))

    return make


@pytest.fixture
def example(tmp_path):
    unbuilt = shutil.ignore_patterns(".cache", "plugins")
    game = shutil.copytree(ROOT / "examples/plugin/game", tmp_path / "example", ignore=unbuilt)
    (game / "plugins").mkdir()
    shutil.copy(WINDMILL, game / "plugins")
    return game


def refusal(game):
    with pytest.raises(sprawl.Error) as caught:
        sprawl.Simulation(game)
    return str(caught.value)


def tick(sim, count):
    for _ in range(count):
        sim.tick()


def test_the_examples_rotor_follows_its_xml_its_script_and_a_save(example, town, tmp_path):
    sim = sprawl.Simulation(example, world=town)
    ann = sim.players.join("Ann")
    (sails,) = sim.entities("rotor")
    assert sails["rotor"].full_speed == 15
    start = sails.rotation
    tick(sim, 60)
    assert sails["rotor"].speed == pytest.approx(6, abs=0.01)  # Its pickup, for a second.
    assert sails.rotation != start
    with pytest.raises(ValueError, match="600"):
        sails["rotor"].full_speed = 601

    ann.input.hold("mill")
    tick(sim, 30)
    assert sails["rotor"].braked
    sim.save(tmp_path / "mill.save")
    loaded = sprawl.Simulation(example, world=town, load=tmp_path / "mill.save")
    (again,) = loaded.entities("rotor")
    assert (again["rotor"].braked, again["rotor"].speed) == (True, sails["rotor"].speed)
    tick(loaded, 60)
    assert again["rotor"].speed == 0


def test_systems_see_events_matches_players_and_triggers(game_with):
    xml = '<prefab version="1"><gauge mood="cross" list="1,2"/><trigger size="30,9,30"/></prefab>'
    game = game_with(TRIALS, WINDMILL, files={"prefabs/meter.xml": xml})
    hashes = set()
    for threads in (1, 3):
        sim = sprawl.Simulation(game, threads=threads)
        ann = sim.players.join("Ann")
        ann.respawn()
        ann.input.throttle = 1
        meter = sim.spawn("meter", at=ann.position)
        fuse = sim.create(at=ann.position, parent=meter)
        fuse.add("fuse", ticks=5)
        tick(sim, 4)
        assert fuse.alive
        tick(sim, 2)
        assert not fuse.alive
        gauge = meter["gauge"]
        assert (gauge.lit, gauge.burnt, gauge.visits, gauge.pedals) == (1, 1, 1, 1)
        assert (gauge.mood, tuple(gauge.list), gauge.note) == ("cross", (1, 2), "ash")
        assert [one.id for one in sim.entities("name") if one.name == "ash"] == [gauge.ash]
        assert gauge.place.distance(meter.position + sprawl.Vec3(0, 1, 0)) < 0.01
        hashes.add(sim.state_hash)
    assert len(hashes) == 1


def test_a_systems_exception_reaches_python(game_with, monkeypatch):
    monkeypatch.setenv("TRIAL", "throw in a tick")
    with pytest.raises(Exception, match="out of fuses"):
        sprawl.Simulation(game_with(TRIALS)).tick()


def test_a_model_is_cooked_again_when_it_or_its_importer_changes(example, plain):
    def cooked():
        sprawl.Simulation(example, world=plain)
        return {pack: pack.stat().st_mtime_ns for pack in example.glob(".cache/models/*")}

    first = cooked()
    assert len(first) == 2
    assert cooked() == first
    library = example / "plugins" / "windmill.so"
    library.unlink()  # As a linker does. This process has the old one mapped.
    library.write_bytes(WINDMILL.read_bytes() + b"\0")
    assert all(time != first[pack] for pack, time in cooked().items())
    (example / "models" / "sail.off").write_text("OFF 3 1 0  0 0 0  1 0 0  0 one 0")
    with pytest.raises(sprawl.Error, match=r"sail\.off: vertex 2 is not three numbers"):
        cooked()


def test_an_imported_model_has_the_shape_that_its_file_gives(game_with):
    roof = "OFF 4 1 0  -1 3 -1  -1 3 1  2 3 1  2 3 -1  4 0 1 2 3"
    prefab = """<prefab version="1"><body kind="static"/>
        <node model="roof.off"/><collider shape="mesh" mesh="roof.off#0"/></prefab>"""
    sim = sprawl.Simulation(
        game_with(WINDMILL, files={"roof.off": roof, "prefabs/roof.xml": prefab})
    )
    foot = sim.players.join("Ann").position + sprawl.Vec3(0, 50, 0)
    sim.spawn("roof", at=foot)
    sim.tick()
    hit = sim.ray(foot + sprawl.Vec3(1.9, 9, 0), foot + sprawl.Vec3(1.9, 0, 0))
    assert hit.position.y - foot.y == pytest.approx(3, abs=0.01)
    assert sim.ray(foot + sprawl.Vec3(2.1, 9, 0), foot + sprawl.Vec3(2.1, 0, 0)) is None


@pytest.mark.parametrize(
    ("wish", "message"),
    [
        ("index", "part 'sheet' that names a vertex that it does not have"),
        ("nan", "is not a number"),
        ("normals", "3 positions, but 2 normals"),
        ("rough", "from 0 to 1"),
        ("nothing", "it has no triangles"),
        ("crash", "the reader stopped on it"),
    ],
)
def test_an_importers_mistake_is_an_error(game_with, wish, message):
    files = {"a.TRIAL": wish, "prefabs/a.xml": '<prefab version="1" model="a.TRIAL"/>'}
    assert re.search(rf"a\.TRIAL: .*{message}", refusal(game_with(TRIALS, files=files)))


def test_an_importers_texture_is_looked_for(game_with, capfd):
    files = {"a.trial": "sound", "prefabs/a.xml": '<prefab version="1" model="a.trial"/>'}
    sprawl.Simulation(game_with(TRIALS, files=files))
    assert "sheet.png" in capfd.readouterr().err


def test_what_is_no_plug_in_of_this_version_is_refused(game_with, tmp_path):
    whole = WINDMILL.read_bytes()
    stamp = re.search(rb"\x7fSprawl plug-in ([^\0]+)", whole)
    older = b"0.0.9+0a1b2c3d".ljust(len(stamp[1]), b"\0")
    cases = {
        "missing.so": (None, "there is no such plug-in"),
        "empty.so": (b"", "is not a Sprawl plug-in"),
        "library.so": ((BUILD / "lib/libsprawl_processor.so").read_bytes(), "is not a Sprawl"),
        "cut.so": (whole[:-2000], "cannot load: the file ends early"),
        "lonely.so": (whole.replace(b"libsprawl.so", b"libnobody.so"), "cannot load: libnobody.so"),
        "older.so": (
            whole.replace(stamp[1], older),
            f"was built for Sprawl 0.0.9+0a1b2c3d, and this is {stamp[1].decode()}",
        ),
    }
    for name, (data, message) in cases.items():
        if data is not None:
            (tmp_path / name).write_bytes(data)
        assert f"{name}: {message}" in refusal(game_with(tmp_path / name))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("component body", "the component 'body', and there is one of that name already"),
        ("component rotor", "the component 'rotor', and so does"),
        ("component two words", "'two words' cannot name a component"),
        ("system burn fuses", "the system 'burn fuses' twice"),
        ("system autopilots", "the system 'autopilots', and there is one of that name already"),
        ("importer .GLB", "'.glb', which the engine reads itself"),
        ("importer .off", "an importer for '.off', and so does"),
        ("importer vox", "use a dot"),
        ("throw", "could not start: no licence key"),
    ],
)
def test_a_plug_ins_mistake_is_an_error_that_names_it(game_with, monkeypatch, mistake, message):
    monkeypatch.setenv("TRIAL", mistake)
    error = refusal(game_with(WINDMILL, TRIALS))
    assert "trials.so: " in error
    assert message in error


def test_a_sound_back_end_takes_the_place_of_the_engines(game_with, tmp_path):
    main = """
        class View(sprawl.Client):
            def on_start(self):
                self.hum = self.sound.play("bank/hum")

            def on_frame(self, seconds):
                if self.sim.ticks_run == 30:
                    self.hum.stop()
        """
    flags = ("--headless", "--ticks", "60", "--audio", tmp_path / "run.wav")
    subprocess.run([PROGRAM, "play", game_with(TRIALS, main=main), *flags], check=True)
    with wave.open(str(tmp_path / "run.wav")) as recording:
        samples = array.array("h", recording.readframes(recording.getnframes()))
    early, late = 2 * 800 * 15, 2 * 800 * 55
    assert samples[early : early + 2].tolist() == pytest.approx([8192, -4096], abs=40)
    assert samples[late : late + 2].tolist() == pytest.approx([0, -4096], abs=40)
