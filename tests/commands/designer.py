"""Works an editor's window with real mouse and key events."""

import json
import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from program import PATIENCE
from test_play_window import xdotool

SIZE = (1100, 700)


class Designer:
    def __init__(self, process, answers, display):
        self.process, self.answers, self.display = process, answers, display

    def ask(self, expression):
        """Its value after the next frame."""
        print(expression, file=self.process.stdin, flush=True)
        return json.loads(self.answers.readline())

    def until(self, expression):
        deadline = time.monotonic() + PATIENCE
        while not (answer := self.ask(expression)):
            assert time.monotonic() < deadline, f"{expression}: {self.ask('editor._message')}"
        return answer

    def do(self, *words, frames=4):
        """The interface takes one change of a button in each frame."""
        xdotool(self.display, *words)
        for _ in range(frames):
            self.ask("0")

    def cooked(self):
        self.until("not editor.kitchen.busy")
        assert self.ask("editor.kitchen.problem") == ""

    def at(self, target):
        """A widget's middle, a place in the world, or a pixel."""
        if isinstance(target, str):
            for _ in range(3):  # A new dialog takes two frames to find its place.
                (left, top), (right, bottom) = self.until(f"boxes.get({target!r})")
            return round(min((left + right) / 2, left + 40)), round((top + bottom) / 2)
        spot = self.ask(f"editor.camera.spot({tuple(target)})") if len(target) == 3 else target
        return round(spot[0]), round(spot[1])

    def click(self, target, button=1):
        self.do("mousemove", *self.at(target), "click", button)

    def drag(self, start, *stops, button=1, hold=0):
        spots = [self.at(stop) for stop in stops]
        self.do("mousemove", *self.at(start), frames=2)
        self.do("mousedown", button, frames=2)
        for spot in spots:
            self.do("mousemove", *spot, frames=2)
        time.sleep(hold)
        self.do("mouseup", button, frames=3)

    def key(self, *keys):
        for key in keys:
            self.do("key", key, frames=5)

    def type(self, text):
        self.do("type", "--", text)

    def fill(self, widget, text):
        self.click(widget)
        self.type(text)
        self.key("Return")

    def look(self, picture):
        self.ask(f"editor.view.end_frame(editor.effect, {str(picture)!r})")

    def ends(self):
        return self.process.wait(PATIENCE)


@contextmanager
def editing(sprawl, display, *arguments):
    reading, writing = os.pipe()
    probe = Path(__file__).with_name("editor_probe.py")
    command = [
        sprawl.program,
        "python",
        probe,
        writing,
        *arguments,
        "--size",
        "{}x{}".format(*SIZE),
    ]
    with (
        open(reading) as answers,
        subprocess.Popen(
            list(map(str, command)),
            env=sprawl.environment | display,
            stdin=subprocess.PIPE,
            pass_fds=[writing],
            text=True,
        ) as process,
    ):
        os.close(writing)
        try:
            designer = Designer(process, answers, display)
            designer.ask("0")
            window = xdotool(
                display, "search", "--sync", "--onlyvisible", "--name", "Sprawl editor"
            )
            designer.do("windowmove", window, 0, 0, "windowfocus", "--sync", window)
            designer.window = window
            yield designer
        except AssertionError:
            if process.poll() is None:
                designer.look(picture := sprawl.home / "editor.png")
                print(f"The editor is shown in {picture}")
            raise
        finally:
            process.kill()
