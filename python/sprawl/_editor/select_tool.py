"""Selecting by a click or a box, and moving what is selected."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from _sprawl_editor import gui

from sprawl._editor.camera import LEFT, Spot
from sprawl._editor.feature_handles import FeatureHandles
from sprawl._editor.gizmo import Drag
from sprawl._editor.tool import Tool
from sprawl._editor.widgets import ACCENT, FAINT, faded
from sprawl.edit import Placed
from sprawl.edit._poses import Pose
from sprawl.edit._world import outermost

if TYPE_CHECKING:
    from sprawl._editor.world_editor import WorldEditor

LEAST_DRAG = 5
"""Points."""


class SelectTool(Tool):
    name = "Select"
    hint = (
        "Click or drag a box to select; Shift adds. Hold the right button and use WASD to fly. "
        "The middle button orbits."
    )

    def __init__(self, editor: WorldEditor) -> None:
        super().__init__(editor)
        self._selection, self._gizmo = editor.selection, editor.gizmo
        self._handles = FeatureHandles(editor)
        self._corner: Spot | None = None
        self._starts: dict[Placed, Pose] = {}

    def is_dragging(self) -> bool:
        """A child shows where it is only once it is cooked, so that goes on while it is moved."""
        moves_roots = bool(self._starts) and not any(node._path for node in self._starts)
        return moves_roots or self._handles.is_held

    def settings(self) -> None:
        if nodes := self._selection.nodes:
            if len(nodes) > 1:
                gui.text(f"{len(nodes)} are selected. Components change in all of them.", FAINT)
            self.editor.inspector.show(nodes[-1], nodes[:-1])
        elif self._selection.feature:
            self._handles.settings(self._selection.feature)
        else:
            gui.text("Select an entity, a road or a building to see its settings.", FAINT)

    def work(self) -> None:
        if self._selection.feature:
            self._handles.work(self._selection.feature)
        elif self._selection.nodes and (centre := self._selection.centre()):
            self._use_gizmo(self._gizmo.use(centre, self.editor.mouse_is_free))
        else:
            self._gizmo.held, self._starts = None, {}
        if self.is_pressed and self._gizmo.held is None and not self._handles.is_held:
            self._corner = gui.mouse()
        elif self._corner:
            self._sweep(self._corner, gui.mouse())

    def cancel(self) -> bool:
        self._selection.choose([])
        return True

    def _use_gizmo(self, drag: Drag | None) -> None:
        if drag:
            self._starts = self._starts or {n: n._pose() for n in outermost(self._selection.nodes)}
            with self.world.step(self._gizmo.mode):
                for node, start in self._starts.items():
                    self._move(node, start, drag.applied_to(start))
        if self._gizmo.held is None:
            self._starts = {}

    def _move(self, node: Placed, start: Pose, goal: Pose) -> None:
        ground, before, position = self.editor.sight.ground, node._pose(), goal.position
        if node.on_ground:
            climb = ground((position.x, position.z)) - ground((start.position.x, start.position.z))
            position += (0, climb, 0)
        node.move(position, rotation=goal.rotation, scale=goal.scale)
        if not node._path:
            self.editor.view.shift(node.id, before, node._pose())

    def _sweep(self, start: Spot, end: Spot) -> None:
        is_box, adding = math.dist(start, end) >= LEAST_DRAG, gui.key_down("shift")
        (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
        if gui.mouse_down(LEFT):
            if is_box:
                gui.view_pen().box((left, top), (right, bottom), faded(ACCENT, 0x48))
            return
        self._corner = None
        if not is_box:
            return self._click(adding)
        spots = (
            (one.node, self.editor.camera.spot(one.pose.position))
            for one in self._selection.nearby()
        )
        inside = [n for n, at in spots if at and left <= at[0] <= right and top <= at[1] <= bottom]
        self._selection.choose(inside, adding)

    def _click(self, adding: bool) -> None:
        camera, nearby = self.editor.camera, self._selection.nearby()
        marked = [one.node for one in nearby if self.sketch.is_under_mouse(one.pose.position)]
        id, distance = self.editor.view.pick(camera.eye, camera.ray(gui.mouse()))
        touch = self.editor.sight.under(gui.mouse())
        is_in_front = touch is None or distance <= camera.eye.distance(touch.position) + 0.1
        if marked or (id and is_in_front and Placed(self.world, id).exists):
            self._selection.choose(marked[:1] or [Placed(self.world, id)], adding)
        elif touch and touch.surface == "building":
            within = touch.position + camera.ray(gui.mouse()) * 0.4
            self._selection.choose_feature(self.world.buildings.at(within))
        elif touch and touch.surface == "road":
            roads = self.world.roads.near(touch.position, 20)
            self._selection.choose_feature(roads[0] if roads else None)
        else:
            self._selection.choose([], adding)
