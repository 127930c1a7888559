"""Passes on what has befallen people, and puts players behind the wheel."""

from __future__ import annotations

from typing import TYPE_CHECKING

from _sprawl import Error

from sprawl._entity import Entity
from sprawl._maths import Rotation, Vec3

if TYPE_CHECKING:
    from sprawl._host import Host
    from sprawl._players import Player

_ARGUMENTS = {
    "alighted": ("person", "vehicle"),
    "boarded": ("person", "vehicle"),
    "locked_out": ("person", "vehicle"),
    "run_over": ("person", "vehicle", "speed"),
    "hard_landing": ("person", "speed"),
}


def take_events(host: Host) -> list[tuple[str, dict[str, object]]]:
    """Those of this tick, with their arguments."""
    events: list[tuple[str, dict[str, object]]] = []
    if news := host.native.take_people_news():
        host.players._follow_bodies()
    for name, person, vehicle, speed in news:
        known = {"person": host.entity(person), "vehicle": host.entity(vehicle), "speed": speed}
        arguments: dict[str, object] = {key: known[key] for key in _ARGUMENTS[name]}
        if None not in arguments.values():  # One of them has been destroyed since.
            events.append((name, arguments))
    return events


def check_driver(host: Host, prefab: str) -> None:
    """Tries it first, so that a wrong name costs the player nothing."""
    trial = host.native.spawn(prefab, Vec3(), Rotation(), 0)
    is_person = host.native.has(trial, "sprawl.character")
    host.native.destroy(trial)
    if not is_person:
        raise Error(f"prefab '{prefab}' cannot be a driver: it has no 'character'")


def seat_driver(player: Player, prefab: str) -> None:
    """Puts a new person in the vehicle that is the player's body."""
    vehicle = Entity(player._host, player._host.native.body(player._number))
    if not vehicle.has("vehicle"):
        raise Error("only a vehicle takes a driver")
    if old := vehicle.driver:
        old.destroy()
    _take_wheel(player, player.sim.spawn(prefab, at=vehicle.position), vehicle)


def put_in_a_vehicle(player: Player) -> None:
    """For the autopilot: one who is on foot gets into a new vehicle, where `respawn` puts that."""
    host, person = player._host, player.body
    if person is None or not person.has("sprawl.character"):
        return
    person.leave()
    host.native.set_body(player._number, 0)
    try:
        start = host.start or (person.position if host.now > 0 else None)
        host.native.respawn(player._number, host.vehicle, start, None)
    except Error:
        host.native.set_body(player._number, person.id)
        raise
    _take_wheel(player, person, Entity(host, host.native.body(player._number)))
    host.settle()


def _take_wheel(player: Player, person: Entity, vehicle: Entity) -> None:
    native = player._host.native
    native.set_body(player._number, person.id)
    entered = native.enter(person.id, vehicle.id, False)
    player._host.players._follow_body(player, person.id if entered else vehicle.id)
    if not entered:
        raise Error(f"{vehicle!r} is locked, or has no driver's seat")
