"""A world, or a game over its world, as a document."""

from __future__ import annotations

import errno
import random
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

import _sprawl
import _sprawl_editor
from _sprawl import Error

from sprawl._checks import FilePath, nearest
from sprawl._made_world import made_world
from sprawl._maths import Vec3, finite, vector
from sprawl._world_hour import HOUR_FILE
from sprawl.edit import _importing, _xml
from sprawl.edit._buildings import Buildings
from sprawl.edit._catalogue import Catalogue
from sprawl.edit._entities import Placed, Sectors
from sprawl.edit._grid import Place, Square, file_name, place_of
from sprawl.edit._land import Land
from sprawl.edit._nodes import NodeDocument, as_rotation
from sprawl.edit._poses import Pose, write_pose
from sprawl.edit._roads import Roads
from sprawl.edit._specs import Spec, checked_text
from sprawl.edit._terrain import Terrain

HOUR = Spec("hour", "number", "15.5", 0, 24)


def outermost(nodes: Sequence[Placed]) -> list[Placed]:
    """Without those that lie under others, and in an order in which they can be removed."""
    chosen = set(nodes)
    tops = [
        node
        for node in chosen
        if not any(
            Placed(node._document, node._id, node._path[:depth]) in chosen
            for depth in range(len(node._path))
        )
    ]
    return sorted(tops, key=lambda node: (node._id, node._path), reverse=True)


