"""One widget of an interface: its properties, its handlers and its children."""

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import _sprawl

from sprawl import _ui_values as forms
from sprawl._ui_values import Form, Rectangle

if TYPE_CHECKING:
    from _sprawl._ui import PlainValue

    from sprawl.ui import Interface

_CHANGED = {
    "toggle": "checked",
    "slider": "value",
    "choice": "selected",
    "list": "selected",
    "field": "text",
}


class _Property[Read, Written]:
    def __init__(self, form: Form[Read, Written]) -> None:
        self.form = form

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, widget: "Widget", owner: type | None = None) -> Read:
        if widget is None:
            return self
        return self.form.read(*widget._native.get(widget._id, self.name))

    def __set__(self, widget: "Widget", value: Written | None) -> None:
        widget._native.set(widget._id, [(self.name, self.plain(value))])

    def plain(self, value: object) -> "PlainValue | None":
        return None if value is None else self.form.write(value, self.name)


class _Handler[Function]:
    def __init__(self, kinds: str) -> None:
        self.kinds = kinds.split()

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, widget: "Widget", owner: type | None = None) -> Function | None:
        if widget is None:
            return self
        self.check(widget, None)
        function: Function | None = widget._handlers.get(self.name)
        return function

    def __set__(self, widget: "Widget", function: Function | None) -> None:
        self.check(widget, function)
        widget._handlers[self.name] = function
        if self.name == "on_key":
            widget._native.want_keys(widget._id, function is not None)

    def check(self, widget: "Widget", function: object) -> None:
        if widget.kind not in self.kinds:
            kinds = ", ".join(self.kinds)
            raise AttributeError(f"a {widget.kind} has no {self.name}; it is for: {kinds}")
        if function is not None and not callable(function):
            raise TypeError(f"{self.name} must be a function, not {type(function).__name__}")
        if inspect.iscoroutinefunction(function):
            raise TypeError(f"{self.name} cannot be async")


