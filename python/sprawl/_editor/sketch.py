"""Lines, handles and labels that are drawn over the view, at places in the world."""

import math
from collections.abc import Sequence

from _sprawl_editor import gui

from sprawl._editor.camera import Camera, Spot
from sprawl._editor.widgets import SHADE, TEXT
from sprawl._maths import Point, Vec3
from sprawl.edit._poses import Pose

GRASP = 9
"""Points within which the mouse takes hold of a handle."""


def circle(centre: Point, across: Vec3, along: Vec3, corners: int = 48) -> list[Vec3]:
    """`across` and `along` are two radii at right angles."""
    angles = (index * math.tau / corners for index in range(corners + 1))
    return [across * math.cos(angle) + along * math.sin(angle) + centre for angle in angles]


class Sketch:
    def __init__(self, camera: Camera) -> None:
        self.camera = camera

    def line(self, places: Sequence[Point], colour: int, width: float = 1.5) -> None:
        for part in self.camera.lines(places):
            gui.view_pen().line(part, colour, width)

    def box(self, pose: Pose, least: Point, most: Point, colour: int) -> None:
        rounds = [
            (least[0], least[2]),
            (most[0], least[2]),
            (most[0], most[2]),
            (least[0], most[2]),
        ]
        low, high = ([pose.apply((x, y, z)) for x, z in rounds] for y in (least[1], most[1]))
        for edge in ([*low, low[0]], [*high, high[0]], *zip(low, high, strict=True)):
            self.line(edge, colour)

    def ball(self, centre: Point, radius: float, colour: int) -> None:
        x, y, z = Vec3(radius, 0, 0), Vec3(0, radius, 0), Vec3(0, 0, radius)
        for across, along in ((x, z), (x, y), (y, z)):
            self.line(circle(centre, across, along), colour, 1)

    def arrow(self, start: Point, end: Point, colour: int, width: float = 2) -> None:
        self.line([start, end], colour, width)
        tail, tip = self.camera.spot(start), self.camera.spot(end)
        if tail and tip and (length := math.dist(tail, tip)) > 1:
            x, y = ((tip[axis] - tail[axis]) / length * 6 for axis in (0, 1))
            head = [
                (tip[0] + 2 * x, tip[1] + 2 * y),
                (tip[0] - y, tip[1] + x),
                (tip[0] + y, tip[1] - x),
            ]
            gui.view_pen().fill(head, colour)

    def dot(self, place: Point, colour: int, radius: float = 5, sign: str = "") -> Spot | None:
        if spot := self.camera.spot(place):
            pen = gui.view_pen()
            pen.disc(spot, radius + 1.5, SHADE)
            pen.disc(spot, radius, colour)
            if sign:
                pen.text((spot[0] - gui.text_width(sign) / 2, spot[1] - 8), sign, 0x101216FF)
        return spot

    def label(self, place: Point, text: str, colour: int = TEXT) -> None:
        if spot := self.camera.spot(place):
            x, y = spot[0] + 14, spot[1] - 8
            gui.view_pen().box((x - 4, y - 1), (x + gui.text_width(text) + 4, y + 17), SHADE)
            gui.view_pen().text((x, y), text, colour)

    def is_under_mouse(self, place: Point) -> bool:
        spot = self.camera.spot(place)
        return spot is not None and math.dist(spot, gui.mouse()) <= GRASP and not gui.wants_mouse()
