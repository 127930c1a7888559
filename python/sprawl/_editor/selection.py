"""What is selected in the world editor, and the commands that act on it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from _sprawl import DestroyedError

from sprawl._editor.actions import Action
from sprawl._maths import Vec3
from sprawl._records import SURFACES
from sprawl.edit import Building, Placed, Road
from sprawl.edit._grid import square_at, square_named
from sprawl.edit._poses import Pose
from sprawl.edit._world import outermost

if TYPE_CHECKING:
    from sprawl._editor.world_editor import WorldEditor

NEARBY_SECTORS = 3


@dataclass(frozen=True)
class Nearby:
    node: Placed
    pose: Pose
    components: list[str]


class Selection:
    """Some nodes, of which the inspector shows the last; or a road or a building."""

    def __init__(self, editor: WorldEditor) -> None:
        self._editor, self._world = editor, editor.world
        self.nodes: list[Placed] = []
        self.feature: Road | Building | None = None
        self._nearby: list[Nearby] = []
        self._surveyed: object = None
        self._revision = -1

    def choose(self, nodes: list[Placed], adding: bool = False) -> None:
        """Adding one that is there takes it out."""
        kept = [node for node in self.nodes if adding and node not in nodes]
        self.nodes = kept + [
            node for node in nodes if len(nodes) > 1 or not adding or node not in self.nodes
        ]
        self.feature = None

    def choose_feature(self, feature: Road | Building | None) -> None:
        self.nodes, self.feature = [], feature

    def refresh(self) -> None:
        """Follows undo, redo and changes on the disk."""
        if self._revision == self._world._revision:
            return
        self._revision = self._world._revision
        self.nodes = [node for node in self.nodes if node.exists]
        kind = self._world.roads if isinstance(self.feature, Road) else self._world.buildings
        try:
            self.feature = self.feature and kind[self.feature.id]
        except DestroyedError:
            self.feature = None

    def nearby(self) -> list[Nearby]:
        """The roots round the camera's target."""
        editor, sectors = self._editor, self._world._sectors
        x, z = square_at((editor.camera.target.x, editor.camera.target.z))
        state = x, z, self._world._revision, editor.kitchen.shown
        if state != self._surveyed and not editor.is_dragging():
            self._surveyed, self._nearby = state, []
            for file in sectors.files():
                column, row = square_named(file) or (x, z)
                if max(abs(column - x), abs(row - z)) <= NEARBY_SECTORS:
                    nodes = (Placed(self._world, id) for id in sectors.entities(file))
                    self._nearby += [Nearby(one, one._pose(), one.components) for one in nodes]
        return self._nearby

    def centre(self) -> Vec3 | None:
        if isinstance(self.feature, Road):
            return self.feature.points[len(self.feature.points) // 2]
        if self.feature:
            return self._editor.sight.on_ground(self.feature.outline[0])
        return (
            sum((one.position for one in self.nodes), Vec3()) / len(self.nodes)
            if self.nodes
            else None
        )

    def actions(self) -> list[Action]:
        some, anything = bool(self.nodes), bool(self.nodes or self.feature)
        return [
            Action("Edit", "Select all nearby", self._choose_all, "Ctrl+A"),
            Action("Edit", "Duplicate", self._duplicate, "Ctrl+D", some),
            Action("Edit", "Delete", self._delete, "Delete", anything),
            Action("Edit", "Drop to the ground", self._drop, "G", some),
            Action(
                "Edit", "Parent to the last selected", self._parent, "Ctrl+P", len(self.nodes) > 1
            ),
            Action("Edit", "Take from its parent", self._unparent, "Ctrl+Shift+P", some),
            Action("Edit", "Save as a prefab…", self._ask_for_prefab, "Ctrl+G", some),
            Action("View", "Go to the selection", self.focus, "F", anything),
        ]

    def focus(self) -> None:
        if centre := self.centre():
            spread = max((centre.distance(node.position) for node in self.nodes), default=30)
            self._editor.camera.look_at(centre, 2.5 * spread + 18)

    def _choose_all(self) -> None:
        self.choose([one.node for one in self.nearby()])

    def _duplicate(self) -> None:
        with self._world.step("Duplicate"):
            self.nodes = [node.duplicate((2, 0, 0)) for node in outermost(self.nodes)[::-1]]

    def _delete(self) -> None:
        with self._world.step("Delete"):
            if self.feature:
                kind = (
                    self._world.roads if isinstance(self.feature, Road) else self._world.buildings
                )
                kind.delete(self.feature.id)
            for node in outermost(self.nodes):
                node.delete()
        for node in self.nodes:
            if not node._path:
                self._editor.view.erase(node.id)
        self.choose([])

    def _drop(self) -> None:
        """Onto whatever is under each, which may be a roof, a bridge or another entity."""
        ignored, sight = [node.id for node in self.nodes], self._editor.sight
        with self._world.step("Drop to the ground"):
            for node in outermost(self.nodes):
                x, y, z = node.position
                hit = self._editor.view.cast((x, y + 0.3, z), (0, -2000, 0), True, ignored)
                if (
                    hit
                    and SURFACES[hit[1]] != "terrain"
                    and hit[0][1] > sight.ground((x, z)) + 0.05
                ):
                    node.move(hit[0])
                else:
                    node.drop()

    def _parent(self) -> None:
        parent = self.nodes[-1]
        with self._world.step("Set the parent"):
            for node in outermost(self.nodes[:-1]):
                parent = node.set_parent(parent).parent or parent
        self.choose([parent])

    def _unparent(self) -> None:
        with self._world.step("Take from its parent"):
            self.nodes = [node.set_parent(None) for node in outermost(self.nodes)]

    def _ask_for_prefab(self) -> None:
        def save(name: str) -> None:
            self.choose([self._world.save_prefab(name, self.nodes)])

        text = "The name of the prefab. One copy of it takes the place of the selection."
        self._editor.ask("Save as a prefab", text, "", save)
