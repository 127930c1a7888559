"""The roads or the buildings of a map, with the edits laid over them."""

from __future__ import annotations

import copy
from itertools import chain
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from _sprawl import DestroyedError

from sprawl.edit import _xml
from sprawl.edit._cells import insert_in_order
from sprawl.edit._files import read_disk
from sprawl.edit._grid import (
    LARGEST_FEATURE,
    TILE,
    Area,
    Square,
    area_of,
    centre_of,
    file_name,
    overlap,
    span_of,
    square_at,
    square_named,
    squares_in,
)

if TYPE_CHECKING:
    from sprawl.edit._world import World

type Index = dict[int, tuple[Element, Area]]


def bounds_of(feature: Element) -> Area:
    if feature.tag == "road":
        return area_of(_xml.points_in(feature.attrib["points"], 3))
    outlines = (part.attrib["outline"] for part in feature.findall("part"))
    return area_of(_xml.points_in(" ".join(outlines), 2))


def _index(root: Element, tag: str) -> Index:
    return {int(one.attrib["id"]): (one, bounds_of(one)) for one in root.findall(tag)}


class Features:
    def __init__(self, world: World, tag: str) -> None:
        self._world, self._tag = world, tag
        self._tiles: dict[Square, tuple[Element, Index]] = {}
        self._edited: Index = {}
        self._claims: dict[int, Square] = {}
        """The sectors whose files add, replace or remove a feature."""
        self._revision = -1

    def within(self, area: Area) -> dict[int, Element]:
        """Those whose bounds overlap it."""
        self._refresh()
        found = {id: entry for id, entry in self._mapped(area).items() if id not in self._claims}
        return {id: one for id, (one, box) in (found | self._edited).items() if overlap(box, area)}

    def get(self, id: int) -> Element:
        self._refresh()
        if id in self._edited:
            return self._edited[id][0]
        if id not in self._claims and (found := self._original(id)):
            return found[0]
        raise DestroyedError(f"there is no {self._tag} {id}")

    def copy(self, id: int) -> Element:
        return copy.deepcopy(self.get(id))

    def put(self, feature: Element) -> None:
        """It takes the place of any with its id."""
        if span_of(bounds := bounds_of(feature)) > LARGEST_FEATURE:
            raise ValueError(f"a {self._tag} may span at most {LARGEST_FEATURE} m")
        self._world._require_inside(bounds[:2], bounds[2:])
        self._withdraw(int(feature.attrib["id"]))
        feature.tail = None
        insert_in_order(self._world._edits(square_at(centre_of(bounds)), edit=True), [feature])

    def delete(self, id: int) -> None:
        self.get(id)
        self._withdraw(id)
        if original := self._original(id):
            root = self._world._edits(square_at(centre_of(original[1])), edit=True)
            insert_in_order(root, [Element("remove", {self._tag: str(id)})])

    def _withdraw(self, id: int) -> None:
        self._refresh()
        if id in self._claims:
            root = self._world._edits(self._claims[id], edit=True)
            root[:] = [child for child in root if self._claimed_by(child) != id]

    def _claimed_by(self, edit: Element) -> int:
        return int({self._tag: edit.get("id"), "remove": edit.get(self._tag)}.get(edit.tag) or 0)

    def _refresh(self) -> None:
        if self._revision == self._world._revision:
            return
        self._revision, self._edited, self._claims = self._world._revision, {}, {}
        for file in self._world._listing(self._world._map / "edits"):
            if sector := square_named(file):
                root = self._world._edits(sector)
                self._edited |= _index(root, self._tag)
                self._claims |= {id: sector for id in map(self._claimed_by, root) if id}

    def _tile(self, tile: Square) -> Index:
        root = self._world._tree(self._world._map / "map" / file_name(tile), "map")
        if tile not in self._tiles or self._tiles[tile][0] is not root:
            self._tiles[tile] = root, _index(root, self._tag)
        return self._tiles[tile][1]

    def _mapped(self, area: Area) -> Index:
        around = area_of([area[:2], area[2:]], LARGEST_FEATURE / 2)
        tiles = (self._tile(tile) for tile in squares_in(around, TILE))
        return {
            id: entry for tile in tiles for id, entry in tile.items() if overlap(entry[1], area)
        }

    def _original(self, id: int) -> tuple[Element, Area] | None:
        """The map's own. It looks first in the tiles that have been read."""
        folder, digits = self._world._map / "map", str(id).encode()
        others = (
            tile
            for tile in squares_in(self._world._land.area, TILE)
            if digits in (read_disk(folder / file_name(tile)) or b"")
        )
        for tile in chain(list(self._tiles), others):
            if found := self._tile(tile).get(id):
                return found
        return None
