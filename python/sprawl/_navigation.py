"""Orders to people and vehicles, and what they see. `Entity` is their public face."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from _sprawl import Error

from sprawl._checks import flag
from sprawl._maths import finite, trusted
from sprawl._roads import Route, Where, located
from sprawl._waits import Resume, Undo, Wait

if TYPE_CHECKING:
    from sprawl._component import Component
    from sprawl._entity import Entity
    from sprawl._players import Player

type Target = Where | Entity | Player
"""A point, a place on a road, an entity, or a player in whatever body."""

JOURNEY = "sprawl.journey"
CHARACTER = "sprawl.character"
SEAT = "sprawl.seat"
FARTHEST = 50_000.0


def move_to(person: Entity, target: Target, speed: float | None, within: float) -> Wait[bool]:
    if not person.has(CHARACTER):
        advice = "use drive_to" if person.has("vehicle") else "it has no character"
        raise Error(f"{person!r} cannot walk: {advice}")
    if _seat_of(person) is not None:
        raise Error(f"{person!r} is seated: have it leave first, or use drive_to")
    return _order(person, target, speed, within)


def drive_to(
    entity: Entity, target: Target, speed: float | None, within: float, roads: bool
) -> Wait[bool]:
    vehicle = _mover(entity)
    if not vehicle.has("vehicle"):
        raise Error(f"{entity!r} is on foot: have it enter a vehicle first, or use move_to")
    return _order(vehicle, target, speed, within, roads=flag(roads, "roads"))


def chase(
    entity: Entity,
    target: Entity | Player,
    speed: float | None,
    within: float | None,
    roads: bool,
    ram: bool,
) -> Wait[bool]:
    if "to" in _goal(entity, target):
        raise TypeError(
            "only an entity or a player can be chased; for a point, use move_to or drive_to"
        )
    how = {"chase": True, "roads": flag(roads, "roads"), "ram": flag(ram, "ram")}
    return _order(_mover(entity), target, speed, within, **how)


def halt(entity: Entity) -> None:
    for mover in (entity, _driven_by(entity)):
        if mover is not None and mover.has(JOURNEY):
            mover[JOURNEY].state = "stopped"


def way_ahead(entity: Entity) -> Route | None:
    points = entity._host.native.way_ahead((_driven_by(entity) or entity).id)
    return Route(map(trusted, points)) if points else None


def can_see(watcher: Entity, target: Target) -> bool:
    native, goal = watcher._host.native, _goal(watcher, target)
    if "player" in goal:
        player = cast("Player", target)
        goal = _goal(watcher, player.body or player.position)
    if "to" in goal:
        return native.sees_point(watcher.id, goal["to"])
    native.require(watcher.id)
    return native.alive(goal["target"]) and native.sees_entity(watcher.id, goal["target"])


def _seat_of(person: Entity) -> Entity | None:
    seat = person.parent
    return seat if seat is not None and seat.has(SEAT) else None


def _driven_by(person: Entity) -> Entity | None:
    above = _seat_of(person)
    if above is None or not above[SEAT].driver:
        return None
    while above is not None and not above.has("vehicle"):
        above = above.parent
    return above


def _mover(entity: Entity) -> Entity:
    """What takes the orders that are given to it."""
    if vehicle := _driven_by(entity):
        return vehicle
    if _seat_of(entity) is not None:
        raise Error(f"{entity!r} is only a passenger")
    if not entity.has("vehicle") and not entity.has(CHARACTER):
        raise Error(f"{entity!r} is neither a vehicle nor a person")
    return entity


def _goal(entity: Entity, target: Target) -> dict[str, Any]:
    """The field of a journey that names the target."""
    from sprawl._entity import Entity
    from sprawl._players import Player

    if isinstance(target, Player):
        entity._host.id_of(target._here()._entity)
        return {"player": target._number}
    if isinstance(target, Entity):
        return {"target": entity._host.id_of(target)}
    point = located(target)[0]
    if max(map(abs, point)) > FARTHEST:
        raise ValueError(f"{point} is more than {FARTHEST:.0f} m from the world's centre")
    return {"to": point}


def _order(
    mover: Entity, target: Target, speed: float | None, within: float | None, **how: bool
) -> Wait[bool]:
    fields = _goal(mover, target) | how
    if fields.get("target") == mover.id:
        raise ValueError("an entity cannot go to itself")
    for name, value in (("speed", speed), ("within", within)):
        if value is not None:
            if finite(value, name) <= 0:
                raise ValueError(f"{name} must be more than 0, not {value}")
            fields[name] = value
    fields["as_player"] = mover.id in mover._host.players._owners
    old = mover.get(JOURNEY)
    if old is not None and _repeats(old, fields):
        serial = old.serial
    else:
        serial = 0 if old is None else (old.serial + 1) % 2**31
        mover.add(JOURNEY, serial=serial, **fields)
        mover._host.native.keep(mover.id)  # One of the population is saved from now on.
    return _outcome(mover, serial)


def _repeats(old: Component, fields: dict[str, Any]) -> bool:
    """Whether it is the same chase, and still on. Ordering that again changes nothing."""
    whole = {"target": 0, "player": -1, "speed": 0, "within": 0} | fields
    return (
        "chase" in fields
        and old.state != "stopped"
        and all(old[name] == value for name, value in whole.items())
    )


def _outcome(mover: Entity, serial: int) -> Wait[bool]:
    native = mover._host.native

    def state() -> str:
        if not native.alive(mover.id):
            return "moving" if native.sleeps(mover.id) else "stopped"
        journey = mover.get(JOURNEY)
        if journey is None or journey.serial != serial:
            return "stopped"
        now: str = journey.state
        return "moving" if now == "unreachable" and journey.chase else now

    def arm(resume: Resume[bool]) -> Undo:
        signals = mover._host.signals
        return signals.poll(lambda: state() != "moving", lambda: resume(state() == "arrived"))

    return Wait(arm)
