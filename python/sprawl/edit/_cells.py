"""The layers of `edits` files that have a value for every 2 m, as arrays."""

from dataclasses import dataclass
from itertools import groupby
from xml.etree.ElementTree import Element

import numpy as np

from sprawl.edit import _xml
from sprawl.edit._land import Grid

SIDE = 64
"""Cells along a sector."""
SPACING = 2
"""Metres."""
COVERS = ("meadow", "lawn", "forest", "field", "sand", "rock", "dirt", "yard", "paved", "asphalt")
FOLIAGE = (*COVERS[:8], "none")
ORDER = ("district", "remove", "road", "building", "prop", "raise", "paint", "foliage", "fell")


@dataclass(frozen=True)
class Layer:
    """Zero is what the map has. A cell holds metres, or one more than its word's index."""

    tag: str
    attribute: str = ""
    words: tuple[str, ...] = ("",)

    def read(self, root: Element) -> Grid:
        cells = np.zeros((SIDE, SIDE))
        for run in root.findall(self.tag):
            rest = cells[int(run.attrib["row"]), int(run.attrib["from"]) :]
            if self.attribute == "metres":
                metres = _xml.numbers_in(run.attrib["metres"])
                rest[: len(metres)] = metres
            else:
                rest[: int(run.attrib["count"])] = 1 + self.words.index(run.get(self.attribute, ""))
        return cells

    def write(self, root: Element, cells: Grid) -> None:
        """Each row has lines of its own, so that git can merge edits to different rows."""
        runs = []
        for row in np.flatnonzero(cells.any(axis=1)).tolist():
            for first, attributes in self._runs(cells[row]):
                runs.append(Element(self.tag, {"row": str(row), "from": str(first)} | attributes))
        root[:] = [child for child in root if child.tag != self.tag]
        insert_in_order(root, runs)

    def _runs(self, row: Grid) -> list[tuple[int, dict[str, str]]]:
        if self.attribute == "metres":
            first, last = np.flatnonzero(row)[[0, -1]].tolist()
            metres = (_xml.decimal(number, 2) for number in row[first : last + 1].tolist())
            return [(first, {"metres": " ".join(metres)})]
        runs, column = [], 0
        for value, same in groupby(row.astype(int).tolist()):
            count = len(list(same))
            if value:
                word = {self.attribute: self.words[value - 1]} if self.attribute else {}
                runs.append((column, {"count": str(count)} | word))
            column += count
        return runs


RISE = Layer("raise", "metres")
COVER = Layer("paint", "cover", COVERS)
GROWTH = Layer("foliage", "of", FOLIAGE)
FELLED = Layer("fell")


def insert_in_order(root: Element, elements: list[Element]) -> None:
    """They are all of one kind, and go after the others of it."""
    if elements:
        later = ORDER[ORDER.index(elements[0].tag) + 1 :]
        at = next((at for at, child in enumerate(root) if child.tag in later), len(root))
        root[at:at] = elements
