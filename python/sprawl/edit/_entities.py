"""The entities of sector files: finding them, and what is done to whole ones."""

from __future__ import annotations

import copy
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, cast
from xml.etree.ElementTree import Element

import _sprawl_editor
from _sprawl import DestroyedError

from sprawl._maths import Point, Vec3, vector
from sprawl.edit import _xml
from sprawl.edit._grid import Place, file_name, square_at, square_named
from sprawl.edit._nodes import Node
from sprawl.edit._poses import Pose, read_pose, write_pose

if TYPE_CHECKING:
    from sprawl.edit._world import World

ROOT_ATTRIBUTES = ("id", "at", "height")


def place_in(element: Element) -> Place:
    numbers = _xml.numbers_in(element.get("at", element.get("position", "0,0,0")))
    return numbers[0], numbers[-1]


class Sectors:
    """The sector files of a world, and of the game that lies over it."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._homes: dict[int, Path] = {}
        self._indexes: dict[Path, tuple[Element, dict[int, Element]]] = {}

    def files(self) -> list[Path]:
        listings = (self._world._listing(folder / "sectors") for folder in self._world._folders)
        return [path for listing in listings for path in listing if square_named(path)]

    def entities(self, file: Path) -> dict[int, Element]:
        """By id, which is derived as the cooker does it where the file gives none."""
        root = self._world._tree(file, "sector")
        known = self._indexes.get(file)
        if known and known[0] is root and file not in self._world._opened:
            return known[1]
        found: dict[int, Element] = {}
        namesakes: Counter[str] = Counter()
        x, z = square_named(file) or (0, 0)
        for entity in root.findall("entity"):
            if not (id := int(entity.get("id", 0))):
                name = entity.get("name") or entity.get("prefab", "") + entity.get("model", "")
                in_game = file.parent.parent == self._world._game
                id = _sprawl_editor.derived_id(name, x, z, namesakes[name], in_game)
                namesakes[name] += 1
            found[id] = entity
        self._indexes[file] = root, found
        return found

    def home(self, id: int) -> Path:
        if id not in self._homes or id not in self.entities(self._homes[id]):
            self._homes = {one: file for file in self.files()[::-1] for one in self.entities(file)}
        if id not in self._homes:
            raise DestroyedError("the entity is gone")
        return self._homes[id]

    def edit(self, file: Path) -> Element:
        """Writes down the derived ids first, so that saves still know their entities."""
        root = self._world._edit(file, "sector")
        for id, entity in self.entities(file).items():
            entity.attrib = {"id": str(id)} | entity.attrib
        return root

    def put(self, entity: Element, folder: Path) -> Placed:
        """Into the file of the sector where it stands. Without an id, it gets a new one."""
        self._world._require_inside(place := place_in(entity))
        entity.tag, entity.tail = "entity", None
        entity.attrib = {"id": entity.get("id") or str(self._world._new_id())} | entity.attrib
        file = self._homes[int(entity.attrib["id"])] = (
            folder / "sectors" / file_name(square_at(place))
        )
        self.edit(file).append(entity)
        return Placed(self._world, int(entity.attrib["id"]))


class Placed(Node):
    """An entity of a sector's file, or a node in one. It moves to the right file by itself."""

    @property
    def id(self) -> int:
        """Its root's, by which `Simulation.find` finds that in play."""
        return self._id

    @property
    def on_ground(self) -> bool:
        """Whether it follows the ground, when that is reshaped or when it is moved across it."""
        return "at" in self._element().attrib

    def drop(self) -> None:
        """Stands it on the terrain, road or pavement under it."""
        with self._world.step("Drop to the ground"):
            x, _, z = self.position
            if self.parent is None:
                self._element(edit=True).set("at", "0,0")
            self._set_pose(self._pose()._replace(position=Vec3(x, self._world._ground((x, z)), z)))

    def duplicate(self, by: Point = (0, 0, 0)) -> Placed:
        """A copy with the same parent, moved by so much."""
        self._require_own("copied")
        with self._world.step("Duplicate"):
            twin = copy.deepcopy(self._element())
            twin.attrib.pop("id", None)
            if parent := self.parent:
                parent._element(edit=True).append(twin)
            made = parent.children[-1] if parent else self._world._sectors.put(twin, self._folder())
            made._slide(vector(by, "by"))
            return made

    def set_parent(self, parent: Placed | None) -> Placed:
        """It stays where it is. The result is the node in its new place; None makes it a root.

        A child has no id of its own and does not follow the ground, so a root loses both.
        """
        parent = None if parent is None else self._world._own(parent)
        self._require_own("given a parent")
        if parent is None and self.parent is None:
            return self
        if parent and parent._lies_under(self):
            raise ValueError("a node cannot be put under itself")
        if parent and parent._folder() != self._folder():
            raise ValueError("one is the game's and the other is its world's")
        with self._world.step("Set the parent"):
            element, folder = self._detached(parent._frame() if parent else Pose()), self._folder()
            if parent is None:
                element.attrib.setdefault("position", "0,0,0")
                self.delete()
                return self._world._sectors.put(element, folder)
            parent._element(edit=True).append(element)
            path = list(parent.children[-1]._path)
            self.delete()
            depth = len(self._path) - 1
            is_kin = parent._id == self._id and tuple(path[:depth]) == self._path[:depth]
            if is_kin and path[depth] > self._path[depth]:
                path[depth] -= 1
            return Placed(self._world, parent._id, tuple(path))

    def delete(self) -> None:
        """With all that is under it."""
        if self.parent:
            return super().delete()
        with self._world.step("Delete"):
            sectors = self._world._sectors
            sectors.edit(sectors.home(self._id)).remove(self._element())

    @property
    def _world(self) -> World:
        return cast("World", self._document)

    def _lies_under(self, other: Placed) -> bool:
        return self._id == other._id and self._path[: len(other._path)] == other._path

    def _detached(self, frame: Pose) -> Element:
        """A copy as a `<node>` in that frame."""
        element = copy.deepcopy(self._element())
        element.tag, element.tail = "node", None
        for name in ROOT_ATTRIBUTES:
            element.attrib.pop(name, None)
        write_pose(element, frame.inverse().then(self._pose()))
        return element

    def _admit(self, component: str) -> None:
        world = self._world
        is_scripted = any(name == component for name, _ in world._catalogue.behaviours)
        if is_scripted and self._folder() != world._game:
            raise ValueError(f"{self.name} is in the world's files, which know no behaviours")

    def _slide(self, by: Vec3) -> None:
        """One that is on the ground keeps its height above it."""
        start = self.position
        if self.on_ground:
            ground = self._world._ground
            by += (0, ground((start.x + by.x, start.z + by.z)) - ground((start.x, start.z)), 0)
        self.move(start + by)

    def _pose(self) -> Pose:
        element = self._element()
        if "at" not in element.attrib:
            return super()._pose()
        x, z = place_in(element)
        height = self._world._ground((x, z)) + float(element.get("height", 0))
        return read_pose(element)._replace(position=Vec3(x, height, z))

    def _set_pose(self, pose: Pose) -> None:
        super()._set_pose(pose)
        if self.parent:
            return
        element, sectors = self._element(), self._world._sectors
        x, y, z = _xml.numbers_in(element.attrib["position"])
        if "at" in element.attrib and abs(height := y - self._world._ground((x, z))) <= 1000:
            del element.attrib["position"]
            element.set("at", _xml.point_text((x, z)))
            _xml.assign(element, "height", _xml.decimal(height, 2) if abs(height) > 0.01 else None)
        else:
            for name in ("at", "height"):
                element.attrib.pop(name, None)
        if (home := sectors.home(self._id)).name != file_name(square_at((x, z))):
            sectors.edit(home).remove(element)
            sectors.put(element, home.parent.parent)
