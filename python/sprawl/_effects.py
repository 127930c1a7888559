"""Plays particle effects, whose names it checks against the files."""

import _sprawl

from sprawl._checks import text
from sprawl._entity import Entity
from sprawl._host import Host
from sprawl._maths import Point, finite, vector

UP = (0, 1, 0)


class Effects:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._library = _sprawl.Effects(host.native)

    def play(self, name: str, at: Point | Entity, direction: Point | None, scale: float) -> None:
        if isinstance(at, Entity):
            id, position, axis = self._host.id_of(at), at.position, at.rotation * UP
        else:
            id, position, axis = 0, vector(at, "at"), vector(UP)
        if direction is not None and not any(axis := vector(direction, "direction")):
            raise ValueError("direction must not be zero")
        self._library.play(
            self._host.native, text(name, "name"), position, axis, finite(scale, "scale"), id
        )
