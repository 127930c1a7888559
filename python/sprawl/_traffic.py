"""The cars that drive about by themselves, and their lights."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

import _sprawl

from sprawl._checks import whole
from sprawl._maths import Vec3, finite, trusted
from sprawl._roads import Where, located

if TYPE_CHECKING:
    from _sprawl._traffic import CarTuple

_COLOURS: tuple[Literal["red", "amber", "green"], ...] = ("red", "amber", "green")


class TrafficCar(NamedTuple):
    """A vehicle of the traffic, as it was when asked for."""

    id: int
    """For as long as it exists. Near a player, it is its entity's too."""
    prefab: str
    """What it is made from."""
    position: Vec3
    """Of its middle, on the road's surface."""
    direction: Vec3
    """The way that it faces, with length 1."""
    speed: float
    """Metres a second."""
    waited: float
    """Seconds for which it has stood."""


class TrafficLight(NamedTuple):
    """The light for one way into a junction."""

    position: Vec3
    """Of the stop line, in the outermost lane."""
    direction: Vec3
    """The way that the vehicles go which obey it."""
    colour: Literal["red", "amber", "green"]
    """What it shows."""


class Traffic:
    """`sim.traffic`. It is empty without a `population`. Its length counts every tier."""

    def __init__(self, native: _sprawl.Game) -> None:
        self._native = native

    def __len__(self) -> int:
        return _sprawl.traffic_count(self._native)

    def near(self, point: Where, radius: float) -> list[TrafficCar]:
        """The vehicles within `radius` metres, seen from above, in order of id."""
        found = _sprawl.traffic_near(self._native, located(point)[0], finite(radius, "radius"))
        return [_car(car) for car in found]

    def find(self, id: int) -> TrafficCar | None:
        """None once it has left the traffic."""
        found = _sprawl.traffic_car(self._native, id) if 0 < whole(id, "id") < 2**64 else None
        return None if found is None else _car(found)

    def lights(self, point: Where, radius: float) -> list[TrafficLight]:
        """Those within `radius` metres, nearest first, as far out as there is traffic."""
        found = _sprawl.traffic_lights(self._native, located(point)[0], finite(radius, "radius"))
        return [
            TrafficLight(trusted(at), trusted(way), _COLOURS[shown]) for at, way, shown in found
        ]


def _car(found: CarTuple) -> TrafficCar:
    return TrafficCar(found[0], found[1], trusted(found[2]), trusted(found[3]), found[4], found[5])
