"""The handles that move, turn and scale a selection."""

import math
from dataclasses import dataclass

from _sprawl_editor import gui

from sprawl._editor.camera import LEFT
from sprawl._editor.sketch import GRASP, Sketch, circle
from sprawl._editor.widgets import CHOSEN, TEXT
from sprawl._maths import Rotation, Vec3
from sprawl.edit._lines import nearest_on
from sprawl.edit._poses import Pose

MODES = ("Move", "Rotate", "Scale")
AXES = (Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1))
COLOURS = (0xF0524AFF, 0x6FD34FFF, 0x4A90F0FF, TEXT)
CENTRE = 3
LENGTH = 80
"""Points."""


@dataclass
class Snapping:
    is_on: bool = False
    metres: float = 1.0
    degrees: float = 15.0
    factor: float = 0.1


@dataclass(frozen=True)
class Drag:
    """All that has been done since the handle was taken."""

    pivot: Vec3
    offset: Vec3 = Vec3()  # noqa: RUF009
    turn: Rotation = Rotation()  # noqa: RUF009
    factor: float = 1.0

    def applied_to(self, pose: Pose) -> Pose:
        position = self.pivot + self.turn * (pose.position - self.pivot) * self.factor + self.offset
        return Pose(position, self.turn @ pose.rotation, pose.scale * self.factor)


class Gizmo:
    def __init__(self, sketch: Sketch) -> None:
        self._sketch, self._camera = sketch, sketch.camera
        self.mode = MODES[0]
        self.snapping = Snapping()
        self.held: int | None = None
        self._pivot = self._grip = Vec3()
        self._start = (0.0, 0.0)

    def use(self, pivot: Vec3, may_take: bool) -> Drag | None:
        """Draws it. While a handle is held, and as it is let go, it gives the drag."""
        lit = self._nearest_handle(pivot) if may_take and self.held is None else self.held
        drag = self._drag(self.held) if self.held is not None else None
        if not gui.mouse_down(LEFT):
            self.held = None
        elif lit is not None and self.held is None and gui.mouse_pressed(LEFT):
            self.held, self._pivot, self._start = lit, pivot, gui.mouse()
            self._grip = self._touched(lit) or pivot
        for handle, line in enumerate(self._handles(pivot)):
            colour = CHOSEN if handle == lit else COLOURS[handle]
            if self.mode == "Move" and handle != CENTRE:
                self._sketch.arrow(line[0], line[-1], colour, 3)
            else:
                self._sketch.line(line, colour, 3)
            if self.mode != "Rotate" and (handle == CENTRE or self.mode == "Scale"):
                self._sketch.dot(line[-1], colour)
        return drag

    def _handles(self, pivot: Vec3) -> list[list[Vec3]]:
        reach = LENGTH * self._camera.metres_per_point(pivot)
        if self.mode == "Rotate":
            return [circle(pivot, AXES[at - 2] * reach, AXES[at - 1] * reach) for at in range(3)]
        arms = [[pivot + axis * (reach / 6), pivot + axis * reach] for axis in AXES]
        return [*arms, [pivot, pivot]]

    def _nearest_handle(self, pivot: Vec3) -> int | None:
        found = [
            (nearest_on(part, gui.mouse())[0] - 4 * (handle == CENTRE), handle)
            for handle, line in enumerate(self._handles(pivot))
            for part in self._camera.lines(line)
        ]
        return min(found)[1] if found and min(found)[0] <= GRASP - 2 else None

    def _touched(self, handle: int) -> Vec3 | None:
        """Where the mouse meets the plane in which the handle works."""
        ray, view = self._camera.ray(gui.mouse()), self._pivot - self._camera.eye
        if handle == CENTRE or self.mode == "Rotate":
            normal = AXES[1 if handle == CENTRE else handle]
        else:
            normal = view - AXES[handle] * view.dot(AXES[handle])
        along = view.dot(normal) / ray.dot(normal) if abs(ray.dot(normal)) > 1e-6 else -1
        return self._camera.eye + ray * along if 0 < along < 50 * view.length else None

    def _snapped(self, value: float, step: float) -> float:
        """Ctrl turns snapping the other way."""
        is_on = self.snapping.is_on != gui.key_down("control")
        return round(value / step) * step if is_on else value

    def _drag(self, handle: int) -> Drag | None:
        pivot, snapping = self._pivot, self.snapping
        if gui.mouse() == self._start and gui.mouse_motion() == (0, 0):
            return None
        if self.mode == "Scale":
            centre, mouse = self._camera.spot(pivot) or self._start, gui.mouse()
            if handle == CENTRE:
                factor = 2 ** ((mouse[0] - self._start[0] - mouse[1] + self._start[1]) / LENGTH)
            else:
                factor = math.dist(mouse, centre) / max(math.dist(self._start, centre), 1)
            return Drag(pivot, factor=max(self._snapped(factor, snapping.factor), 0.01))
        if (touched := self._touched(handle)) is None:
            return None
        if self.mode == "Rotate":
            start, now = self._grip - pivot, touched - pivot
            angle = math.degrees(math.atan2(start.cross(now).dot(AXES[handle]), start.dot(now)))
            turn = Rotation.about(AXES[handle], self._snapped(angle, snapping.degrees))
            return Drag(pivot, turn=turn)
        offset = Vec3()
        for axis in (AXES[0], AXES[2]) if handle == CENTRE else (AXES[handle],):
            goal = self._snapped((pivot + touched - self._grip).dot(axis), snapping.metres)
            offset += axis * (goal - pivot.dot(axis))
        return Drag(pivot, offset)
