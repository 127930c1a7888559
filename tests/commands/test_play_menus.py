"""The pause menu, the console and reloading, in a real window with real key presses."""

import json
import re
import shutil
import signal
import time
from contextlib import contextmanager

import pytest
from program import PATIENCE
from test_play_games import write_game
from test_play_window import playing, summary_of, xdotool
from test_prefabs import STORED

REPORTER = """
class View(sprawl.Client):
    frames = 0

    def on_start(self):
        for screen in self.ui.screens:  # The engine's own must survive this.
            screen.remove()
        print("started in", self.ui.language, "with", self.actions.key("throttle"))

    def on_frame(self, seconds):
        self.frames += 1
        if self.actions.pressed("horn"):
            print("hoot")
        print("frame", self.frames, self.sim.ticks_run)
"""


class Game:
    def __init__(self, process, display, log):
        self.process, self.display, self.log = process, display, log

    def wait_for(self, words, count=1, meanwhile=lambda: None):
        deadline = time.monotonic() + PATIENCE
        while self.log.read_text().count(words) < count:
            assert time.monotonic() < deadline, self.log.read_text()[-3000:]
            assert self.process.poll() is None or words in self.log.read_text()
            meanwhile()
            time.sleep(0.01)

    def settle(self):
        """Waits for three more frames, and gives the ticks that have run."""
        self.wait_for("frame ", self.log.read_text().count("frame ") + 3)
        return int(self.log.read_text().rpartition("frame ")[2].split()[1])

    def press(self, keys):
        for key in keys.split():
            xdotool(self.display, "key", key)
            self.settle()

    def type(self, text):
        for words, end in re.findall(r"([^\n\t]+)([\n\t])", text):
            xdotool(self.display, "type", "--delay", 1, words)
            self.press("Return" if end == "\n" else "Tab")

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return summary_of(self.process)


@pytest.fixture
def folder(tmp_path):
    return write_game(tmp_path / "game", REPORTER, '<action name="horn" keys="h"/>')


@pytest.fixture
def start(sprawl, display, folder, tmp_path):
    world, log = shutil.copytree(STORED, tmp_path / "world"), tmp_path / "log"
    desktop = display | {"XDG_CONFIG_HOME": str(tmp_path)}

    @contextmanager
    def started(*flags):
        with (
            log.open("w") as errors,
            playing(sprawl, desktop, folder, "--world", world, *flags, stderr=errors) as (
                process,
                _,
            ),
        ):
            game = Game(process, display, log)
            game.settle()
            yield game

    return started


def test_the_pause_menu_stops_the_game_and_its_choices_are_remembered(start, tmp_path):
    with start() as game:
        game.press("Escape")
        paused_at = game.settle()
        game.press("h Down Down Left Down Right Down Left")
        game.press("Down Down Return Return i Escape")
        assert game.settle() == paused_at
        game.press("Escape")
        while game.settle() == paused_at:
            pass
        game.press("Escape Down Right")  # Frames are slow from here on.
        xdotool(game.display, "key", "shift+Tab", "shift+Tab")
        xdotool(game.display, "key", "Return")
        summary_of(game.process)
        assert "hoot" not in game.log.read_text()
    assert json.loads((tmp_path / "sprawl/sprawl-test/settings.json").read_text()) == {
        "version": 1,
        "quality": "minimal",
        "frame_limit": 120,
        "language": "ru",
        "volumes": {"master": 0.95},
        "controls": {"throttle": ["pad_right_trigger", "i"]},
    }
    with start("--quality", "software") as game:
        game.wait_for("started in ru with I")
        xdotool(game.display, "keydown", "i")
        pressed_at = game.settle()
        while game.settle() < pressed_at + 90:
            pass
        assert game.interrupt()["metres_driven"] > 0


def test_the_console_runs_python_and_keeps_the_keys_from_the_game(start):
    with start() as game:
        game.press("grave")
        game.type("hush = 6 * 7\nhus\t + 1000\n1 / 0\ncar.teleport((300, 50, 200))\n")
        game.wait_for("1042\n")
        game.wait_for("ZeroDivisionError")
        game.press("Up Up Up Return")
        game.wait_for("1042\n", 2)
        assert "hoot" not in game.log.read_text()
        game.press("grave h")
        game.wait_for("hoot")
        game.press("grave")
        xdotool(game.display, "type", "raise SystemExit")
        xdotool(game.display, "key", "Return")
        assert summary_of(game.process)["player"][::2] == pytest.approx([300, 200], abs=20)


def test_saved_code_runs_at_once_and_a_mistake_leaves_the_game_running(start, folder):
    script = folder / "main.py"
    code = script.read_text()
    with start() as game:
        script.write_text(code + "def broken(:\n")
        game.wait_for("SyntaxError")
        game.press("h")
        game.wait_for("hoot")
        script.write_text(code.replace('print("hoot")', "self.hoot()"))
        game.wait_for("started", 2)
        xdotool(game.display, "key", "h")
        game.wait_for("AttributeError")
        script.write_text(code.replace("hoot", "honk"))
        game.wait_for("started", 3)
        game.press("h")
        game.wait_for("honk")
        script.write_text(code.replace('print("started', 'self.ui.load("hud.xml"); print("started'))
        game.wait_for("hud.xml")
        layout = folder / "hud.xml"
        layout.write_text('<screen version="1"/>')
        game.wait_for("started in en with", 4, meanwhile=layout.touch)
        game.interrupt()
    assert game.log.read_text().count("frame 1 ") == 1
