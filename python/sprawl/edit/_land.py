"""The bare land of a world's height tiles, before any edit."""

from pathlib import Path
from xml.etree.ElementTree import Element

import _sprawl_editor
import numpy as np
from numpy.typing import NDArray

from sprawl.edit._grid import TILE, Area, Square, file_name

type Grid = NDArray[np.float64]


def bilinear(grid: Grid, columns: Grid, rows: Grid) -> Grid:
    """Beyond the grid, the nearest edge's values hold."""
    x, z = np.clip(columns, 0, grid.shape[1] - 1), np.clip(rows, 0, grid.shape[0] - 1)
    left = np.minimum(x.astype(int), grid.shape[1] - 2)
    top = np.minimum(z.astype(int), grid.shape[0] - 2)
    x, z = x - left, z - top
    north = grid[top, left] * (1 - x) + grid[top, left + 1] * x
    south = grid[top + 1, left] * (1 - x) + grid[top + 1, left + 1] * x
    return np.asarray(north * (1 - z) + south * z)


class Land:
    def __init__(self, folder: Path, world: Element) -> None:
        self._folder = folder
        self._tiles: dict[Square, Grid] = {}
        sides = next(world.iter("tiles"), Element("tiles"))
        west, north, east, south = (
            int(sides.get(side, 0)) for side in ("west", "north", "east", "south")
        )
        self.area: Area = west * TILE, north * TILE, (east + 1) * TILE, (south + 1) * TILE
        self._scale = next(world.iter("heights"), Element("heights"))

    def _tile(self, tile: Square) -> Grid:
        if tile not in self._tiles:
            file, scale = self._folder / "heights" / file_name(tile, ".png"), self._scale
            self._tiles[tile] = np.full((2, 2), float(scale.get("flat", 2)))
            if file.exists():
                samples = np.frombuffer(_sprawl_editor.read_samples(file), np.uint16)
                metres = float(scale.get("lowest", -256)) + samples * float(
                    scale.get("step", 1 / 64)
                )
                self._tiles[tile] = np.asarray(metres).reshape(round(len(samples) ** 0.5), -1)
        return self._tiles[tile]

    def heights(self, xs: Grid, zs: Grid) -> Grid:
        """At each of the places, whose X and Z have one shape."""
        xs = np.clip(xs, self.area[0], self.area[2] - 1e-6) / TILE
        zs = np.clip(zs, self.area[1], self.area[3] - 1e-6) / TILE
        columns, rows = np.floor(xs).astype(int), np.floor(zs).astype(int)
        heights = np.zeros(xs.shape)
        for x in np.unique(columns).tolist():
            for z in np.unique(rows[columns == x]).tolist():
                grid, inside = self._tile((x, z)), (columns == x) & (rows == z)
                cells = len(grid) - 1
                heights[inside] = bilinear(grid, (xs[inside] - x) * cells, (zs[inside] - z) * cells)
        return heights