class Widget:
    """A panel, text, button or the like, made by `Interface.load`, `Interface.screen` or `add`.

    Each kind has only some of these properties, and the others raise `AttributeError`. Setting one
    to `None` leaves it to the layout and the theme again. Sizes are in units, of which a window is
    at least 960 by 720. A colour is `"#rrggbb"`, `"#rrggbbaa"`, a `Colour` or the name of one in
    the theme.
    """

    __slots__ = ("__weakref__", "_handlers", "_id", "_native", "_ui")

    name = _Property(forms.WORD)
    """Finds it, as `screen["name"]`."""
    style = _Property(forms.WORD)
    """Names of the theme's styles, with spaces between."""
    visible = _Property(forms.FLAG)
    """If not, it takes no room, and hides what is inside."""
    enabled = _Property(forms.FLAG)
    """If not, it and what is inside are dim and take no input."""
    opacity = _Property(forms.NUMBER)
    """From 0 to 1. It also applies to what is inside."""
    width = _Property(forms.LENGTH)
    """Units, a share of the parent such as "50%", or "auto"."""
    height = _Property(forms.LENGTH)
    """As `width`."""
    grow = _Property(forms.NUMBER)
    """Its share of the room that is left in its row or column."""
    anchor = _Property(forms.MAYBE_WORD)
    """Pins it to its parent: "top_left", "centre", "fill"..."""
    offset = _Property(forms.NUMBERS)
    """Moves it right and down, and leaves the others in place."""
    margin = _Property(forms.NUMBERS)
    """Room outside: one number, two, or left, top, right, bottom."""
    padding = _Property(forms.NUMBERS)
    """Room inside, as `margin`."""
    colour = _Property(forms.COLOUR)
    """Of text. It also tints an image, and a minimap's player."""
    accent = _Property(forms.COLOUR)
    """Of the focus, the filled part of a gauge, and a route."""
    background = _Property(forms.COLOUR)
    """Fills its box."""
    border = _Property(forms.COLOUR)
    """Of a thin line round its box."""
    radius = _Property(forms.NUMBER)
    """Rounds its corners."""
    shadow = _Property(forms.FLAG)
    """Whether its background, or else its text, casts one."""
    size = _Property(forms.NUMBER)
    """Of text: units to the em."""
    font = _Property(forms.WORD)
    """"regular", "bold" or "monospaced"."""
    gap = _Property(forms.NUMBER)
    """Between its children."""
    align = _Property(forms.WORD)
    """Children across it, or text: "start", "centre", "end", "stretch"."""
    justify = _Property(forms.WORD)
    """Children along it: "start", "centre" or "end"."""
    modal = _Property(forms.FLAG)
    """Whether a screen takes all input while it is visible."""
    layer = _Property(forms.INTEGER)
    """Screens are stacked by this, then in order of making."""
    text = _Property(forms.TEXT)
    """A `str` or a `Phrase`. Reading it gives what is shown."""
    hint = _Property(forms.TEXT)
    """What an empty field shows."""
    limit = _Property(forms.INTEGER)
    """The most characters that a player may type in a field."""
    value = _Property(forms.NUMBER)
    """Of a slider or a gauge. It is kept from `min` to `max`."""
    min = _Property(forms.NUMBER)
    """The least `value`."""
    max = _Property(forms.NUMBER)
    """The greatest `value`."""
    step = _Property(forms.NUMBER)
    """Between a slider's values. Zero is smooth."""
    checked = _Property(forms.FLAG)
    """Whether a toggle is on."""
    items = _Property(forms.TEXTS)
    """Of a choice or a list: each a `str` or a `Phrase`."""
    selected = _Property(forms.INTEGER)
    """An index into `items`, or -1 for none."""
    scroll = _Property(forms.NUMBER)
    """Units from the top. A large number goes to the end."""
    source = _Property(forms.WORD)
    """An image's PNG or JPEG file, in the game's folder."""
    columns = _Property(forms.INTEGER)
    """Of a sprite sheet."""
    rows = _Property(forms.INTEGER)
    """Of a sprite sheet."""
    frames = _Property(forms.INTEGER)
    """How many of a sheet's cells are in use. Zero for all."""
    frame = _Property(forms.INTEGER)
    """The cell that shows. Setting it plays on from there."""
    rate = _Property(forms.NUMBER)
    """Cells a second."""
    loop = _Property(forms.FLAG)
    """Whether a sprite starts again after its last cell."""
    centre = _Property(forms.POINT)
    """A minimap's middle in the world. `None` follows the player."""
    heading = _Property(forms.MAYBE_NUMBER)
    """What is up, in degrees clockwise from north. `None` follows the player."""
    range = _Property(forms.NUMBER)
    """Metres from a minimap's middle to its edge."""
    route = _Property(forms.POINTS)
    """Points of the world, which a minimap joins with a line."""
    markers = _Property(forms.MARKERS)
    """Points or `Marker`s. Far ones stay on the minimap's edge."""

    on_click = _Handler[Callable[[], object]]("button")
    """Runs when a button is pressed."""
    on_change = _Handler[Callable[[Any], object]](" ".join(_CHANGED))
    """Gets `checked`, `value`, `selected` or `text` as the player changes it."""
    on_submit = _Handler[Callable[[Any], object]]("field list")
    """Gets a field's `text` or a list's `selected`, on Enter or a second click."""
    on_key = _Handler[Callable[[str], object]]("field")
    """Gets "up", "down" and "tab" in a field, which then do not move the focus."""
    on_cancel = _Handler[Callable[[], object]]("screen")
    """Runs on Escape or the gamepad's east button, if the screen has the keys."""

    def __init__(self, ui: "Interface", native: _sprawl.Interface, number: int) -> None:
        self._ui = ui
        self._native = native
        self._id = number
        self._handlers: dict[str, Any] = {}

    if not TYPE_CHECKING:  # Or else a checker would let any name be set.

        def __setattr__(self, name: str, value: object) -> None:
            if name in vars(Widget):
                object.__setattr__(self, name, value)
            else:
                self.set(**{name: value})  # Raises, with the nearest name.

    def __repr__(self) -> str:
        if not self.alive:
            return "<removed widget>"
        return f"<{self.kind} {self.name!r}>" if self.name else f"<{self.kind}>"

    def __getitem__(self, name: str) -> "Widget":
        """The first widget of that name in this one. Raises `KeyError` if there is none."""
        return self._ui._widget(self._native.find(self._id, forms.text(name, "a name")))

    def __contains__(self, name: str) -> bool:
        """Whether a widget in this one has that name."""
        try:
            self[name]
        except KeyError:
            return False
        return True

    @property
    def kind(self) -> str:
        """Such as "button"."""
        return self._native.kind(self._id)

    @property
    def alive(self) -> bool:
        """False once it is removed. Any other use of it then raises `sprawl.Error`."""
        return self._native.alive(self._id)

    @property
    def parent(self) -> "Widget | None":
        """`None` for a screen."""
        parent = self._native.parent(self._id)
        return self._ui._widget(parent) if parent else None

    @property
    def children(self) -> "list[Widget]":
        """A new list of what it holds, in order."""
        return [self._ui._widget(child) for child in self._native.children(self._id)]

    @property
    def rectangle(self) -> Rectangle:
        """Where it lies in the window. All zeros while it is hidden."""
        return Rectangle(*self._native.rectangle(self._id))

    def add(self, kind: str, /, **properties: object) -> "Widget":
        """Makes a last child, with these properties and handlers."""
        return self._ui._add(self._id, forms.text(kind, "kind"), properties)

    def set(self, **properties: object) -> None:
        """Changes several properties and handlers. If any is refused, none changes."""
        settings: list[tuple[str, PlainValue | None]] = []
        handlers: list[tuple[_Handler[Any], object]] = []
        for name, value in properties.items():
            member = vars(Widget).get(name)
            if isinstance(member, _Handler):
                member.check(self, value)
                handlers.append((member, value))
            else:  # The engine refuses a wrong name, and suggests another.
                plain = member.plain(value) if isinstance(member, _Property) else None
                settings.append((forms.text(name, "a name"), plain))
        self._native.set(self._id, settings)
        for handler, function in handlers:
            handler.__set__(self, function)

    def fill(self, **values: object) -> None:
        """Fills placeholders such as `{count}` in its texts, until its `text` is next set."""
        self._native.fill(self._id, forms.placeholders(values))

    def remove(self) -> None:
        """Removes it and all that it holds."""
        self._native.remove(self._id)
        self._ui._forget_removed()

    def clear(self) -> None:
        """Removes its children."""
        for child in self._native.children(self._id):
            self._native.remove(child)
        self._ui._forget_removed()

    def focus(self) -> None:
        """Makes it the one that keys act on: any control of a modal screen, or any field."""
        self._native.focus(self._id)

    def click(self) -> None:
        """For tests: scrolls to it and clicks its middle.

        Raises `sprawl.Error` if it is hidden, disabled or covered.
        """
        self._ui.click(*self._native.aim_at(self._id))

    def _arguments(self, event: str, key: str) -> tuple[object, ...]:
        if event in ("change", "submit"):
            return (getattr(self, _CHANGED[self.kind]),)
        return (key,) if event == "key" else ()
