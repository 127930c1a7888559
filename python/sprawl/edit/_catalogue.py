"""The components and prefabs that a document's nodes may use."""

from __future__ import annotations

import os
from functools import cached_property
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import _sprawl
import _sprawl_editor
from _sprawl import Error

from sprawl._cast import declarations
from sprawl._checks import nearest
from sprawl._code import GameCode
from sprawl._maths import Rotation, Vec3
from sprawl.edit._document import Document
from sprawl.edit._poses import Pose, read_pose
from sprawl.edit._specs import Spec

type Components = dict[str, dict[str, str]]
"""The fields that are given, as XML has them, by component."""

STRUCTURE = ("node", "override", "remove")
ONLY_IN_PLAY = frozenset(
    [
        "controls",
        "game",
        "held_pose",
        "journey",
        "name",
        "shattered",
        "stump",
        "toppling",
        "upper_body",
        "vacancy",
    ]
)
DEEPEST = 32


def _text(kind: str, raw: Any) -> str:
    """Of a value as the engine gives it."""
    if isinstance(raw, str):
        return raw
    numbers = list(raw) if isinstance(raw, list | tuple) else [raw]
    if kind == "flag":
        return "true" if numbers[0] else "false"
    if kind == "colour":
        return Spec("", kind).text([round(number) for number in numbers])
    if kind == "rotation":
        return Spec("", kind).text(Rotation(*numbers))
    return ",".join(f"{number:.7g}" for number in numbers)


class Catalogue:
    def __init__(self, document: Document, game: Path | None, world: Path | None) -> None:
        self._document, self._game, self._world = document, game, world
        self._folders = [folder for folder in (game, world) if folder]

    @cached_property
    def behaviours(self) -> list[_sprawl.ComponentTuple]:
        if self._game is None:
            return []
        code = GameCode(self._game)
        code.run()
        return declarations(code.behaviours())

    def open_game(self, game: Path | None, world: Path | None) -> _sprawl.Game:
        """Cooks what is stale. It runs no script."""
        paths = os.fsencode(game or ""), os.fsencode(world or "")
        return _sprawl.Game(*paths, 1, 1, self.behaviours, "client")

    @cached_property
    def _native(self) -> _sprawl.Game:
        return self.open_game(self._game, self._world)

    @cached_property
    def _short_names(self) -> dict[str, str]:
        names = self._native.component_names()
        short = {name: name.removeprefix("sprawl.") for name in names}
        return {name: name if short[name] in names else short[name] for name in names}

    @cached_property
    def components(self) -> dict[str, dict[str, Spec]]:
        return {
            short: {
                field: Spec(field, kind, _text(kind, default), least, most, unit, tuple(choices))
                for field, kind, default, least, most, unit, choices in self._native.schema(name)
                if kind != "entity"
            }
            for name, short in sorted(self._short_names.items(), key=lambda both: both[1])
        }

    @property
    def offered(self) -> list[str]:
        """The components that a designer would add."""
        return [name for name in self.components if name not in ONLY_IN_PLAY and name[0] != "_"]

    def name_of(self, component: str) -> str:
        """The one by which it is known here."""
        name = self._short_names.get(component, component)
        if name not in self.components:
            raise ValueError(f"there is no component '{name}'{nearest(name, self.offered)}")
        return name

    @cached_property
    def _cooked_prefabs(self) -> list[str]:
        return _sprawl_editor.prefab_names(self._native) if self._world else []

    def own_prefabs(self) -> list[str]:
        listings = (self._document._listing(folder / "prefabs") for folder in self._folders)
        return sorted({path.stem for listing in listings for path in listing})

    def prefabs(self) -> list[str]:
        return sorted({*self.own_prefabs(), *self._cooked_prefabs})

    def file_of(self, prefab: str, outside: tuple[Path, ...] = ()) -> Path | None:
        """None for a built-in one."""
        for folder in self._folders:
            path = folder / "prefabs" / f"{prefab}.xml"
            if path not in outside and path in self._document._listing(path.parent):
                return path
        return None

    def inherited(
        self, element: Element, folder: Path, within: tuple[Path, ...] = ()
    ) -> tuple[Pose, Components]:
        """Of the root of the prefab or model that a node in one of `folder`'s files names."""
        if model := element.get("model"):
            parts = self._document._tree(folder / model / "prefab.xml", "prefab")
            return Pose(), self.applied({}, parts)
        name = element.get("prefab", "")
        if not name or len(within) > DEEPEST:
            return Pose(), {}
        if path := self.file_of(name, within):
            root = self._document._tree(path, "prefab")
            pose, components = self.inherited(root, path.parent.parent, (*within, path))
            return read_pose(root).then(pose), self.applied(components, root)
        try:
            root_node = _sprawl_editor.prefab_nodes(self._native, name)[0]
        except Error:
            return Pose(), {}
        if within and within[-1].stem == name:  # What was cooked has that file's pose in it.
            return Pose(), self.described(root_node[6])
        _, _, position, rotation, scale, _, given = root_node
        return Pose(Vec3(*position), Rotation(*rotation), scale), self.described(given)

    def described(self, cooked: dict[str, dict[str, Any]]) -> Components:
        described: Components = {}
        for component, fields in cooked.items():
            specs = self.components[name := self.name_of(component)]
            described[name] = {field: _text(specs[field].kind, fields[field]) for field in fields}
        return described

    def applied(self, components: Components, element: Element) -> Components:
        """With what the element itself adds, changes and removes."""
        result = dict(components)
        for child in element:
            if child.tag == "remove" and (removed := child.get("component")):
                result.pop(self.name_of(removed), None)
            elif isinstance(child.tag, str) and child.tag not in STRUCTURE:
                name = self.name_of(child.tag)
                result[name] = result.get(name, {}) | child.attrib
        return result
