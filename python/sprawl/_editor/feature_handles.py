"""The handles and the settings of a selected road or building."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from _sprawl_editor import gui

from sprawl._editor.camera import LEFT
from sprawl._editor.widgets import CHOSEN, FAINT, TEXT, faded, named
from sprawl._maths import Vec3
from sprawl.edit import Building, Road
from sprawl.edit._buildings import BUILDING
from sprawl.edit._grid import Place
from sprawl.edit._lines import between, curve_through, flat, nearest_on
from sprawl.edit._roads import ROAD

if TYPE_CHECKING:
    from sprawl._editor.world_editor import WorldEditor

ROOF = -1
"""The handle that sets a building's height."""


class FeatureHandles:
    def __init__(self, editor: WorldEditor) -> None:
        self._editor, self._world, self._sketch = editor, editor.world, editor.sketch
        self._held: int | None = None
        self._places: list[Place] = []
        self._height = 0.0

    @property
    def is_held(self) -> bool:
        return self._held is not None

    def settings(self, feature: Road | Building) -> None:
        is_road = isinstance(feature, Road)
        gui.heading("Road" if is_road else "Building")
        with named(feature.id):
            edits = self._editor.form.rows(ROAD if is_road else BUILDING, feature.settings)
        if edits:
            (self._world.roads if is_road else self._world.buildings).change(feature.id, **edits)
        gui.text(
            "Drag a point to move it, or a small one to add one. Ctrl+click removes one.", FAINT
        )

    def work(self, feature: Road | Building) -> None:
        if self._held is None:
            self._places = list(feature.through if isinstance(feature, Road) else feature.outline)
            self._height = feature.height if isinstance(feature, Building) else 0
        elif gui.mouse_motion() != (0, 0):
            self._follow_mouse(self._held)
        corners = [self._editor.sight.on_ground(place) for place in self._places]
        if isinstance(feature, Building):
            self._draw_prism(corners)
        elif self._held is None:
            self._sketch.line(feature.points, CHOSEN, 2.5)
            corners = [Vec3(*nearest_on(feature.points, place)[1]) for place in self._places]
        else:
            line = curve_through(self._places, 8)
            self._sketch.line([self._editor.sight.on_ground(place) for place in line], CHOSEN, 2.5)
        self._offer(corners, isinstance(feature, Building))
        if self._held is not None and not gui.mouse_down(LEFT):
            self._held = None
            self._apply(feature)

    def _draw_prism(self, corners: list[Vec3]) -> None:
        level = max(corner.y for corner in corners) + self._height
        tops = [Vec3(corner.x, level, corner.z) for corner in corners]
        for line in ([*corners, corners[0]], [*tops, tops[0]], *zip(corners, tops, strict=True)):
            self._sketch.line(line, CHOSEN)
        roof = sum(tops, Vec3()) / len(tops)
        middle = roof + (
            0,
            36 * self._editor.camera.metres_per_point(roof),
            0,
        )
        self._sketch.line([roof, middle], CHOSEN)
        self._sketch.dot(middle, CHOSEN, 8, "↕")
        self._sketch.label(middle, f"{self._height:.1f} m")
        if self._is_taken(middle):
            self._held = ROOF

    def _is_taken(self, handle: Vec3) -> bool:
        is_pressed = self._held is None and gui.mouse_pressed(LEFT) and self._editor.mouse_is_free
        return is_pressed and self._sketch.is_under_mouse(handle)

    def _offer(self, corners: list[Vec3], is_ring: bool) -> None:
        for index, corner in enumerate(corners):
            self._sketch.dot(corner, TEXT if self._sketch.is_under_mouse(corner) else CHOSEN, 6)
            if self._is_taken(corner):
                self._held = index
                if gui.key_down("control"):
                    del self._places[index]
                    self._held = len(corners)
        for index, (start, end) in enumerate(pairwise([*corners, *corners[: int(is_ring)]])):
            middle = Vec3(*between(start, end, 0.5))
            if self._held is None:
                self._sketch.dot(middle, faded(CHOSEN, 0xA0), 3.5)
            if self._is_taken(middle):
                self._places.insert(index + 1, flat(middle))
                self._held = index + 1

    def _follow_mouse(self, held: int) -> None:
        if held == ROOF:
            foot = self._editor.sight.on_ground(self._places[0])
            rise = -gui.mouse_motion()[1] * self._editor.camera.metres_per_point(foot)
            self._height = min(max(self._height + rise, 0.5), 1000)
        elif held < len(self._places) and (land := self._editor.sight.land_under(gui.mouse())):
            place = self._editor.snapped(flat(land))
            if place not in self._places:
                self._places[held] = place

    def _apply(self, feature: Road | Building) -> None:
        if isinstance(feature, Road):
            if tuple(self._places) != feature.through:
                self._world.roads.reshape(feature.id, self._places)
        elif self._height != feature.height:
            self._world.buildings.change(feature.id, height=round(self._height, 1))
        elif tuple(self._places) != feature.outline:
            self._world.buildings.reshape(feature.id, self._places)
