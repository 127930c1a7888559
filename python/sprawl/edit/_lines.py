"""The geometry of lines on a map."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sprawl.edit._grid import Place

type Line = Sequence[Sequence[float]]
"""Points that have X first and Z last."""


def flat(point: Sequence[float]) -> Place:
    return point[0], point[-1]


def between(first: Sequence[float], second: Sequence[float], share: float) -> tuple[float, ...]:
    return tuple(one + (other - one) * share for one, other in zip(first, second, strict=True))


def nearest_on(line: Line, place: Place) -> tuple[float, tuple[float, ...], int]:
    """The distance to the line, its point there, and the number of that segment."""
    found = []
    for index, (start, end) in enumerate(pairwise(line)):
        dx, dz = end[0] - start[0], end[-1] - start[-1]
        along = (place[0] - start[0]) * dx + (place[1] - start[-1]) * dz
        point = between(start, end, min(max(along / (dx * dx + dz * dz or 1), 0), 1))
        found.append((math.dist(flat(point), place), point, index))
    return min(found)


def crossings(first: Line, second: Line) -> Iterator[tuple[int, int, tuple[float, ...]]]:
    """The numbers of each two segments that cross, and the second line's point there."""
    for index, (a, b) in enumerate(pairwise(first)):
        for other, (c, d) in enumerate(pairwise(second)):
            ax, az, cx, cz = b[0] - a[0], b[-1] - a[-1], d[0] - c[0], d[-1] - c[-1]
            if abs(turn := ax * cz - az * cx) > 1e-9:
                gx, gz = c[0] - a[0], c[-1] - a[-1]
                own, share = (gx * cz - gz * cx) / turn, (gx * az - gz * ax) / turn
                if 0 <= own <= 1 and 0 <= share <= 1:
                    yield index, other, between(c, d, share)


def crosses_itself(line: Line) -> bool:
    last, is_ring = len(line) - 2, flat(line[0]) == flat(line[-1])
    pairs = ((one, other) for one, other, _ in crossings(line, line) if other > one + 1)
    return any(not (is_ring and pair == (0, last)) for pair in pairs)


def encloses(ring: Line, place: Place) -> bool:
    ray = [place, (place[0] + 1e5, place[1] + 0.123)]
    return len(list(crossings(ray, [*ring, ring[0]]))) % 2 == 1


def curve_through(places: Sequence[Place], step: float) -> list[Place]:
    """A smooth line with a point about every `step` metres, the given ones among them."""

    def heading(index: int) -> complex:
        before, after = places[max(index - 1, 0)], places[min(index + 1, len(places) - 1)]
        if places[0] == places[-1] and index in (0, len(places) - 1):
            before, after = places[-2], places[1]
        here = complex(*places[index])
        ways = (here - complex(*before), complex(*after) - here)
        total = sum(way / abs(way) for way in ways if way)
        return total / abs(total) if abs(total) > 1e-9 else 0j

    line = [places[0]]
    for index, (start, end) in enumerate(pairwise(places)):
        first, last, length = complex(*start), complex(*end), math.dist(start, end)
        leaving, arriving = heading(index) * length, heading(index + 1) * length
        count = max(round(length / step), 1)
        for t in (number / count for number in range(1, count)):
            point = first + (last - first) * t * t * (3 - 2 * t)
            point += (leaving * (1 - t) - arriving * t) * t * (1 - t)
            line.append((point.real, point.imag))
        line.append(end)
    return line


def simplified(places: Sequence[Place], tolerance: float) -> list[Place]:
    """The fewest of them from whose line none strays further than that."""
    ends = [places[0], places[-1]]
    strays = [(nearest_on(ends, place)[0], index) for index, place in enumerate(places)]
    distance, index = max(strays)
    if distance <= tolerance:
        return ends
    return simplified(places[: index + 1], tolerance)[:-1] + simplified(places[index:], tolerance)
