"""What an attribute may hold. Inspectors are made from these, and commands check by them."""

import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

from sprawl._checks import flag, nearest, text, whole
from sprawl._maths import Rotation, colour, finite
from sprawl.edit import _xml
from sprawl.edit._poses import degrees_of

LARGEST = sys.float_info.max
COUNTS = {"number": (1,), "vector": (3,), "rotation": (3, 4), "range": (1, 2), "list": range(257)}
UNFIT_FOR_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Spec:
    """`kind` is a field's type in XML; or "range", "rgb" for `r,g,b`, or "words" of `choices`."""

    name: str
    kind: str
    default: str = ""
    least: float = -LARGEST
    most: float = LARGEST
    unit: str = ""
    choices: tuple[str, ...] = ()
    hint: str = ""

    def text(self, value: Any) -> str:
        """As a file has it. Raises `TypeError` or `ValueError`."""
        match self.kind:
            case "flag":
                return "true" if flag(value, self.name) else "false"
            case "integer":
                return str(int(self._within(whole(value, self.name))))
            case "id":
                if not 0 <= (number := whole(value, self.name)) < 2**64:
                    raise ValueError(f"{self.name} must be from 0 to 2**64 - 1, not {value}")
                return str(number)
            case "colour" | "rgb":
                return self._colour(value)
            case kind if kind in COUNTS:
                return self._numbers(value)
        return self._words(checked_text(value, self.name))

    def value(self, written: str) -> object:
        """The reverse of `text`."""
        match self.kind:
            case "flag":
                return written == "true"
            case "integer" | "id":
                return int(written) if written.isdecimal() else int(float(written or 0))
            case "colour":
                return colour(written or "#ffffff")
            case "rgb":
                return colour([round(number) for number in _xml.numbers_in(written)])
            case "number":
                return float(written or 0)
            case kind if kind in COUNTS:
                return _xml.numbers_in(written)
        return written

    def _within(self, number: float) -> float:
        if not max(self.least, -3e38) <= number <= min(self.most, 3e38):
            ends = [f"from {self.least:g}"] * (self.least > -LARGEST)
            ends += [f"up to {self.most:g}"] * (self.most < LARGEST)
            raise ValueError(f"{self.name} must be {' '.join(ends) or 'smaller'}, not {number}")
        return number

    def _colour(self, value: object) -> str:
        if not isinstance(value, str | Sequence):
            raise TypeError(f"{self.name} must be a colour, not {type(value).__name__}")
        parts = colour(value, self.name)
        if self.kind == "rgb":
            return ",".join(map(str, parts[:3]))
        return "#" + bytes(parts[: 3 if parts[3] == 255 else 4]).hex()

    def _numbers(self, value: Any) -> str:
        if isinstance(value, Rotation) and self.kind == "rotation":
            value = degrees_of(value)
        given = value if isinstance(value, list | tuple) else [value]
        numbers = [self._within(finite(number, self.name)) for number in given]
        if len(numbers) not in COUNTS[self.kind]:
            raise ValueError(f"{self.name} is a {self.kind}, which {len(numbers)} numbers are not")
        if self.kind == "range":
            numbers = sorted(set(numbers))
        return ",".join(f"{number:.7g}" for number in numbers)

    def _words(self, given: str) -> str:
        for word in {"choice": [given], "words": given.split()}.get(self.kind, []):
            if word not in self.choices:
                raise ValueError(f"{self.name} is one of {', '.join(self.choices)}, not '{word}'")
        return given


def checked_text(value: Any, name: str) -> str:
    given = text(value, name)
    if UNFIT_FOR_XML.search(given) or len(given.encode()) > 4096:
        raise ValueError(f"{name} must be printable, and no longer than 4,096 bytes")
    return given


def by_name(*specs: Spec) -> dict[str, Spec]:
    return {spec.name: spec for spec in specs}


def texts_of(
    specs: Mapping[str, Spec], values: Mapping[str, object], owner: str
) -> dict[str, str | None]:
    """Checks them all. An underscore stands for a hyphen, and None for the default."""
    texts: dict[str, str | None] = {}
    for name, value in values.items():
        spec = specs.get(name) or specs.get(name.replace("_", "-")) or specs.get(name.rstrip("_"))
        if spec is None:
            raise ValueError(f"{owner} has no field '{name}'{nearest(name, specs)}")
        texts[spec.name] = None if value is None else spec.text(value)
    return texts


def assign_all(element: Element, texts: Mapping[str, str | None]) -> None:
    for name, written in texts.items():
        _xml.assign(element, name, written)
