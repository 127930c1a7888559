"""Passes triggers, collisions and events on to the scripts that wait for them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from sprawl import _characters
from sprawl._entity import Entity
from sprawl._maths import trusted
from sprawl._records import SURFACES, Contact

if TYPE_CHECKING:
    from sprawl._host import Host


def deliver(host: Host) -> None:
    """What the engine has to tell of this tick."""
    native = host.native
    contacts = native.take_contacts()  # Before a script can move the origin.
    befallen = _characters.take_events(host)
    for trigger, other, entered in native.take_triggers():
        _tell(host, trigger, "on_enter" if entered else "on_leave", Entity(host, other), entered)
    for first, second, surface, position, normal, speed in contacts:
        at, way = trusted(position), trusted(normal)
        contact = Contact(host.entity(second), SURFACES[surface], at, way, speed)
        _tell(host, first, "on_contact", contact)
        if second:
            _tell(
                host, second, "on_contact", Contact(host.entity(first), "object", at, -way, speed)
            )
    for name, arguments in befallen:
        announce(host, name, arguments)

    for event, arguments in host.combat.take_news():
        announce(host, event, arguments)
    for name, within in native.take_events():
        announce(host, name, {}, within)


def announce(host: Host, event: str, arguments: Mapping[str, object], within: int = 0) -> None:
    """To the behaviours at or under `within`, or else to all, and to tasks."""
    for behaviour in host.cast.hearers(event) if event else ():
        if not within or within in host.native.lineage(behaviour._id):
            for method in behaviour._listeners[event]:
                host.cast.call(behaviour, method, **arguments)
    if not within:
        host.signals.fire(("event", event), dict(arguments))


def _tell(host: Host, id: int, handler: str, news: Entity | Contact, entered: bool = False) -> None:
    """Whoever hears of an entry is sure to find the body still there."""
    lineage = host.native.lineage(id)
    for behaviour in host.cast.of(lineage):
        if handler in behaviour._handlers and (not entered or _is_there(news)):
            host.cast.call(behaviour, handler, news)
    for above in lineage if entered else ():
        if _is_there(news):
            host.signals.fire(("entered", above), news)


def _is_there(news: Entity | Contact) -> bool:
    return isinstance(news, Entity) and news.alive