class World(NodeDocument):
    """A world's folder, or a game's. New entities, prefabs and assets go into that folder.

    The same `seed` gives the same ids and the same scatter of trees. Leave it out in work that is
    to be merged with another's.
    """

    terrain: Terrain
    """Its brushes."""
    roads: Roads
    """Those of the map, and those that were drawn."""
    buildings: Buildings
    """Likewise."""

    def __init__(self, folder: FilePath, *, seed: int | None = None) -> None:
        super().__init__(Path(folder))
        self._game = self.path if (self.path / "game.xml").is_file() else None
        self._map, self._owns_map = self.path, True
        if self._game:
            named = self._tree(self._game / "game.xml", "game").get("world")
            made = made_world(self._game) if named else _sprawl.default_city()
            self._map, self._owns_map = (made or self._game / (named or "")).resolve(), not made
        if not (self._map / "world.xml").is_file():
            raise Error(f"{self._map}: not a world, since it has no world.xml")
        self._folders = [*([self._game] if self._game else []), *[self._map] * self._owns_map]
        self._random = random.Random(seed)
        self._catalogue = Catalogue(self, self._game, self._map)
        if self._owns_map:
            _importing.run_tool("cook", self._map)  # It refuses a broken file, and names its line.
        _ = self._catalogue.components
        self._sectors = Sectors(self)
        self._land = Land(self._map, self._tree(self._map / "world.xml", "world"))
        self.terrain, self.roads, self.buildings = Terrain(self), Roads(self), Buildings(self)
        self._ground: Callable[[Place], float] = self.terrain.height
        """An editor knows better, from the cooked roads and plots."""

    @property
    def entities(self) -> list[Placed]:
        """The roots in all sector files."""
        files = self._sectors.files()
        return [Placed(self, id) for file in files for id in self._sectors.entities(file)]

    @property
    def hour(self) -> float | None:
        """The time of day at which games start here, unless they set one. It can be set."""
        text = self._tree(self._map / HOUR_FILE, "edits").get("hour")
        return None if text is None else float(text)

    @hour.setter
    def hour(self, hour: float | None) -> None:
        text = None if hour is None else HOUR.text(hour)
        with self.step("Set the time of day"):
            _xml.assign(self._edit(self._map_folder() / HOUR_FILE, "edits"), "hour", text)

    def place(
        self,
        what: str | None,
        at: Sequence[float],
        *,
        name: str = "",
        rotation: Sequence[float] = (0, 0, 0),
        scale: float = 1.0,
        **components: Mapping[str, object],
    ) -> Placed:
        """Places a prefab, a model by its path in the folder, or an empty node.

        At `(x, z)` it stands on the ground, and follows it. Each further keyword is a component
        with its fields, as in `light={"radius": 20}`.
        """
        element = Element("entity", {"name": checked_text(name, "name")} if name else {})
        if what is not None:
            element.set(self._kind_of(checked_text(what, "what")), what)
        x, z = place_of(at)
        position = vector(at, "at") if len(at) == 3 else Vec3(x, 0, z)
        write_pose(element, Pose(position, as_rotation(rotation), finite(scale, "scale")))
        if len(at) == 2:
            del element.attrib["position"]
            element.set("at", _xml.point_text((x, z)))
        with self.step("Place"):
            placed = self._sectors.put(element, self.path)
            for component, fields in components.items():
                placed.set(component, **fields)
            return placed

    def save_prefab(self, name: str, nodes: Sequence[Placed]) -> Placed:
        """Makes `prefabs/NAME.xml` of the nodes, and puts one copy of it in their place."""
        if not re.fullmatch(r"[\w-]{1,100}", name):
            raise ValueError(f"a prefab's name has only letters, digits, _ and -, unlike '{name}'")
        if name in self._catalogue.prefabs():
            raise ValueError(f"there is a prefab '{name}' already")
        if not (tops := outermost([self._own(node) for node in nodes])):
            raise ValueError("a prefab needs one node or more")
        if any(node._folder() != self.path for node in tops):
            raise ValueError("a game's prefab cannot be made of its world's entities")
        middle = sum((node.position for node in tops), Vec3()) / len(tops)
        origin = Vec3(middle.x, min(node.position.y for node in tops), middle.z)
        if on_ground := all(node.on_ground for node in tops):
            origin = Vec3(origin.x, self._ground((origin.x, origin.z)), origin.z)
        with self.step("Save as a prefab"):
            prefab = self._edit(self.path / "prefabs" / f"{name}.xml", "prefab")
            for node in tops:
                node._require_own("saved as a prefab")
                prefab.insert(0, node._detached(Pose(origin)))
                node.delete()
            return self.place(name, (origin.x, origin.z) if on_ground else origin)

    def import_file(self, file: FilePath, *, replace: bool = False) -> str:
        """Copies in a model, a sound, an effect or a prefab. Gives the name by which it is used.

        Unless it may `replace` one of that name, it raises `FileExistsError`.
        """
        file = Path(file)
        name, ending = _importing.plain_name(file), file.suffix.lower()

        def claim(shown: str, marker: str = "") -> None:
            if not replace and self._files.read(self.path / shown / marker) is not None:
                raise FileExistsError(errno.EEXIST, "pass replace=True to replace", shown)

        with self.step(f"Import {file.name}"):
            if ending in _importing.MODELS:
                claim(f"assets/{name}", "asset.xml")
                _importing.import_model(self, file, self.path / "assets" / name)
                return f"assets/{name}"
            contents = _importing.contents_of(file)
            if ending in _importing.SOUNDS:
                folder = "sounds"
            elif ending == ".xml" and b"<effect" in contents and b"<prefab" not in contents:
                _sprawl_editor.check_effect(file)
                folder = "effects"
            elif ending == ".xml":
                _xml.parse(contents, "prefab", file)
                folder = "prefabs"
            else:
                raise Error(f"{file}: is no model, sound, effect or prefab")
            claim(f"{folder}/{name}{ending}")
            self._write(self.path / folder / f"{name}{ending}", contents)
            return name

    def _root(self, id: int, edit: bool) -> tuple[Element, Path]:
        file = self._sectors.home(id)
        if edit:
            self._sectors.edit(file)
        return self._sectors.entities(file)[id], file.parent.parent

    def _own(self, node: object) -> Placed:
        if not isinstance(node, Placed):
            raise TypeError(f"expected a Placed, not {type(node).__name__}")
        if node._document is not self:
            raise ValueError("the node is of another document")
        return node

    def _new_id(self) -> int:
        return self._random.randrange(2**40, 2**63)

    def _map_folder(self) -> Path:
        """For changing the map."""
        if not self._owns_map:
            raise Error("the game has no world folder of its own; name one in its game.xml")
        return self._map

    def _edits(self, sector: Square, edit: bool = False) -> Element:
        if edit:
            return self._edit(self._map_folder() / "edits" / file_name(sector), "edits")
        return self._tree(self._map / "edits" / file_name(sector), "edits")

    def _require_inside(self, *places: Place) -> None:
        west, north, east, south = self._land.area
        for x, z in places:
            if not (west <= x < east and north <= z < south):
                raise ValueError(f"{x:g}, {z:g} is outside the world")

    def _require_prefab(self, prefab: str, folder: Path) -> None:
        """One that `folder`'s files may name."""
        if prefab not in (known := self._catalogue.prefabs()):
            raise ValueError(f"there is no prefab '{prefab}'{nearest(prefab, known)}")
        file = self._catalogue.file_of(prefab)
        if folder != self.path and file and file.parent.parent == self._game:
            raise ValueError(f"the prefab '{prefab}' is the game's, so its world cannot use it")

    def _kind_of(self, what: str) -> str:
        if "/" not in what and "." not in what:
            self._require_prefab(what, self.path)
            return "prefab"
        if Path(what).is_absolute():
            raise ValueError(f"{what}: name a model by its path in {self.path}, or import it")
        path = self.path / what
        is_file = path.suffix.lower() in _importing.MODELS and path.is_file()
        if not is_file and self._files.read(path / "asset.xml") is None:
            raise ValueError(f"there is no model or asset {path}")
        return "model"

    def _take_from_disk(self, keep_changes: bool) -> list[Path]:
        changed = super()._take_from_disk(keep_changes)
        self._land = Land(self._map, self._tree(self._map / "world.xml", "world"))
        return changed
