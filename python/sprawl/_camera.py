"""A client's camera."""

import math
from collections.abc import Callable
from typing import Literal

import _sprawl
from _sprawl import CameraMode

from sprawl._checks import FilePath
from sprawl._entity import Entity
from sprawl._maths import Point, Rotation, Vec3, finite, vector
from sprawl._pictures import Pictures

_NOWHERE = Vec3()


class Camera:
    """What a player sees. If what it follows is gone, it stays where it was."""

    def __init__(
        self, native: _sprawl.Client, units: Callable[[], tuple[float, float]], pictures: Pictures
    ) -> None:
        self._native = native
        self._pictures = pictures
        self._units = units
        self._field_of_view: float | None = None

    def chase(self, entity: Entity | None = None) -> None:
        """Trails an entity on a boom that avoids walls; with none, whatever body the player has."""
        self._native.set_shot(CameraMode.chase, _id_of(entity), _NOWHERE, _NOWHERE)

    def sight(self, zoom: float = 4.0) -> None:
        """Looks from the person's eyes or from over the gun, with a `zoom` of 1 to 40."""
        if not 1 <= (zoom := finite(zoom, "zoom")) <= 40:
            raise ValueError(f"zoom must be from 1 to 40, not {zoom:g}")
        self._native.set_sight(zoom)

    def point_at(self, point: Point) -> None:
        """Swings the view of a person or a turret to a point, as the mouse would."""
        target = _place(point, "point")
        for _ in range(8):  # The eye swings too.
            self._native.look_along(target - self.position)

    def aerial(self, entity: Entity | None = None) -> None:
        """Like `chase`, from high above."""
        self._native.set_shot(CameraMode.aerial, _id_of(entity), _NOWHERE, _NOWHERE)

    def follow(self, entity: Entity | None = None, offset: Point = (0, 3, 8)) -> None:
        """Rides at an offset in the entity's own axes, and looks at it."""
        if (eye := _place(offset, "offset")) == _NOWHERE:
            raise ValueError("offset must not be zero")
        self._native.set_shot(CameraMode.follow, _id_of(entity), eye, _NOWHERE)

    def look(self, eye: Point, at: Point) -> None:
        """Stands still. Call it in each frame for a move of your own."""
        start, target = _place(eye, "eye"), _place(at, "at")
        if start == target:
            raise ValueError("the eye cannot look at itself")
        self._native.set_shot(CameraMode.fixed, 0, start, target)
        self._native.place_camera()  # Effects in the next tick take their detail from here.

    @property
    def mode(self) -> Literal["chase", "aerial", "follow", "fixed", "free", "sight"]:
        """The view in use, which the user may have chosen instead of the game's."""
        return self._native.camera_mode().name  # type: ignore[return-value]

    @property
    def field_of_view(self) -> float | None:
        """Degrees from top to bottom, from 1 to 170, or `None` for the mode's own."""
        return self._field_of_view

    @field_of_view.setter
    def field_of_view(self, degrees: float | None) -> None:
        if degrees is not None and not 1 <= (degrees := finite(degrees, "field_of_view")) <= 170:
            raise ValueError(f"field_of_view must be from 1 to 170, not {degrees:g}")
        self._native.set_field_of_view(None if degrees is None else math.radians(degrees))
        self._field_of_view = degrees

    @property
    def position(self) -> Vec3:
        """Where the eye is in this frame."""
        return Vec3(*self._native.view()[0])

    @property
    def forward(self) -> Vec3:
        """The way that it looks in this frame."""
        return Rotation(*self._native.view()[1]) * (0, 0, -1)

    def to_screen(self, point: Point) -> tuple[float, float] | None:
        """Where a point is in the interface's units, or `None` if it is behind the eye."""
        eye, turn, field_of_view = self._native.view()
        x, y, z = Rotation(*turn).inverse() * (vector(point, "point") - eye)
        if z > -1e-6:
            return None
        width, height = self._units()
        scale = height / 2 / math.tan(field_of_view / 2) / -z
        return width / 2 + x * scale, height / 2 - y * scale

    @property
    def quality(self) -> str:
        """`software`, `minimal`, `medium` or `ultra`. A window remembers it for the player."""
        return self._pictures.quality

    @quality.setter
    def quality(self, level: str) -> None:
        self._pictures.ask_for_quality(level)

    def save_picture(
        self,
        file: FilePath,
        *,
        size: tuple[int, int] = (1280, 720),
        hour: float | None = None,
        quality: Literal["software", "minimal", "medium", "ultra"] | None = None,
        hud: bool = False,
    ) -> None:
        """With no window: writes what it sees now as a PNG file. Call it again for a sequence."""
        self._pictures.save(file, size, hour, quality, hud)


def _place(point: Point, name: str) -> Vec3:
    place = vector(point, name)
    if max(map(abs, place)) > 1e6:
        raise ValueError(f"{name} must be within 1,000 km of zero, not {place}")
    return place


def _id_of(entity: Entity | None) -> int:
    if entity is None:
        return 0
    if not isinstance(entity, Entity):
        raise TypeError(f"a camera follows an Entity, not {type(entity).__name__}")
    return entity.id
