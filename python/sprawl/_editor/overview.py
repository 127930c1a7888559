"""The map of the whole world, on which a click moves the camera."""

from __future__ import annotations

from typing import TYPE_CHECKING

from _sprawl_editor import gui

from sprawl._editor.widgets import CHOSEN, WELL, faded
from sprawl.edit._grid import Place, centre_of, span_of

if TYPE_CHECKING:
    from sprawl._editor.world_editor import WorldEditor

CLOSEST = 400
"""Metres across."""


class Overview:
    def __init__(self, editor: WorldEditor) -> None:
        self._editor = editor
        self._area = editor.world._land.area
        self._span = span_of(self._area)
        self._centre = centre_of(self._area)

    def show(self, side: float) -> None:
        editor, (left, top) = self._editor, gui.cursor()
        gui.area("overview", (side, side))
        gui.tooltip("Click to go there. The wheel zooms.")
        if gui.item_hovered():
            self._span = min(max(self._span * 0.7 ** gui.wheel(), CLOSEST), span_of(self._area))
        if not gui.item_active():
            self._centre = self._kept_inside(editor.camera.target.x, editor.camera.target.z)
        scale = self._span / side
        west, north = (middle - self._span / 2 for middle in self._centre)

        def spot(x: float, z: float) -> Place:
            return left + (x - west) / scale, top + (z - north) / scale

        if gui.item_active():
            x, y = gui.mouse()
            editor.go_to((west + (x - left) * scale, north + (y - top) * scale))
        pen = gui.panel_pen()
        pen.clip((left, top), (left + side, top + side))
        pen.box((left, top), (left + side, top + side), WELL)
        corners = (west, north), (west + self._span, north + self._span)
        for image, least, most in editor.view.map(*corners, scale, bool(editor.options.screenshot)):
            pen.image(image, spot(*least), spot(*most))
        x, y = spot(editor.camera.target.x, editor.camera.target.z)
        right = editor.camera.right
        wings = [
            (x + 22 * right.z + way * right.x, y - 22 * right.x + way * right.z)
            for way in (-13, 13)
        ]
        pen.fill([(x, y), *wings], faded(CHOSEN, 0x70))
        pen.disc((x, y), 3.5, CHOSEN)
        pen.unclip()

    def _kept_inside(self, *place: float) -> Place:
        """The centre of a view that holds the place, and no more of the void than it must."""
        middle, area = centre_of(self._area), self._area
        slack = [max((area[axis + 2] - area[axis] - self._span) / 2, 0) for axis in (0, 1)]
        x, z = (min(max(place[a], middle[a] - slack[a]), middle[a] + slack[a]) for a in (0, 1))
        return x, z
