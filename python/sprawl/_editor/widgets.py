"""Colours, scopes, and the row that edits one attribute by its `Spec`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from _sprawl_editor import gui

from sprawl.edit import _xml
from sprawl.edit._poses import degrees_of, rotation_of
from sprawl.edit._specs import LARGEST, Spec

# 0xRRGGBBAA.
TEXT = 0xE6E9EEFF
FAINT = 0x939BA8FF
WARNING = 0xFF8A78FF
ACCENT = 0x6FB0FFFF
CHOSEN = 0xFFB030FF
WELL = 0x14171BFF
SHADE = 0x000000A0

LABEL_WIDTH = 118
RESET_WIDTH = 26

type Edit = tuple[object] | None
"""The new value, if there is one. A value of None asks for the default."""


def faded(colour: int, alpha: int) -> int:
    return colour & ~0xFF | alpha


@contextmanager
def scope(is_open: bool, end: Callable[[], None]) -> Iterator[bool]:
    try:
        yield is_open
    finally:
        if is_open:
            end()


@contextmanager
def panel(name: str, corner: Sequence[float], size: Sequence[float]) -> Iterator[None]:
    gui.begin_panel(name, corner, size)
    with scope(True, gui.end_panel):
        yield


@contextmanager
def scrolled(name: str, height: float = 0) -> Iterator[None]:
    gui.begin_child(name, (0, height))
    with scope(True, gui.end_child):
        yield


@contextmanager
def named(id: object) -> Iterator[None]:
    """Keeps apart widgets that have the same label."""
    gui.push_id(str(id))
    with scope(True, gui.pop_id):
        yield


def buttons(names: Sequence[str], lit: str | None = None) -> str | None:
    """In rows that wrap. Gives the one that was pressed."""
    pressed, right = None, gui.cursor()[0] + gui.room()[0]
    for index, name in enumerate(names):
        if index and gui.item_box()[1][0] + gui.text_width(name) + 18 < right:
            gui.same_line()
        pressed = name if gui.button(name, name == lit) else pressed
    return pressed


def choose(name: str, shown: str, choices: Sequence[str]) -> str | None:
    with scope(gui.begin_combo(name, shown), gui.end_combo) as is_open:
        picked = [one for one in choices if is_open and gui.row(one or "(none)", one == shown)]
    return picked[0] if picked else None


def caption(text: str, colour: int = FAINT, hint: str = "") -> None:
    """Begins a row, whose widget comes next."""
    start = gui.cursor()[0]
    while len(text) > 4 and gui.text_width(text) > LABEL_WIDTH - 14:
        hint, text = hint or text, text.removesuffix("…")[:-1] + "…"
    gui.label(text, colour)
    if hint:
        gui.tooltip(hint)
    gui.same_line()
    gui.space((max(start + LABEL_WIDTH - 12 - gui.cursor()[0], 0), 0))
    gui.same_line()
    gui.next_width(-RESET_WIDTH)


class Form:
    """Draws rows. It holds text while that is being typed, and gives it once it is finished."""

    def __init__(self) -> None:
        self._typed = ""

    def text(self, name: str, value: str, hint: str = "") -> str | None:
        if (typed := gui.typed(name, value, hint)) is not None:
            self._typed = typed
        return self._typed if gui.item_finished() else None

    def row(self, spec: Spec, text: str, is_own: bool = False, names: Sequence[str] = ()) -> Edit:
        """One that `is_own` is brighter, and has a button that resets it. `names` are offered."""
        caption(spec.name.replace("_", " ").replace("-", " "), TEXT if is_own else FAINT, spec.hint)
        value = self._widget(spec, f"##{spec.name}", text, names)
        if is_own:
            gui.same_line()
            is_reset = gui.button(f"↺##{spec.name}", False, RESET_WIDTH - 5)
            gui.tooltip("Reset")
            if is_reset:
                return (None,)
        return None if value is None else (value,)

    def rows(
        self,
        specs: Mapping[str, Spec],
        own: Mapping[str, str],
        inherited: Mapping[str, str] | None = None,
        names: Callable[[str], Sequence[str]] = lambda field: (),
    ) -> dict[str, object]:
        """Gives what was edited, as a command takes it."""
        edits = {}
        for name, spec in specs.items():
            text = own.get(name, (inherited or {}).get(name, spec.default))
            if edit := self.row(spec, text, name in own, names(name)):
                edits[name] = edit[0]
        return edits

    def _widget(self, spec: Spec, id: str, text: str, names: Sequence[str]) -> object:
        if spec.kind == "flag":
            return gui.checkbox(id, text == "true")
        if spec.kind == "choice" or names:
            return choose(id, text, spec.choices or names)
        if spec.kind in ("colour", "rgb"):
            parts = spec.value(text)
            assert isinstance(parts, tuple)
            picked = gui.colour(id, [part / 255 for part in parts], spec.kind == "colour")
            return picked and [round(part * 255) for part in picked]
        if spec.kind == "words":
            toggled = choose(id, text, spec.choices)
            return toggled and " ".join(w for w in spec.choices if (w in text) != (w == toggled))
        if spec.kind in ("text", "id", "list"):
            typed = self.text(id, text)
            return None if typed is None else spec.value(typed)
        return _numbers(spec, id, list(_xml.numbers_in(text or "0")))


def _numbers(spec: Spec, id: str, numbers: list[float]) -> object:
    if spec.kind == "rotation":
        numbers = list(degrees_of(rotation_of(tuple(numbers))) if len(numbers) == 4 else numbers)
    elif spec.kind == "range":
        numbers = [numbers[0], numbers[-1]]
    size = max(0.5, *map(abs, numbers))
    speed = min(size / 100, (spec.most - spec.least) / 200 if spec.most < LARGEST else 0.5)
    speed = {"integer": max(speed, 0.1), "rotation": 0.5, "vector": 0.05}.get(spec.kind, speed)
    unit = f" {spec.unit}".replace("%", "%%") if spec.unit and len(numbers) < 3 else ""
    form = "%.6g" if len(numbers) > 2 else "%.4g" if size < 1e4 else "%.0f"
    ends = max(spec.least, -2e9), min(spec.most, 2e9)
    if spec.kind == "integer":
        return gui.whole(id, round(numbers[0]), speed, round(ends[0]), round(ends[1]), f"%d{unit}")
    if (edited := gui.numbers(id, numbers, speed, *ends, form + unit)) is None:
        return None
    rounded = [min(max(float(f"{number:.6g}"), spec.least), spec.most) for number in edited]
    return rounded[0] if spec.kind == "number" else rounded
