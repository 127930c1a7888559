"""Sectors, tiles and the places that commands take."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from sprawl._maths import finite

type Place = tuple[float, float]
"""X and Z."""
type Square = tuple[int, int]
type Area = tuple[float, float, float, float]
"""West, north, east and south."""

SECTOR = 128
TILE = 1024
LARGEST_FEATURE = 768


def place_of(point: Sequence[float]) -> Place:
    """From X and Z, or from a position."""
    if isinstance(point, str) or not isinstance(point, Sequence) or len(point) not in (2, 3):
        raise TypeError(f"a place is (x, z) or (x, y, z), not {point!r}")
    return finite(point[0], "x"), finite(point[-1], "z")


def square_at(place: Place, side: int = SECTOR) -> Square:
    return math.floor(place[0] / side), math.floor(place[1] / side)


def squares_in(area: Area, side: int = SECTOR) -> Iterator[Square]:
    (west, north), (east, south) = square_at(area[:2], side), square_at(area[2:], side)
    return ((x, z) for z in range(north, south + 1) for x in range(west, east + 1))


def area_of(points: Sequence[Sequence[float]], margin: float = 0) -> Area:
    xs, zs = [point[0] for point in points], [point[-1] for point in points]
    return min(xs) - margin, min(zs) - margin, max(xs) + margin, max(zs) + margin


def centre_of(area: Area) -> Place:
    return (area[0] + area[2]) / 2, (area[1] + area[3]) / 2


def span_of(area: Area) -> float:
    return max(area[2] - area[0], area[3] - area[1])


def overlap(first: Area, second: Area) -> bool:
    return all(
        first[axis] <= second[axis + 2] and second[axis] <= first[axis + 2] for axis in (0, 1)
    )


def file_name(square: Square, ending: str = ".xml") -> str:
    return f"{square[0]}_{square[1]}{ending}"


def square_named(file: Path) -> Square | None:
    parts = re.fullmatch(r"(-?[0-9]+)_(-?[0-9]+)", file.stem)
    return (int(parts[1]), int(parts[2])) if parts else None
