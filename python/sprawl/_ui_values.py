"""The values of widgets' properties, and their plain forms for the engine, which checks ranges."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from numbers import Integral, Real
from typing import TYPE_CHECKING, Literal, NamedTuple

from sprawl._maths import colour, finite

if TYPE_CHECKING:
    from _sprawl._ui import Placeholders, PlainPhrase, PlainValue

_SHAPES = ("dot", "ring", "square", "arrow")
_MOST_ITEMS = 100_000
_MOST_LETTERS = 10_000_000  # In all the items of a list.


class Phrase:
    """Text from the string tables, which follows the language: `Phrase("laps", count=3)`.

    The keywords fill its placeholders, and `count` also picks its plural form.
    """

    __slots__ = ("_plain",)

    def __init__(self, key: str, /, **values: object) -> None:
        self._plain: PlainPhrase = (text(key, "a key"), True, placeholders(values))

    def __repr__(self) -> str:
        key, _, values = self._plain
        return f"Phrase({key!r}{''.join(f', {name}={shown!r}' for name, shown, _ in values)})"


@dataclass(frozen=True)
class Marker:
    """A mark on a minimap, at a point of the world.

    Its size is in units. The heading, in degrees clockwise from north, turns an arrow.
    """

    position: Sequence[float]
    _: KW_ONLY
    colour: str | Sequence[int] = "accent"
    shape: Literal["dot", "ring", "square", "arrow"] = "dot"
    size: float = 12.0
    heading: float = 0.0


class Rectangle(NamedTuple):
    """A box in the window, in pixels from its top left."""

    left: float
    top: float
    width: float
    height: float


def text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    value.encode()  # Raises a `ValueError` for half a surrogate pair.
    return value


def placeholders(values: Mapping[str, object]) -> "Placeholders":
    return [
        (name, text(str(value), name), _count(value) if name == "count" else None)
        for name, value in values.items()
    ]


def _count(value: object) -> float | None:
    return real(value, "count") if isinstance(value, Real) else None


def real(value: object, name: str) -> float:
    try:
        return finite(value, name)  # type: ignore[arg-type]
    except OverflowError:
        raise ValueError(f"{name} is too large") from None


def _several(value: object, name: str) -> list[object]:
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise TypeError(f"{name} must be a sequence, not {type(value).__name__}")
    items = [item for item, _ in zip(value, range(_MOST_ITEMS + 1), strict=False)]
    if len(items) > _MOST_ITEMS:
        raise ValueError(f"{name} may hold {_MOST_ITEMS} at most")
    return items


def _phrase(value: object, name: str) -> "PlainPhrase":
    return value._plain if isinstance(value, Phrase) else (text(value, name), False, [])


def _bounded(plain: Iterable["PlainPhrase"], name: str) -> list["PlainPhrase"]:
    """Python may hold one long text many times over, of which the engine would make copies."""
    kept, letters = [], 0
    for item in plain:
        kept.append(item)
        letters += len(item[0]) + sum(len(key) + len(shown) for key, shown, _ in item[2])
        if letters > _MOST_LETTERS:
            raise ValueError(f"{name} may hold {_MOST_LETTERS} characters in all")
    return kept


def _colour(value: object, name: str) -> "PlainPhrase":
    if not isinstance(value, str):
        value = "#" + bytes(colour(value, name)).hex()  # type: ignore[arg-type]
    return _phrase(value, name)


def _from_above(value: object, name: str) -> list[float]:
    numbers = [real(part, name) for part in _several(value, f"a point of {name}")]
    if len(numbers) not in (2, 3):
        raise TypeError(f"a point of {name} must be x, y and z, or x and z")
    return [numbers[0], numbers[-1]]


def flag(value: object, name: str) -> "PlainValue":
    if not isinstance(value, bool) and type(value).__name__ != "bool":  # NumPy has its own.
        raise TypeError(f"{name} must be True or False, not {type(value).__name__}")
    return [float(bool(value))], []


def number(value: object, name: str) -> "PlainValue":
    return [real(value, name)], []


def integer(value: object, name: str) -> "PlainValue":
    if not isinstance(value, Integral):
        raise TypeError(f"{name} must be an int, not {type(value).__name__}")
    return number(value, name)


def numbers(value: object, name: str) -> "PlainValue":
    parts = [value] if isinstance(value, Real) else _several(value, name)
    return [real(part, name) for part in parts], []


def word(value: object, name: str) -> "PlainValue":
    return [], [(text(value, name), False, [])]


def length(value: object, name: str) -> "PlainValue":
    return word(value, name) if isinstance(value, str) else number(value, name)


def shade(value: object, name: str) -> "PlainValue":
    return [], [_colour(value, name)]


def phrase(value: object, name: str) -> "PlainValue":
    return [], [_phrase(value, name)]


def phrases(value: object, name: str) -> "PlainValue":
    return [], _bounded((_phrase(item, f"each of {name}") for item in _several(value, name)), name)


def point(value: object, name: str) -> "PlainValue":
    return _from_above(value, name), []


def points(value: object, name: str) -> "PlainValue":
    return [part for item in _several(value, name) for part in _from_above(item, name)], []


def markers(value: object, name: str) -> "PlainValue":
    parts: list[float] = []
    colours = []
    for item in _several(value, name):
        marker = item if isinstance(item, Marker) else Marker(_from_above(item, name))
        if marker.shape not in _SHAPES:
            raise ValueError(f"a marker's shape must be one of {_SHAPES}, not {marker.shape!r}")
        if not 0 <= (size := real(marker.size, "a marker's size")) <= 1000:
            raise ValueError(f"a marker's size must be from 0 to 1000, not {size:g}")
        parts += _from_above(marker.position, name)
        parts += (_SHAPES.index(marker.shape), size, real(marker.heading, "a marker's heading"))
        colours.append(_colour(marker.colour, "a marker's colour"))
    return parts, _bounded(colours, name)


def _read_markers(parts: list[float], colours: list[str]) -> list[Marker]:
    columns = zip(*(parts[column::5] for column in range(5)), colours, strict=True)
    return [
        Marker((x, z), colour=name, shape=_SHAPES[int(shape)], size=size, heading=heading)  # type: ignore[arg-type]
        for x, z, shape, size, heading, name in columns
    ]


@dataclass(frozen=True)
class Form[Read, Written]:
    """How a type of property is sent to the engine, and read from it."""

    write: Callable[[object, str], "PlainValue"]
    read: Callable[[list[float], list[str]], Read]


type Text = str | Phrase
type Numbers = Sequence[float]

FLAG = Form[bool, bool](flag, lambda parts, _: parts[0] != 0)
NUMBER = Form[float, float](number, lambda parts, _: parts[0])
MAYBE_NUMBER = Form[float | None, float](number, lambda parts, _: parts[0] if parts else None)
INTEGER = Form[int, int](integer, lambda parts, _: int(parts[0]))
NUMBERS = Form[tuple[float, ...], float | Numbers](numbers, lambda parts, _: tuple(parts))
LENGTH = Form[float | str, float | str](length, lambda parts, words: (words or parts)[0])
WORD = Form[str, str](word, lambda _, words: words[0] if words else "")
MAYBE_WORD = Form[str | None, str](word, lambda _, words: words[0] if words else None)
COLOUR = Form[str, str | Sequence[int]](shade, lambda _, words: words[0])
TEXT = Form[str, Text](phrase, lambda _, words: words[0])
TEXTS = Form[list[str], Iterable[Text]](phrases, lambda _, words: words)
POINT = Form[tuple[float, ...] | None, Numbers](point, lambda parts, _: tuple(parts) or None)
POINTS = Form[list[tuple[float, float]], Iterable[Numbers]](
    points, lambda parts, _: list(zip(parts[::2], parts[1::2], strict=True))
)
MARKERS = Form[list[Marker], Iterable[Marker | Numbers]](markers, _read_markers)
