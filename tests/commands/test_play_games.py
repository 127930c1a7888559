"""`sprawl play` and `sprawl python` with scripts, and no window."""

import json
import subprocess
import wave
from textwrap import dedent

import pytest
from program import PATIENCE

RULES = """
import sprawl

class Rules(sprawl.Game):
    def on_join(self, player):
        player.respawn()
"""


def write_game(folder, code="", actions=""):
    """A game in which the player has a car. `code` continues its class `Rules`."""
    folder.mkdir(exist_ok=True)
    (folder / "game.xml").write_text(f'<game version="1" name="Sprawl test">{actions}</game>')
    (folder / "main.py").write_text(RULES + dedent(code).replace("\n+", "\n    "))
    return folder


@pytest.fixture
def play(sprawl, small_city, tmp_path):
    def run(code, *flags, ticks=5, status=0, actions=""):
        game = write_game(tmp_path / "game", code, actions)
        flags = ("--world", small_city, "--headless", "--ticks", ticks, "--json", *flags)
        return sprawl.run("play", game, *flags, status=status)

    return run


def test_sprawl_python_is_a_python_with_the_engine_and_none_of_the_environment(sprawl, tmp_path):
    (tmp_path / "numpy.py").write_text("raise SystemExit(9)")
    code = dedent("""
        import numpy, os, sprawl, sys
        print(sprawl.Vec3(3, 4, 0).length, os.path.isfile(os.__file__))
        sys.exit(int(sys.argv[1]))
    """)
    stray = {"PYTHONPATH": str(tmp_path), "PYTHONHOME": str(tmp_path)}
    assert sprawl.run("python", "-c", code, 7, status=7, environment=stray).stdout == "5.0 True\n"


def test_what_a_script_prints_stays_out_of_the_json(play):
    done = play("import os\nprint('from Python')\nos.system('echo from a child')")
    assert json.loads(done.stdout)["ticks"] == 5
    assert "from Python\nfrom a child" in done.stderr


def test_a_file_in_the_current_folder_does_not_replace_a_module(sprawl, play):
    (sprawl.home / "argparse.py").write_text("raise SystemExit(9)")
    try:
        assert json.loads(play("").stdout)["ticks"] == 5
    finally:
        (sprawl.home / "argparse.py").unlink()


def test_an_exception_in_a_client_is_reported_once_and_the_run_ends_with_1(play, tmp_path):
    code = """
    class View(sprawl.Client):
        def on_frame(self, seconds):
            1 / 0
    """
    done = play(code, "--save", tmp_path / "game.save", status=1)
    assert done.stderr.count("ZeroDivisionError") == 1
    assert 'main.py", line 10' in done.stderr
    assert json.loads(done.stdout)["ticks"] == 5
    assert (tmp_path / "game.save").exists()


def test_a_client_ends_the_run_but_cannot_pause_a_headless_one(play):
    code = """
    class View(sprawl.Client):
        def on_frame(self, seconds):
            self.paused = True
            if self.sim.ticks_run == 3:
                self.quit()
    """
    assert json.loads(play(code, ticks=100).stdout)["ticks"] == 3


def test_a_player_needs_no_body_for_a_trace_or_a_picture(play, tmp_path):
    trace, png = tmp_path / "trace.jsonl", tmp_path / "picture.png"
    flags = ("--trace", trace, "--screenshot", png, "--size", "64x64", "--quality", "software")
    summary = json.loads(
        play("Rules.on_join = lambda self, player: None", "--autopilot", *flags).stdout
    )
    assert (summary["metres_driven"], summary["pictures"]) == (0, [str(png)])
    assert json.loads(trace.read_text()) == {"tick": 0, "entities": []}


def test_a_save_names_its_game_and_hands_the_wheel_back(sprawl, play, tmp_path):
    code = """
    class View(sprawl.Client):
        def on_start(self):
            print("autopilot:", self.player.autopilot)
    """
    save = tmp_path / "game.save"
    assert "autopilot: True" in play(code, "--autopilot", "--save", save).stderr
    loaded = sprawl.run("play", "--load", save, "--headless", "--ticks", 1)
    assert "autopilot: False" in loaded.stdout


def test_a_run_that_is_broken_off_keeps_its_trace_and_an_earlier_save(play, tmp_path):
    save, trace = tmp_path / "game.save", tmp_path / "trace.jsonl"
    save.write_text("earlier")
    code = "\n+def on_tick(self):\n+    raise SystemExit(5)\n"
    play(code, "--save", save, "--trace", trace, status=5)
    assert (save.read_text(), json.loads(trace.read_text())["tick"]) == ("earlier", 0)


def test_a_wrong_key_is_refused_with_its_line(play):
    done = play("", actions='\n<action name="hop" keys="spcae"/>', status=1)
    assert "game.xml:2: there is no key 'spcae'; the nearest is 'space'" in done.stderr


def test_the_interface_is_on_a_picture_only_if_asked_for(play, tmp_path):
    code = """
    class View(sprawl.Client):
        def on_start(self):
            self.ui.screen(background="#ff0000")
    """

    def bytes_in_picture(*flags):
        png = tmp_path / "picture.png"
        play(code, "--screenshot", png, "--size", "160x90", "--quality", "software", *flags)
        return png.stat().st_size

    assert bytes_in_picture("--hud") < bytes_in_picture() / 4


def test_recording_takes_800_frames_a_tick_and_leaves_the_state_alone(play, tmp_path):
    heard = play("", "--autopilot", "--audio", tmp_path / "run.wav", ticks=90)
    silent = play("", "--autopilot", ticks=90)
    assert json.loads(heard.stdout)["state_hash"] == json.loads(silent.stdout)["state_hash"]
    with wave.open(str(tmp_path / "run.wav")) as file:
        assert (file.getnchannels(), file.getnframes()) == (2, 90 * 800)
        assert any(file.readframes(90 * 800))


@pytest.mark.parametrize(
    ("typed", "stops", "ticks"),
    [("p 6 * secret\nc\n" * 3, 3, 3), ("p 6 * secret\n", 1, 3), ("p 6 * secret\nquit\n", 1, 1)],
    ids=["continue", "end of input", "quit"],
)
def test_breakpoint_stops_in_the_scripts_frame(sprawl, small_city, tmp_path, typed, stops, ticks):
    game = write_game(tmp_path, "\n+def on_tick(self):\n+    secret = 7\n+    breakpoint()\n")
    flags = ["--world", small_city, "--headless", "--ticks", "3", "--json"]
    done = subprocess.run(
        [sprawl.program, "play", game, *flags],
        env=sprawl.environment,
        input=typed,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=True,
    )
    assert done.stderr.count("on_tick()") == done.stderr.count("(Pdb) 42") == stops
    assert json.loads(done.stdout)["ticks"] == ticks


def test_the_autopilot_seats_a_player_who_is_on_foot(sprawl, small_city, tmp_path):
    (tmp_path / "game.xml").write_text(f'<game version="1" name="Walk" world="{small_city}"/>')
    (tmp_path / "main.py").write_text(
        "import sprawl\n"
        "class Rules(sprawl.Game):\n"
        "    def on_join(self, player):\n"
        "        player.respawn('person')\n"
    )
    summary = sprawl("play", tmp_path, "--headless", "--ticks", 300, "--autopilot")
    assert summary["metres_driven"] > 10
