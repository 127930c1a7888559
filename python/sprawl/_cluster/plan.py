"""What all of a cluster agrees on: the game, the clock, and the split of the world into cells."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from itertools import accumulate, combinations

from _sprawl import Error

from sprawl._cluster.options import Sides

SECTOR = 128  # Metres.
BEYOND = 1e9  # The outer cells reach this far.
WEIGHTS = (1, 30, 60, 100, 30)
"""Of a sector in the country, a suburb, a town, a downtown and an industrial area."""


@dataclass
class Plan:
    game: str
    content: str
    """A digest of the game, its world and the engine's protocol."""
    database: str
    """Its identity."""
    seed: int
    room: int
    """Players in one. With zero, there are cells."""
    cells: dict[str, Sides]
    epoch: float
    """When tick 0 was, by Valkey's clock."""

    def __str__(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def read(cls, text: bytes) -> Plan:
        plan = cls(**json.loads(text))
        plan.cells = {name: (w, n, e, s) for name, (w, n, e, s) in plan.cells.items()}
        return plan

    def cell_at(self, x: float, z: float) -> str:
        x, z = (min(max(metres, -BEYOND), BEYOND - 1) for metres in (x, z))
        return next(name for name, (w, n, e, s) in self.cells.items() if w <= x < e and n <= z < s)


def _named(cells: list[Sides], world: Sides) -> dict[str, Sides]:
    """Those at the world's edge take all that lies beyond it."""
    named: dict[str, Sides] = {}
    for number, (west, north, east, south) in enumerate(cells, 1):
        named[str(number)] = (
            -BEYOND if west <= world[0] else west,
            -BEYOND if north <= world[1] else north,
            BEYOND if east >= world[2] else east,
            BEYOND if south >= world[3] else south,
        )
    return named


def split_by_density(world: Sides, kinds: bytes, count: int) -> dict[str, Sides]:
    """`kinds` has each sector's district, in rows. A cut leaves each side its share of town."""
    columns = round((world[2] - world[0]) / SECTOR)

    def split(xs: range, zs: range, count: int) -> list[Sides]:
        if count == 1:
            west, east = (world[0] + SECTOR * x for x in (xs.start, xs.stop))
            north, south = (world[1] + SECTOR * z for z in (zs.start, zs.stop))
            return [(west, north, east, south)]
        rows = [[WEIGHTS[kinds[z * columns + x]] for x in xs] for z in zs]
        first, choices = count // 2, []
        for across, strips in enumerate(([list(one) for one in zip(*rows, strict=True)], rows)):
            sums = list(accumulate(map(sum, strips)))
            for cut in range(1, len(strips)):
                if min(cut, len(strips) - cut) * len(strips[0]) >= count - first:
                    # A border is cheap where it is short and crosses few streets.
                    imbalance = abs(sums[cut - 1] - sums[-1] * first / count)
                    choices.append(
                        (imbalance + sum(strips[cut - 1] + strips[cut]) / 8, across, cut)
                    )
        if not choices:
            raise Error(f"the world is too small for {total} cells")
        _, across, cut = min(choices)
        halves = ((xs, zs[:cut]), (xs, zs[cut:])) if across else ((xs[:cut], zs), (xs[cut:], zs))
        return split(*halves[0], first) + split(*halves[1], count - first)

    total = count
    return _named(split(range(columns), range(len(kinds) // columns), count), world)


def split_as_given(world: Sides, cells: list[Sides]) -> dict[str, Sides]:
    """Raises `Error` unless they cover the world once, along the edges of sectors."""

    def text(sides: Sides) -> str:
        return ",".join(f"{metres:.10g}" for metres in sides)

    def shared(one: Sides, other: Sides) -> Sides:
        west, north = max(one[0], other[0]), max(one[1], other[1])
        return west, north, min(one[2], other[2]), min(one[3], other[3])

    def area(sides: Sides) -> float:
        return max(sides[2] - sides[0], 0) * max(sides[3] - sides[1], 0)

    for cell in cells:
        if not area(shared(cell, world)):
            raise Error(f"--cell {text(cell)} is outside the world, which is {text(world)}")
        if any(metres % SECTOR for metres in shared(cell, world)):
            raise Error(f"--cell {text(cell)}: borders must be multiples of {SECTOR} m")
    for one, other in combinations(cells, 2):
        if area(shared(shared(one, other), world)):
            raise Error(f"--cell {text(one)} overlaps --cell {text(other)}")
    if sum(area(shared(cell, world)) for cell in cells) < area(world):
        raise Error(f"the cells leave out part of the world, which is {text(world)}")
    return _named(cells, world)
