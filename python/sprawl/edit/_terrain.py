"""The brushes: heights, ground cover, trees, foliage and districts."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

import numpy as np

from sprawl.edit import _xml
from sprawl.edit._cells import COVER, FELLED, GROWTH, RISE, SIDE, SPACING, Layer, insert_in_order
from sprawl.edit._grid import SECTOR, Area, Place, Square, area_of, place_of, square_at, squares_in
from sprawl.edit._land import Grid, bilinear
from sprawl.edit._specs import Spec

if TYPE_CHECKING:
    from sprawl.edit._world import World

type Stroke = Sequence[float] | Sequence[Sequence[float]]
"""One place, as `(x, z)`, or a list of places that the brush is drawn along."""

RADIUS = Spec("radius", "number", "12", 1, 500, "m")
STRENGTH = Spec("strength", "number", "0.5", 0, 1)
HIGHEST = 2000
"""Metres, by which the land may be raised or lowered."""
DISTRICTS = ("country", "suburb", "town", "downtown", "industry")
MOST_CELLS = 4_000_000


def _checked(spec: Spec, value: object) -> float:
    return float(spec.text(value))


class _Brush:
    """The cells round a stroke."""

    def __init__(self, stroke: Stroke, radius: float, world: Area) -> None:
        several = len(stroke) > 0 and isinstance(stroke[0], Sequence)
        self.path = [place_of(one) for one in (stroke if several else [stroke])]  # type: ignore[arg-type]
        self.radius = _checked(RADIUS, radius)
        west, north, east, south = area_of(self.path, self.radius + 4 * SPACING)
        self.area = (
            max(west, world[0]),
            max(north, world[1]),
            min(east, world[2] - 1),
            min(south, world[3] - 1),
        )
        if self.area[0] > self.area[2] or self.area[1] > self.area[3]:
            raise ValueError(f"{self.path[0]} is outside the world")
        self.first, last = square_at(self.area[:2], SPACING), square_at(self.area[2:], SPACING)
        columns, rows = (np.arange(self.first[axis], last[axis] + 1.0) for axis in (0, 1))
        if len(columns) * len(rows) > MOST_CELLS:
            raise ValueError("a stroke may cover at most 16 square kilometres")
        self.xs, self.zs = np.meshgrid(columns * SPACING, rows * SPACING)
        self.distances = self.distance(self.xs, self.zs)

    def distance(self, xs: Grid, zs: Grid) -> Grid:
        nearest = np.full(xs.shape, np.inf)
        for (x, z), (next_x, next_z) in pairwise([self.path[0], *self.path]):
            dx, dz = next_x - x, next_z - z
            share = np.clip(((xs - x) * dx + (zs - z) * dz) / (dx * dx + dz * dz or 1), 0, 1)
            nearest = np.minimum(nearest, np.hypot(xs - x - share * dx, zs - z - share * dz))
        return nearest

    def falloff(self, core: float = 0) -> Grid:
        """From 1, within that share of the radius, smoothly to 0 at its rim."""
        share = np.clip((1 - self.distances / self.radius) / (1 - core), 0, 1)
        return np.asarray(share * share * (3 - 2 * share))

    def overlaps(self) -> Iterator[tuple[Square, tuple[slice, ...], tuple[slice, ...]]]:
        """Each sector, with the cells that they share: among the sector's, and among these."""
        for sector in squares_in(self.area):
            there, here = [], []
            for axis in (1, 0):
                offset = self.first[axis] - sector[axis] * SIDE
                start, end = max(offset, 0), min(offset + self.xs.shape[1 - axis], SIDE)
                there.append(slice(start, end))
                here.append(slice(start - offset, end - offset))
            yield sector, tuple(there), tuple(here)


