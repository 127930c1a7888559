"""The road network, and ways through it."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate, groupby, pairwise

import _sprawl

from sprawl._checks import whole
from sprawl._maths import Point, Vec3, finite, trusted, vector
from sprawl._records import RoadPlace

type Where = Point | RoadPlace
"""A point, or a place on a road, which has a direction too."""


def located(where: Where, facing: Point | None = None) -> tuple[Vec3, Vec3 | None]:
    """A position, and a direction if there is one."""
    if isinstance(where, RoadPlace):
        return located(where.position, where.direction if facing is None else facing)
    if facing is not None and not any(facing := vector(facing, "facing")):
        raise ValueError("facing must not be zero")
    return vector(where, "a position"), None if facing is None else vector(facing).normalised()


class Route:
    """A line through some points, which never changes."""

    def __init__(self, points: Iterable[Point]) -> None:
        self._points = tuple(point for point, _ in groupby(map(vector, points)))
        if not self._points:
            raise ValueError("a route needs a point")
        steps = (math.dist(start, end) for start, end in pairwise(self._points))
        self._distances = tuple(accumulate(steps, initial=0.0))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Route) and self._points == other._points

    def __hash__(self) -> int:
        return hash(self._points)

    def __repr__(self) -> str:
        return f"<Route of {self.length:.0f} m>"

    @property
    def points(self) -> tuple[Vec3, ...]:
        """From its start to its end."""
        return self._points

    @property
    def length(self) -> float:
        """In metres."""
        return self._distances[-1]

    def at(self, metres: float) -> RoadPlace:
        """The place so far along it, or else the nearer end."""
        metres = min(max(finite(metres, "metres"), 0.0), self.length)
        if len(self._points) == 1:
            return RoadPlace(self._points[0], Vec3(0, 0, -1))
        index = min(bisect_right(self._distances, metres), len(self._points) - 1) - 1
        direction = (self._points[index + 1] - self._points[index]).normalised()
        position = self._points[index] + direction * (metres - self._distances[index])
        return RoadPlace(position, direction)


class Roads:
    """`sim.roads`. It knows the whole world, wherever the players are."""

    def __init__(self, native: _sprawl.Game) -> None:
        self._native = native

    def nearest(
        self, point: Where, facing: Point | None = None, radius: float = 1000.0
    ) -> RoadPlace | None:
        """The nearest place within `radius`. It favours the point's level, and `facing`."""
        position, facing = located(point, facing)
        return _place(self._native.nearest_road(position, facing, finite(radius, "radius")))

    def start(self, seed: int = 0) -> RoadPlace | None:
        """A place in a busy part of the world, on a main road. None if there are no roads."""
        return _place(self._native.road_start(whole(seed, "seed") % 2**64))

    def route(self, start: Where, end: Where) -> Route | None:
        """The quickest way for a car to come abreast of `end`. None if there is none."""
        position, facing = located(start)
        points = self._native.route(position, facing or Vec3(), located(end)[0])
        return Route(map(trusted, points)) if points else None

    def tour(self, start: Where, metres: float, seed: int = 0) -> Route | None:
        """A random drive, shorter only if the roads end. None if no road is near."""
        position, facing = located(start)
        points = self._native.tour(
            position, facing or Vec3(), finite(metres, "metres"), whole(seed, "seed") % 2**64
        )
        return Route(map(trusted, points)) if points else None


def _place(found: tuple[Point, Point] | None) -> RoadPlace | None:
    return None if found is None else RoadPlace(trusted(found[0]), trusted(found[1]))
