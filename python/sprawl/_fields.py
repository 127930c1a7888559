"""The fields of components, and how their values pass to the engine and back."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, cast, get_args, get_origin

from sprawl._checks import flag, text, whole
from sprawl._entity import Entity
from sprawl._maths import Colour, Rotation, Vec3, colour, finite, rotation, trusted, vector
from sprawl._plain import decode, encode, fit, is_immutable
from sprawl._players import Player

if TYPE_CHECKING:
    from _sprawl import FieldTuple, Raw

    from sprawl._host import Host

type Visibility = Literal["everyone", "owner", "server"]

LARGEST = sys.float_info.max
TYPES: dict[object, str] = {
    bool: "flag",
    int: "integer",
    float: "number",
    str: "text",
    Vec3: "vector",
    Rotation: "rotation",
    Colour: "colour",
    tuple[float, ...]: "list",
    Entity | None: "entity",
    Player | None: "player",
}
STORED_AS = {"entity": "id", "player": "id", "json": "text"}
READERS: dict[str, Callable[[Any], object]] = {
    "flag": bool,
    "integer": int,
    "vector": trusted,
    "rotation": lambda raw: Rotation(*raw),
    "colour": lambda raw: Colour(*raw),
    "id": int,
}
WRITERS: dict[str, Callable[[Any, str], Raw]] = {
    "flag": lambda value, name: float(flag(value, name)),
    "integer": lambda value, name: float(whole(value, name)),
    "number": finite,
    "vector": vector,
    "rotation": rotation,
    "colour": colour,
    "list": lambda value, name: fit(value, tuple[float, ...], name),
    "text": text,
    "choice": text,
    "id": lambda value, name: str(value.id if isinstance(value, Entity) else whole(value, name)),
}


@dataclass(frozen=True, slots=True)
class Field:
    """One field of a schema. Its `kind` is an XML type, "player", "mesh" or "json"."""

    name: str
    kind: str
    default: Any = None
    least: float = -LARGEST
    most: float = LARGEST
    unit: str = ""
    choices: tuple[str, ...] = ()
    annotation: Any = None
    visible: str = "everyone"
    persistent: bool = False

    def admits(self, value: object) -> bool:
        """Whether its numbers are in range."""
        numbers = value if isinstance(value, tuple) else [value]
        real = (one for one in numbers if isinstance(one, int | float) and type(one) is not bool)
        return all(self.least <= one <= self.most for one in real)

    def load(self, host: Host, raw: Any) -> Any:
        """The Python value of what the engine holds."""
        if self.kind == "number":
            return raw
        if reader := READERS.get(self.kind):
            return reader(raw)
        if self.kind == "entity":
            return None if raw == "0" else Entity(host, int(raw))
        if self.kind == "player":
            return host.players._owners.get(int(raw))
        if self.kind == "json":
            return fit(decode(host, json.loads(raw)), self.annotation, self.name)
        return raw

    def store(self, host: Host, value: Any) -> Raw:
        """What the engine is to hold. It checks the range itself."""
        if writer := WRITERS.get(self.kind):
            return writer(value, self.name)
        if self.kind == "mesh":
            return host.cast.require_mesh(text(value, self.name))
        if self.kind == "json":
            plain = encode(host, fit(value, self.annotation, self.name))
            return json.dumps(plain, separators=(",", ":"))
        if self.kind == "player" and value is not None:
            value = fit(value, Player, self.name)._entity
        return "0" if value is None else str(host.id_of(value))

    def declaration(self) -> FieldTuple:
        """For the engine. A default refers to no entity, so it needs no simulation."""
        default = self.store(cast("Host", None), self.default)
        kind = STORED_AS.get(self.kind, self.kind)
        return (
            self.name,
            kind,
            default,
            self.least,
            self.most,
            self.unit,
            list(self.choices),
            self.visible,
        )


def field[T](
    default: T,
    *,
    min: float | None = None,
    max: float | None = None,
    unit: str = "",
    visible: Visibility = "everyone",
    persistent: bool = False,
) -> T:
    """The default of a behaviour's field, with a range and a unit.

    On a server, only the clients to whom it is `visible` are sent it. If it is `persistent` and the
    behaviour is a player's, the player's account keeps it.
    """
    least = -LARGEST if min is None else finite(min, "min")
    most = LARGEST if max is None else finite(max, "max")
    rules = Field("", "", default, least, most, text(unit, "unit"))
    audience = fit(visible, Visibility, "visible")
    return cast("T", replace(rules, visible=audience, persistent=flag(persistent, "persistent")))


def annotated_field(name: str, annotation: Any, given: object) -> Field:
    """The field that `name: annotation = given` declares."""
    choices = get_args(annotation) if get_origin(annotation) is Literal else ()
    if choices and all(isinstance(choice, str) for choice in choices):
        kind = "choice"
    elif annotation in TYPES or is_immutable(annotation):
        kind, choices = TYPES.get(annotation, "json"), ()
    else:
        raise TypeError(
            f"a field cannot be a {annotation}: use a tuple of plain values, "
            f"or call it _{name} to keep it out of saves"
        )
    if annotation in (Entity, Player):
        raise TypeError(f"it may refer to nothing, so make it {annotation.__name__} | None")
    rules = given if isinstance(given, Field) else Field("", "", given)
    if rules.persistent and kind == "player":
        raise TypeError("it cannot be persistent, since a Player lasts for one visit")
    default = fit(rules.default, annotation, "its default")
    return replace(
        rules, name=name, kind=kind, default=default, choices=choices, annotation=annotation
    )
