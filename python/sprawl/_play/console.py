"""A Python prompt in the window. It runs between ticks, on the server's side."""

import os
import re
import sys
from code import InteractiveConsole
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

import sprawl
from sprawl._play.notices import printable
from sprawl._seat import Seat
from sprawl.ui import Phrase

MOST_LINES = 200
THE_END = 1e6  # Units to scroll.


class Console:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._names: dict[str, Any] = {"__name__": "__console__", "sprawl": sprawl}
        self._interpreter = InteractiveConsole(self._names)
        self._lines = deque([""], maxlen=MOST_LINES)
        self._changed = False
        self._history: list[str] = []
        self._recalled = 0
        self._entered: list[str] = []  # Handlers are on the client's side, so lines wait.
        self._draft = ""  # The field's text as of the last frame.

        self._screen = seat.ui._engine_screen(1, modal=True, visible=False)
        self._screen.on_cancel = self.close
        card = self._screen.add(
            "panel", anchor="top", width="100%", height="55%", radius=0, padding=12, gap=8
        )
        card.background = "#0c1016f0"
        self._scroll = card.add("scroll", grow=1, gap=4)
        self._scroll.add("text", text=Phrase("console.greeting"), colour="muted", size=16)
        self._output = self._scroll.add("text", font="monospaced", size=16)
        row = card.add("row", gap=8, align="centre")
        self._prompt = row.add("text", text=">>>", font="monospaced", size=16, colour="accent")
        self._field = row.add("field", grow=1, font="monospaced", size=16, limit=2000)
        self._field.set(on_submit=self._entered.append, on_key=self._take_key)

    @property
    def is_open(self) -> bool:
        return bool(self._screen.visible)

    def open(self) -> None:
        self._screen.visible = True
        self._field.text = self._draft
        self._field.focus()

    def close(self) -> None:
        self._screen.visible = False

    def update(self) -> None:
        """Call it after `close`, so that the key which closes the console is not kept as text."""
        while self._entered:
            self._submit(self._entered.pop(0))
        if self.is_open:
            self._draft = self._field.text
            if self._changed:
                self._changed = False
                self._output.text = "\n".join(self._lines).rstrip("\n")
                self._scroll.scroll = THE_END

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Meanwhile, what Python prints shows here as well as in the terminal."""
        output: Any = _Tee(sys.stdout, self._write)
        errors: Any = _Tee(sys.stderr, self._write)
        with redirect_stdout(output), redirect_stderr(errors):
            yield

    def _write(self, text: str) -> None:
        lines = (self._lines.pop() + text).split("\n")
        self._lines.extend(map(printable, lines[-MOST_LINES:]))
        self._changed = True

    def _submit(self, line: str) -> None:
        self._write(f"{self._prompt.text} {line}\n")
        if line.strip() and self._history[-1:] != [line]:
            self._history.append(line)
        self._recalled = len(self._history)
        self._update_names()
        try:
            unfinished = self._interpreter.push(line)
        except SystemExit:
            self._seat.client.quit()
            return
        self._seat.host.settle()
        self._prompt.text = "..." if unfinished else ">>>"
        self._field.text = ""

    def _update_names(self) -> None:
        player = self._seat.player
        self._names.update(
            sim=player.sim,
            game=player.sim.game,
            player=player,
            car=player.body,
            client=self._seat.client,
            main=sys.modules.get("main"),
        )

    def _take_key(self, key: str) -> None:
        if key == "tab":
            self._complete()
        elif self._history:
            step = -1 if key == "up" else 1
            self._recalled = min(max(self._recalled + step, 0), len(self._history))
            self._field.text = [*self._history, ""][self._recalled]

    def _complete(self) -> None:
        from rlcompleter import Completer

        line = self._field.text
        start = re.sub(r"[\w.]*$", "", line)
        if not (word := line[len(start) :]):
            self._field.text = line + "    "
            return
        self._update_names()
        completer = Completer(self._names)
        try:
            matches = (
                completer.attr_matches(word) if "." in word else completer.global_matches(word)
            )
        except Exception:  # Looking at an entity that has gone raises, as may any property.
            return
        if len(matches) > 1:
            self._write("  ".join(match.rpartition(".")[2] for match in matches) + "\n")
        self._field.text = start + (os.path.commonprefix(matches) or word)


class _Tee:
    def __init__(self, stream: TextIO, copy: Callable[[str], None]) -> None:
        self._stream = stream
        self._copy = copy

    def write(self, text: str) -> int:
        written = self._stream.write(text)
        self._copy(text)
        return written

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)
