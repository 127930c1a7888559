"""Plain values: those that a save or a call between the sides can carry, as JSON."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Literal, TypeAliasType, Union, get_args, get_origin

from sprawl._checks import flag, text, whole
from sprawl._combat_records import Damage, Explosion, Impact, Shot
from sprawl._entity import Entity
from sprawl._maths import Colour, Point, Rotation, Vec3, colour, finite, rotation, vector
from sprawl._players import Player
from sprawl._records import Contact, Hit, RoadPlace
from sprawl._roads import Route, Where

if TYPE_CHECKING:
    from sprawl._host import Host

DEEPEST = 32
# Saves hold these tags.
RECORDS: dict[str, Callable[..., Any]] = {
    "vector": Vec3,
    "rotation": Rotation,
    "colour": Colour,
    "place": RoadPlace,
    "hit": Hit,
    "contact": Contact,
    "damage": Damage,
    "explosion": Explosion,
    "impact": Impact,
    "shot": Shot,
}
TAGS: dict[object, str] = {tuple: "tuple"} | {kind: tag for tag, kind in RECORDS.items()}
CONVERSIONS: dict[object, Callable[[Any, str], object]] = {
    bool: flag,
    int: whole,
    float: finite,
    str: text,
    Vec3: vector,
    Rotation: rotation,
    Colour: colour,
}


def encode(host: Host, value: object, depth: int = 0) -> Any:
    """A copy that `json` can write. All but a list and a scalar is `{tag: contents}`."""
    if depth > DEEPEST:
        raise ValueError(f"a plain value may be nested {DEEPEST} deep at most")
    match value:
        case None | bool():
            return value
        case str():
            return str.__str__(value)  # Not a subclass, which a load could not bring back.
        case _ if type(value).__name__ == "bool":  # NumPy's.
            return bool(value)
        case Integral():
            if abs(int(value)) >= 2**256:
                raise ValueError("a plain whole number has up to 256 bits")
            return int(value)
        case Real():
            return finite(float(value))
        case Entity():
            return {"entity": host.id_of(value)}
        case Player():
            host.id_of(value._entity)
            return {"player": value._number}
        case Route():
            return {"route": [list(point) for point in value.points]}
        case list():
            return [encode(host, item, depth + 1) for item in value]
        case tuple() if type(value) in TAGS:
            return {TAGS[type(value)]: [encode(host, item, depth + 1) for item in value]}
        case dict():
            pairs = value.items()
            return {"dict": {text(k, "a key"): encode(host, v, depth + 1) for k, v in pairs}}
    raise TypeError(f"a {type(value).__name__} is no plain value, so it cannot be saved or sent")


def decode(host: Host, data: Any) -> Any:
    """The inverse of `encode`."""
    if isinstance(data, list):
        return [decode(host, item) for item in data]
    if not isinstance(data, dict):
        return finite(data) if isinstance(data, float) else data
    ((tag, contents),) = data.items()
    match tag:
        case "entity":
            return Entity(host, whole(contents, "an id") % 2**64)
        case "player":
            return host.players._numbered(whole(contents, "a player") % 2**32)
        case "route":
            return Route(contents)
        case "tuple":
            return tuple(decode(host, item) for item in contents)
        case "dict":
            return {key: decode(host, item) for key, item in contents.items()}
    return RECORDS[tag](*(decode(host, item) for item in contents))


def is_immutable(annotation: Any) -> bool:
    """Whether it stands for plain values that cannot be changed in place."""
    origin = get_origin(annotation)
    if origin in (tuple, Union, UnionType):
        return all(part is ... or is_immutable(part) for part in get_args(annotation))
    others = (NoneType, Entity, Player, RoadPlace, Route)
    return origin is Literal or annotation in CONVERSIONS or annotation in others


def fit(value: Any, annotation: Any, name: str) -> Any:
    """`value` as the annotated type. Raises if it is none."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if annotation is Point:
        return vector(value, name)
    if annotation is Where and isinstance(value, RoadPlace):
        return value
    if isinstance(annotation, TypeAliasType):
        return fit(value, annotation.__value__, name)
    if annotation in (Any, inspect.Parameter.empty):
        return value
    if annotation in CONVERSIONS:
        return CONVERSIONS[annotation](value, name)
    if origin in (Union, UnionType):
        refusals: list[ValueError] = []
        for part in parts:
            try:
                return fit(value, part, name)
            except TypeError:
                continue
            except ValueError as refusal:
                refusals.append(refusal)
        if refusals:
            raise refusals[0]
    elif origin is Literal:
        if value not in parts:
            raise ValueError(f"{name} must be one of {parts}, not {value!r}")
        return value
    elif origin in (list, tuple, Sequence) and isinstance(value, list | tuple):
        repeats = origin is not tuple or parts[1:] == (...,)
        kinds = parts[:1] * len(value) if repeats else parts
        if len(kinds) == len(value):
            items = (fit(item, kind, name) for item, kind in zip(value, kinds, strict=True))
            return list(items) if origin is list else tuple(items)
    elif origin is dict and isinstance(value, dict):
        return {key: fit(item, parts[1], name) for key, item in value.items()}
    elif origin is None and isinstance(value, annotation or NoneType):
        return value
    wanted = annotation.__name__ if isinstance(annotation, type) else annotation
    raise TypeError(f"{name} must be {wanted}, not {type(value).__name__}")