class Terrain:
    """A world's brushes. A `stroke` is `(x, z)` or a list of such, and `radius` is in metres."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._read: dict[tuple[Square, Layer], tuple[Element, Grid]] = {}

    def height(self, at: Sequence[float]) -> float:
        """Of the edited land, before roads, plots and water are cut into it."""
        x, z = place_of(at)
        return float(self._heights(np.array([x]), np.array([z]))[0])

    def lift(self, stroke: Stroke, radius: float, metres: float) -> None:
        """Raises a hill, or digs a hollow."""
        brush = self._brush(stroke, radius)
        rise = _checked(Spec("metres", "number", "", -HIGHEST, HIGHEST), metres)
        self._reshape("Raise" if rise > 0 else "Lower", brush, rise * brush.falloff())

    def smooth(self, stroke: Stroke, radius: float, strength: float = 1.0) -> None:
        """Wears bumps down. `strength` runs from 0 to 1."""
        brush = self._brush(stroke, radius)
        heights = soft = self._heights(brush.xs, brush.zs)
        for _ in range(min(4 + int(brush.radius), 60)):
            rim = np.pad(soft, 1, "reflect", reflect_type="odd") if min(soft.shape) > 1 else None
            if rim is not None:
                soft = (rim[:-2, 1:-1] + rim[2:, 1:-1] + rim[1:-1, :-2] + rim[1:-1, 2:] + soft) / 5
        change = (soft - heights) * brush.falloff(0.3) * _checked(STRENGTH, strength)
        self._reshape("Smooth", brush, change)

    def flatten(
        self, stroke: Stroke, radius: float, height: float | None = None, strength: float = 1.0
    ) -> None:
        """Levels the inner half of the brush: by default at the height where the stroke starts."""
        brush = self._brush(stroke, radius)
        level = self.height(brush.path[0]) if height is None else height
        gap = _checked(Spec("height", "number"), level) - self._heights(brush.xs, brush.zs)
        self._reshape("Flatten", brush, gap * brush.falloff(0.5) * _checked(STRENGTH, strength))

    def paint(self, stroke: Stroke, radius: float, cover: str | None) -> None:
        """Sets what the ground is made of, such as "sand". None gives the map's own back."""
        self._fill("Paint", COVER, self._brush(stroke, radius), cover)

    def grow(self, stroke: Stroke, radius: float, foliage: str | None) -> None:
        """Has the foliage of another cover grow there, or "none". None gives the ground's back."""
        self._fill("Paint foliage", GROWTH, self._brush(stroke, radius), foliage)

    def plant(self, stroke: Stroke, radius: float, prefab: str = "tree", spacing: float = 8) -> int:
        """Scatters scenery, no closer than `spacing` to what was planted before. Gives how many."""
        brush, world = self._brush(stroke, radius), self._world
        gap = _checked(Spec("spacing", "number", "", 1, 500), spacing)
        world._require_prefab(prefab, world._map_folder())
        west, north, east, south = brush.area
        tries = min(math.ceil(3 * (east - west) * (south - north) / gap**2), 100_000)
        chance = np.random.default_rng(world._random.getrandbits(64))
        xs = chance.uniform(west, east, tries).round(2)
        zs = chance.uniform(north, south, tries).round(2)
        inside = brush.distance(xs, zs) <= brush.radius
        taken: dict[Square, list[Place]] = {}
        for _, _, place in self._props((west - gap, north - gap, east + gap, south + gap)):
            taken.setdefault(square_at(place, math.ceil(gap)), []).append(place)
        count = 0
        with world.step("Plant"):
            for place in zip(xs[inside].tolist(), zs[inside].tolist(), strict=True):
                near = squares_in(area_of([place], gap), math.ceil(gap))
                if all(math.dist(place, old) >= gap for one in near for old in taken.get(one, ())):
                    taken.setdefault(square_at(place, math.ceil(gap)), []).append(place)
                    at = _xml.point_text(place, 2)
                    prop = Element("prop", id=str(world._new_id()), prefab=prefab, at=at)
                    insert_in_order(world._edits(square_at(place), edit=True), [prop])
                    count += 1
        return count

    def fell(self, stroke: Stroke, radius: float) -> None:
        """Removes the map's trees, and whatever was planted."""
        brush = self._brush(stroke, radius)
        with self._world.step("Fell"):
            for sector in squares_in(brush.area):
                self._world._edits(sector, edit=True)
            for root, prop, (x, z) in list(self._props(brush.area)):
                if brush.distance(np.array([x]), np.array([z]))[0] <= brush.radius:
                    root.remove(prop)
            self._fill("Fell", FELLED, brush, "")

    def district(
        self, stroke: Stroke, radius: float, kind: str | None, wealth: float = 0.5
    ) -> None:
        """Sets who drives and walks in each sector that it touches. None gives the map's back."""
        brush = self._brush(stroke, radius)
        attributes = {"wealth": Spec("wealth", "number", "", 0, 1).text(wealth)}
        if kind is not None:
            attributes = {"kind": Spec("kind", "choice", choices=DISTRICTS).text(kind)} | attributes
        with self._world.step("Paint a district"):
            for sector, _, here in brush.overlaps():
                if (brush.distances[here] <= brush.radius).any():
                    root = self._world._edits(sector, edit=True)
                    root[:] = [child for child in root if child.tag != "district"]
                    insert_in_order(root, [Element("district", attributes)] if kind else [])

    def _brush(self, stroke: Stroke, radius: float) -> _Brush:
        return _Brush(stroke, radius, self._world._land.area)

    def _props(self, area: Area) -> Iterator[tuple[Element, Element, Place]]:
        for sector in squares_in(area):
            root = self._world._edits(sector)
            for prop in root.findall("prop"):
                yield root, prop, place_of(_xml.numbers_in(prop.attrib["at"]))

    def _cells(self, sector: Square, layer: Layer) -> Grid:
        root, known = self._world._edits(sector), self._read.get((sector, layer))
        if known is None or known[0] is not root or self._world._opened:
            known = self._read[sector, layer] = root, layer.read(root)
        return known[1]

    def _heights(self, xs: Grid, zs: Grid) -> Grid:
        west, north = square_at((xs.min(), zs.min()))
        east, south = square_at((xs.max() + SPACING, zs.max() + SPACING))
        columns, rows = range(west, east + 1), range(north, south + 1)
        rise = np.block([[self._cells((x, z), RISE) for x in columns] for z in rows])
        edited = bilinear(rise, (xs - west * SECTOR) / SPACING, (zs - north * SECTOR) / SPACING)
        return self._world._land.heights(xs, zs) + edited

    def _change(self, name: str, layer: Layer, brush: _Brush, kept: Grid, added: Grid) -> None:
        with self._world.step(name):
            for sector, there, here in brush.overlaps():
                old = self._cells(sector, layer)
                new = old.copy()
                new[there] = (
                    (old[there] * kept[here] + added[here]).clip(-HIGHEST, HIGHEST).round(2)
                )
                if not np.array_equal(old, new):
                    layer.write(self._world._edits(sector, edit=True), new)

    def _reshape(self, name: str, brush: _Brush, metres: Grid) -> None:
        self._change(name, RISE, brush, np.ones(metres.shape), metres)

    def _fill(self, name: str, layer: Layer, brush: _Brush, word: str | None) -> None:
        spec = Spec(layer.tag, "choice", choices=layer.words)
        value = 0 if word is None else 1 + layer.words.index(spec.text(word))
        inside = (brush.distances <= brush.radius).astype(float)
        self._change(name, layer, brush, 1 - inside, inside * value)
