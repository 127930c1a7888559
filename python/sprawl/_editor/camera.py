"""The editors' camera, which flies and orbits, and the way between the world and the window."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from _sprawl_editor import gui

from sprawl._editor.layout import view_box
from sprawl._maths import Point, Rotation, Vec3

type Spot = tuple[float, float]
"""Points of the interface, from the window's top left."""

HALF_HEIGHT = math.tan(math.pi / 6)
"""Of the picture, one metre ahead."""
TURN = 0.25
"""Degrees for each point that the mouse moves."""
FLIGHT = {"w": (0, 0, -1), "s": (0, 0, 1), "a": (-1, 0, 0), "d": (1, 0, 0)}
GLIDE = {"up": (0, 0, -1), "down": (0, 0, 1), "left": (-1, 0, 0), "right": (1, 0, 0)}
LEFT, RIGHT, MIDDLE = range(3)


class Camera:
    def __init__(self, target: Vec3, distance: float, yaw: float, pitch: float) -> None:
        self.target, self.distance, self.yaw, self.pitch = target, distance, yaw, pitch
        self.size: Spot = (1440, 860)
        self.is_steered = False
        self.settle()

    @property
    def nearest(self) -> float:
        return min(max(self.distance / 100, 0.001), 0.5)

    def settle(self) -> None:
        """Call it after changing the target, the distance or an angle."""
        self.rotation = Rotation.about((0, 1, 0), self.yaw) @ Rotation.about((1, 0, 0), self.pitch)
        self.right, self.up = self.rotation * (1, 0, 0), self.rotation * (0, 1, 0)
        self.ahead = self.rotation * (0, 0, -1)
        self.eye = self.target - self._towards_target() * self.distance

    def look_at(self, target: Point, distance: float | None = None) -> None:
        self.target, self.distance = Vec3(*target), distance or self.distance
        self.settle()

    def steer(self, seconds: float, flies: bool) -> None:
        """The right button looks round and flies, or else orbits as the middle one does."""
        self.size = gui.window_size()
        orbits = gui.mouse_down(MIDDLE) or (gui.key_down("alt") and gui.mouse_down(LEFT))
        is_held = orbits or gui.mouse_down(RIGHT)
        x, y = gui.mouse_motion() if self.is_steered and is_held else (0, 0)
        self.is_steered = is_held and (self.is_steered or not gui.wants_mouse())
        if orbits and gui.key_down("shift"):
            self.target += (self.up * y - self.right * x) * self.metres_per_point(self.target)
        elif self.is_steered:
            eye = self.eye
            self.yaw, self.pitch = self.yaw - x * TURN, min(max(self.pitch - y * TURN, -89), 89)
            self.settle()
            if flies and not orbits:
                self.target = (
                    eye
                    + self._towards_target() * self.distance
                    + self._flight() * min(seconds, 0.2)
                )
        if not gui.wants_mouse():
            self.distance = min(max(self.distance * 0.85 ** gui.wheel(), 0.05), 6000)
        if flies and not gui.wants_keys():
            way = sum((way for key, way in GLIDE.items() if gui.key_down(key)), Vec3())
            self.target += (
                Rotation.about((0, 1, 0), self.yaw) * way * self.distance * min(seconds, 0.2)
            )
        self.settle()

    def ray(self, spot: Spot) -> Vec3:
        """The direction from the eye."""
        scale = 2 * HALF_HEIGHT / self.size[1]
        x, y = (spot[0] - self.size[0] / 2) * scale, (self.size[1] / 2 - spot[1]) * scale
        return (self.ahead + self.right * x + self.up * y).normalised()

    def metres_per_point(self, place: Point) -> float:
        return max(self._seen(place)[2], self.nearest) * 2 * HALF_HEIGHT / self.size[1]

    def spot(self, place: Point) -> Spot | None:
        """None if it is behind the eye."""
        seen = self._seen(place)
        return self._projected(seen) if seen[2] >= self.nearest else None

    def lines(self, places: Sequence[Point]) -> Iterator[list[Spot]]:
        """The parts of a line that are in front of the eye."""
        part: list[Spot] = []
        near = self.nearest
        for start, end in pairwise(map(self._seen, places)):
            if start[2] < near and end[2] < near:
                continue
            share = (near - start[2]) / (end[2] - start[2] or 1)
            cut = (
                start[0] + (end[0] - start[0]) * share,
                start[1] + (end[1] - start[1]) * share,
                near,
            )
            part = part or [self._projected(start if start[2] >= near else cut)]
            part.append(self._projected(end if end[2] >= near else cut))
            if end[2] < near:
                yield part
                part = []
        if part:
            yield part

    def _seen(self, place: Point) -> tuple[float, float, float]:
        eye, right, up, ahead = self.eye, self.right, self.up, self.ahead
        x, y, z = place[0] - eye[0], place[1] - eye[1], place[2] - eye[2]
        return (
            x * right[0] + y * right[1] + z * right[2],
            x * up[0] + y * up[1] + z * up[2],
            x * ahead[0] + y * ahead[1] + z * ahead[2],
        )

    def _projected(self, seen: tuple[float, float, float]) -> Spot:
        scale = self.size[1] / (2 * HALF_HEIGHT * seen[2])
        return self.size[0] / 2 + seen[0] * scale, self.size[1] / 2 - seen[1] * scale

    def _towards_target(self) -> Vec3:
        """The target is in the middle of what the panels leave free."""
        (left, top), (right, bottom) = view_box(self.size)
        return self.ray(((left + right) / 2, (top + bottom) / 2))

    def _flight(self) -> Vec3:
        way = self.rotation * sum((way for key, way in FLIGHT.items() if gui.key_down(key)), Vec3())
        way += (0, gui.key_down("e") - gui.key_down("q"), 0)
        return way * max(self.distance, 5) * (4 if gui.key_down("shift") else 1)
