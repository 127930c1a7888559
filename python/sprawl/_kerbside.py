"""The people on the pavements, and the places where vehicles are parked."""

from typing import Literal, NamedTuple

import _sprawl

from sprawl._maths import Vec3, finite, trusted
from sprawl._roads import Where, located

_KINDS: tuple[Literal["kerb", "car_park", "mooring"], ...] = ("kerb", "car_park", "mooring")


class Pedestrian(NamedTuple):
    """A person of the crowd, as it was when asked for."""

    id: int
    """For as long as it exists. Near a player, it is its entity's too."""
    position: Vec3
    """Of its feet."""


class ParkingPlace(NamedTuple):
    """A bay or a mooring of the map."""

    kind: Literal["kerb", "car_park", "mooring"]
    """Where it is."""
    position: Vec3
    """Of its middle, on the ground or the water."""
    direction: Vec3
    """The way that a vehicle faces in it, with length 1."""
    vehicle: int | None
    """The id of what the population has there, which is an entity only near a player."""


class Crowd:
    """`sim.crowd`. It is empty without a `population`."""

    def __init__(self, native: _sprawl.Game) -> None:
        self._native = native

    def near(self, point: Where, radius: float) -> list[Pedestrian]:
        """The people of any tier within `radius` metres, seen from above, in order of id."""
        found = _sprawl.pedestrians_near(self._native, located(point)[0], finite(radius, "radius"))
        return [Pedestrian(number, trusted(position)) for number, position in sorted(found)]


class Parking:
    """`sim.parking`. It knows the places as far out as there is a `population`."""

    def __init__(self, native: _sprawl.Game) -> None:
        self._native = native

    def near(self, point: Where, radius: float) -> list[ParkingPlace]:
        """The places within `radius` metres, seen from above, nearest first."""
        centre = located(point)[0]
        found = _sprawl.berths_near(self._native, centre, finite(radius, "radius"))
        places = (
            ParkingPlace(_KINDS[kind], trusted(position), trusted(direction), vehicle or None)
            for kind, position, direction, vehicle in found
        )
        return sorted(places, key=lambda place: place.position.distance(centre))
