"""Damage, weapons and explosions: the work behind those methods of `Entity` and `Simulation`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from _sprawl import Error

from sprawl._checks import nearest, text
from sprawl._combat_records import CAUSES, OUTCOMES, Cause, Damage, Explosion, Impact, Shot
from sprawl._entity import Entity
from sprawl._maths import Point, Vec3, finite, trusted, vector
from sprawl._players import Player
from sprawl._waits import Resume, Undo, Wait

if TYPE_CHECKING:
    from sprawl._host import Host

HEALTH = "sprawl.health"


def _target(at: Point | None) -> Vec3 | None:
    return None if at is None else vector(at, "at")


class Combat:
    """One for each `Simulation`."""

    def __init__(self, host: Host) -> None:
        self.host = host

    def _credit(self, owner: Entity | Player | None) -> int:
        if isinstance(owner, Player):
            owner = owner._entity
        return 0 if owner is None else self.host.id_of(owner)

    def explode(
        self, at: Point, radius: float, damage: float, push: float, by: Entity | Player | None
    ) -> None:
        sizes = finite(radius, "radius"), finite(damage, "damage"), finite(push, "push")
        self.host.native.explode(vector(at, "at"), *sizes, self._credit(by))

    def damage(
        self, entity: Entity, points: float, cause: Cause, by: Entity | Player | None
    ) -> float:
        if text(cause, "cause") not in CAUSES:
            raise ValueError(f"there is no cause '{cause}'{nearest(cause, CAUSES)}")
        how = finite(points, "points"), CAUSES.index(cause), self._credit(by)
        lost = self.host.native.damage(entity.id, *how)
        self.host.settle()
        return lost

    def detonate(self, entity: Entity, delay: float, by: Entity | Player | None) -> None:
        self.host.native.detonate(entity.id, self._credit(by), finite(delay, "delay"))

    def fire(self, entity: Entity, at: Point | None) -> Entity | None:
        made = self.host.entity(self.host.native.fire(entity.id, _target(at)))
        self.host.settle()
        return made

    def throw(self, entity: Entity, thing: str | Entity, at: Point | None) -> Entity:
        prefab, id = (
            ("", self.host.id_of(thing)) if isinstance(thing, Entity) else (text(thing, "thing"), 0)
        )
        thrown = Entity(self.host, self.host.native.throw(entity.id, prefab, id, _target(at)))
        self.host.settle()
        return thrown

    def wreck_of(self, entity: Entity) -> Wait[Entity | None]:
        native = self.host.native
        if entity.alive and not entity.has(HEALTH):
            raise Error(f"{entity!r} has no health, so it cannot be wrecked")

        def arm(resume: Resume[Any]) -> Undo:
            if entity.alive and entity.has(HEALTH) and entity[HEALTH].state == "wrecked":
                resume(entity[HEALTH].last_attacker)
                return lambda: None
            if not entity.alive and not native.sleeps(entity.id):
                resume(None)
                return lambda: None
            signals = self.host.signals
            undos = [signals.listen(("wrecked", entity.id), resume)]

            def gone(_: object) -> None:  # The news of its wreck may still come, in this tick.
                undos.append(signals.at(self.host.now, lambda: resume(None)))

            undos.append(entity.destroyed()._arm(gone))
            return lambda: [undo() for undo in undos]

        return Wait(arm)

    def take_news(self) -> Iterator[tuple[str, dict[str, object]]]:
        """This tick's events, each with its arguments."""
        some = self.host.entity
        for event, *fields in self.host.native.take_combat():
            if event == "fired":
                id, name, source, owner, at, velocity = fields
                things = Entity(self.host, id), name, Entity(self.host, source), some(owner)
                yield event, {"shot": Shot(*things, trusted(at), trusted(velocity))}
            elif event == "impact":
                id, name, outcome, target, owner, at, normal = fields
                parties = Entity(self.host, id), name, OUTCOMES[outcome], some(target), some(owner)
                yield event, {"impact": Impact(*parties, trusted(at), trusted(normal))}
            elif event == "explosion":
                at, radius, owner, source = fields
                blast = Explosion(trusted(at), radius, some(owner), Entity(self.host, source))
                yield event, {"explosion": blast}
            else:
                id, points, cause, attacker, at = fields
                harm = Damage(
                    Entity(self.host, id), points, CAUSES[cause], some(attacker), trusted(at)
                )
                yield event, {"damage": harm}
                if event == "wrecked":
                    self.host.signals.fire(("wrecked", id), harm.attacker)
