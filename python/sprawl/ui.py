"""Menus and HUDs: trees of widgets, laid out in XML or built in Python."""

import os
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import _sprawl

from sprawl import _ui_values as forms
from sprawl._ui_values import Marker, Phrase, Rectangle
from sprawl._widget import Widget

__all__ = ["Interface", "Marker", "Phrase", "Rectangle", "Widget"]

_EVENTS = ("click", "change", "submit", "key", "cancel", "focus")  # As the engine numbers them.
_ENGINE_LAYER = 1000
_LARGEST_WINDOW = 32_768


def _call(function: Callable[..., object], *arguments: object) -> object:
    return function(*arguments)


def _pixel(x: float, y: float) -> tuple[float, float]:
    pixel = forms.real(x, "x"), forms.real(y, "y")
    if max(map(abs, pixel)) > 1e6:
        raise ValueError(f"{pixel} is far outside any window")
    return pixel


class Interface:
    """All of a game's screens. A client has one as `self.ui`.

    For a test, make one from the game's folder: it needs no window or GPU, and an exception in a
    handler comes out of the call that worked the widget.
    """

    def __init__(
        self, folder: str | os.PathLike[str] | None = None, *, size: Sequence[int] = (1280, 720)
    ) -> None:
        path = "" if folder is None else forms.text(os.fspath(folder), "folder")
        self._native = _sprawl.Interface.create(path)
        self._devices = _sprawl.InterfaceDevices()
        self._widgets: dict[int, Widget] = {}
        self._events: deque[tuple[int, int, str]] = deque()
        self._engines: set[int] = set()  # Screens that a game must not find.
        self._guard: Callable[..., object] = _call
        self.size = size

    def load(self, file: str | os.PathLike[str]) -> Widget:
        """Shows a layout from the game's folder, and returns its screen.

        A mistake in it raises `sprawl.Error`, with the file and the line.
        """
        return self._widget(self._native.load(forms.text(os.fspath(file), "file")))

    def screen(self, **properties: object) -> Widget:
        """Shows an empty screen with these properties and handlers."""
        return self._add(0, "screen", properties)

    @property
    def screens(self) -> list[Widget]:
        """A new list of them all, visible or not, in order of making."""
        return [self._widget(one) for one in self._native.children(0) if one not in self._engines]

    @property
    def focused(self) -> Widget | None:
        """The widget that keys and the gamepad act on."""
        widget = self._native.focused()
        return self._widget(widget) if widget else None

    @property
    def size(self) -> Sequence[int]:
        """The window's width and height in pixels. Set it only in a test."""
        return tuple(map(int, self._native.size()))

    @size.setter
    def size(self, size: Sequence[int]) -> None:
        if len(size) != 2:
            raise TypeError(f"size must be a width and a height, not {size!r}")
        if not all(1 <= forms.real(side, "size") <= _LARGEST_WINDOW for side in size):
            raise ValueError(f"a window's sides must be from 1 to {_LARGEST_WINDOW}, not {size}")
        self._native.resize(size)

    @property
    def scale(self) -> float:
        """Pixels to a unit."""
        return self._native.scale()

    @property
    def language(self) -> str:
        """A code such as "en". Setting it changes every widget; one with no table is refused."""
        return self._native.language()

    @language.setter
    def language(self, code: str) -> None:
        self._native.set_language(forms.text(code, "language"))

    @property
    def languages(self) -> dict[str, str]:
        """The codes and names of the game's languages, or of the engine's if it has no tables."""
        return dict(self._native.languages())

    def translate(self, key: str, /, **values: object) -> str:
        """The text of `Phrase(key, **values)` in the present language."""
        return self._native.translate(Phrase(key, **values)._plain)

    def reload(self) -> list[str]:
        """Reads again the files that have changed, and names them. In a window this is automatic.

        A broken file raises `sprawl.Error` once, and its last good version stays in use.
        """
        files, errors = self._native.take_edits()
        self._forget_removed()
        if errors:
            raise _sprawl.Error("\n".join(errors))
        return files

    def click(self, x: float, y: float) -> None:
        """For tests: clicks a pixel."""
        self.drag((x, y), (x, y))

    def drag(self, start: Sequence[float], end: Sequence[float]) -> None:
        """For tests: presses the mouse's button at one pixel, and lets go at another."""
        first, last = _pixel(*start), _pixel(*end)
        try:
            self._devices.point(first, True, 0.0)
            self.wait(0.0)
        finally:
            self._devices.point(last, False, 0.0)
        self.wait(0.0)

    def wheel(self, x: float, y: float, notches: float) -> None:
        """For tests: turns the mouse's wheel over a pixel. Positive notches scroll up."""
        self._devices.point(
            _pixel(x, y), False, max(-1e6, min(forms.real(notches, "notches"), 1e6))
        )
        self.wait(0.0)

    def press(self, *names: str) -> None:
        """For tests: presses keys and buttons in turn, such as "control+a" and "pad_south"."""
        for name in names:
            *held, key = forms.text(name, "a key").split("+")
            if not set(held) <= {"shift", "control"}:
                raise ValueError(f"only shift and control may come before a key, not {name!r}")
            if key.startswith("pad_"):
                self._devices.hold(key[4:], True)
                self._devices.hold(key[4:], False)
                self.wait(0.0)
            else:
                self._devices.tap(key, "shift" in held, "control" in held)
            self.wait(0.0)

    def type(self, text: str) -> None:
        """For tests: types into the field that has the focus. A line feed is Enter."""
        for letter in forms.text(text, "text"):
            if letter == "\n":
                self.press("enter")
            else:
                self._devices.type(letter)
                self.wait(0.0)

    def wait(self, seconds: float) -> None:
        """For tests: lets time pass, so that sprites play."""
        self._devices.frame(self._native, forms.real(seconds, "seconds"))
        self._dispatch()

    def _engine_screen(self, layer: int, **properties: object) -> Widget:
        """One that lies over a game's, and that `screens` leaves out."""
        screen = self.screen(layer=_ENGINE_LAYER + layer, **properties)
        self._engines.add(screen._id)
        return screen

    def _dispatch(self) -> list[str]:
        """Runs the waiting handlers. Returns the events, less any cancel that none took."""
        self._events.extend(self._native.take_events())
        happened = []
        while self._events:
            number, kind, key = self._events.popleft()
            event, widget = _EVENTS[kind], self._widgets.get(number)
            handler: Any = widget._handlers.get(f"on_{event}") if widget is not None else None
            if handler is not None or event != "cancel":
                happened.append(event)
            if widget is not None and handler is not None:
                self._guard(handler, *widget._arguments(event, key))
        return happened

    def _widget(self, number: int) -> Widget:
        widget = self._widgets.get(number)
        if widget is None:
            widget = self._widgets[number] = Widget(self, self._native, number)
        return widget

    def _add(self, parent: int, kind: str, properties: Mapping[str, object]) -> Widget:
        widget = self._widget(self._native.add(parent, kind))
        try:
            widget.set(**properties)
        except BaseException:
            if widget.alive:
                widget.remove()
            raise
        return widget

    def _forget_removed(self) -> None:
        for number in self._native.take_removed():
            self._engines.discard(number)
            if (widget := self._widgets.pop(number, None)) is not None:
                widget._handlers = {}
