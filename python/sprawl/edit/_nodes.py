"""A node of a prefab or of a placed entity, and its components."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self
from xml.etree.ElementTree import Element, SubElement

from _sprawl import DestroyedError

from sprawl._maths import Point, Rotation, Vec3, finite, vector
from sprawl.edit import _xml
from sprawl.edit._catalogue import STRUCTURE, Catalogue, Components
from sprawl.edit._document import Document
from sprawl.edit._poses import Pose, read_pose, rotation_of, write_pose
from sprawl.edit._specs import Spec, assign_all, checked_text, texts_of


class NodeDocument(Document):
    """One whose files hold nodes."""

    _catalogue: Catalogue

    def _root(self, id: int, edit: bool) -> tuple[Element, Path]:
        """A root node, and the folder from which its models are named."""
        raise NotImplementedError


def child_nodes(element: Element) -> list[Element]:
    return [child for child in element if child.tag in ("node", "override")]


def as_rotation(given: Sequence[float]) -> Rotation:
    if len(given) not in (3, 4):
        raise ValueError("a rotation is a Rotation, or degrees about X, Y and Z")
    return rotation_of(tuple(finite(number, "a rotation") for number in given))


class Node:
    """An element of a file.

    A child is known by its place among its siblings. So after deleting one, ask for `children`
    again, or else delete from the last to the first.
    """

    def __init__(self, document: NodeDocument, id: int, path: tuple[int, ...] = ()) -> None:
        self._document, self._id, self._path = document, id, path

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((self._id, self._path))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name if self.exists else 'that is gone'}>"

    @property
    def exists(self) -> bool:
        """Once it is false, the other members raise `DestroyedError`."""
        try:
            self._element()
        except DestroyedError:
            return False
        return True

    @property
    def name(self) -> str:
        """Its own, or else that of its prefab, its model or its first component."""
        element = self._element()
        given = (element.get(key) for key in ("name", "node", "prefab", "model", "mesh"))
        tags = (child.tag for child in element if isinstance(child.tag, str))
        return next((name for name in (*given, *tags) if name), "node")

    @property
    def parent(self) -> Self | None:
        """None for a root."""
        return type(self)(self._document, self._id, self._path[:-1]) if self._path else None

    @property
    def children(self) -> list[Self]:
        """Those that its own file adds or overrides."""
        count = len(child_nodes(self._element()))
        return [type(self)(self._document, self._id, (*self._path, at)) for at in range(count)]

    @property
    def position(self) -> Vec3:
        """In the world, or in a model's own space."""
        return self._pose().position

    @property
    def rotation(self) -> Rotation:
        """Likewise."""
        return self._pose().rotation

    @property
    def scale(self) -> float:
        """Likewise."""
        return self._pose().scale

    @property
    def components(self) -> list[str]:
        """With those that its prefab gives it."""
        return list(self._components())

    def get(self, component: str, field: str) -> Any:
        """The value that it will have in play."""
        name = self._document._catalogue.name_of(component)
        if name not in (present := self._components()):
            raise ValueError(f"{self.name} has no component '{name}'")
        specs = self._document._catalogue.components[name]
        (field,) = texts_of(specs, {field: None}, name)
        return specs[field].value(present[name].get(field, specs[field].default))

    def set(self, component: str, /, **fields: object) -> None:
        """Adds a component or changes its fields. None leaves a field to the prefab."""
        catalogue = self._document._catalogue
        name = catalogue.name_of(component)
        texts = texts_of(catalogue.components[name], fields, name)
        self._admit(name)
        with self._document.step(f"Set {name}"):
            element = self._element(edit=True)
            own = self._find(element, name)
            if own is None or own.tag == "remove":
                element[:] = [child for child in element if child is not own]
                parts = [at for at, child in enumerate(element) if child.tag in STRUCTURE]
                element.insert(min(parts, default=len(element)), own := Element(name))
            assign_all(own, texts)
            if not own.attrib and name in self._inherited()[1]:
                element.remove(own)

    def remove(self, component: str) -> None:
        """Takes a component away, even one that its prefab gives it."""
        name = self._document._catalogue.name_of(component)
        with self._document.step(f"Remove {name}"):
            element = self._element(edit=True)
            element[:] = [child for child in element if child is not self._find(element, name)]
            if name in self._inherited()[1]:
                SubElement(element, "remove", component=name)

    def rename(self, name: str) -> None:
        """An empty name leaves it that of its prefab."""
        with self._document.step("Rename"):
            self._require_own("renamed")
            _xml.assign(self._element(edit=True), "name", checked_text(name, "name") or None)

    def tint(self, colour: str | Sequence[int] | None) -> None:
        """Colours every mesh at and under it."""
        text = None if colour is None else Spec("tint", "colour").text(colour)
        with self._document.step("Tint"):
            _xml.assign(self._element(edit=True), "tint", text)

    def move(
        self,
        to: Point | None = None,
        *,
        by: Point = (0, 0, 0),
        rotation: Sequence[float] | None = None,
        scale: float | None = None,
    ) -> None:
        """Sets its pose. A `rotation` may be degrees about X, Y and Z."""
        old = self._pose()
        pose = Pose(
            (old.position if to is None else vector(to, "to")) + vector(by, "by"),
            old.rotation if rotation is None else as_rotation(rotation),
            old.scale if scale is None else finite(scale, "scale"),
        )
        with self._document.step("Move"):
            self._set_pose(pose)

    def add(self, name: str, position: Point = (0, 0, 0)) -> Self:
        """A new child with nothing in it. `position` is relative to this node."""
        with self._document.step("Add a node"):
            child = SubElement(self._element(edit=True), "node", name=checked_text(name, "name"))
            write_pose(child, Pose(vector(position, "position")))
            return self.children[-1]

    def delete(self) -> None:
        """With all that is under it."""
        with self._document.step("Delete"):
            if self.parent is None:
                raise ValueError("a model's root cannot be deleted")
            self.parent._element(edit=True).remove(self._element(edit=True))

    def _element(self, edit: bool = False) -> Element:
        element, _ = self._document._root(self._id, edit)
        for index in self._path:
            if index >= len(children := child_nodes(element)):
                raise DestroyedError("the node is gone")
            element = children[index]
        return element

    def _folder(self) -> Path:
        return self._document._root(self._id, False)[1]

    def _find(self, element: Element, component: str) -> Element | None:
        """The child that sets it or removes it."""
        for child in element:
            given = child.get("component") if child.tag == "remove" else child.tag
            if (
                isinstance(given, str)
                and given not in STRUCTURE
                and self._document._catalogue.name_of(given) == component
            ):
                return child
        return None

    def _admit(self, component: str) -> None:
        """Raises if its file cannot hold that."""

    def _require_own(self, done: str) -> None:
        if self._element().tag in ("override", "prefab"):
            raise ValueError(f"{self.name} is a part of a prefab or model, and cannot be {done}")

    def _inherited(self) -> tuple[Pose, Components]:
        return self._document._catalogue.inherited(self._element(), self._folder())

    def _components(self) -> Components:
        return self._document._catalogue.applied(self._inherited()[1], self._element())

    def _frame(self) -> Pose:
        """What the poses of its children are relative to."""
        return self._pose().then(self._inherited()[0])

    def _pose(self) -> Pose:
        return (self.parent._frame() if self.parent else Pose()).then(read_pose(self._element()))

    def _set_pose(self, pose: Pose) -> None:
        self._require_own("moved")
        frame = self.parent._frame() if self.parent else Pose()
        write_pose(self._element(edit=True), frame.inverse().then(pose))
