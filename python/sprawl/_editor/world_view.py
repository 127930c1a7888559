"""What is where in the world editor's view: the ground, and what the mouse is over."""

from dataclasses import dataclass

import _sprawl_editor

from sprawl._editor.camera import Camera, Spot
from sprawl._maths import Vec3
from sprawl._records import SURFACES
from sprawl.edit import World
from sprawl.edit._grid import Place

# Metres.
FARTHEST = 8000
HIGHEST_ROAD = 2
"""Above the terrain. What is higher is a bridge."""


@dataclass(frozen=True)
class Touch:
    position: Vec3
    surface: str


class WorldView:
    def __init__(self, world: World, view: _sprawl_editor.View, camera: Camera) -> None:
        self._world, self._view, self._camera = world, view, camera

    def ground(self, at: Place) -> float:
        """The height at which the cooker stands an entity. Far away, that of the bare land."""
        land, road = self._world.terrain.height(at), None
        start = Vec3(at[0], land + 30, at[1])
        for _ in range(8):
            if (hit := self._view.cast(start, (0, -100, 0), False, [])) is None:
                break
            height, surface = hit[0][1], SURFACES[hit[1]]
            if surface == "terrain":
                return road if road is not None and road < height + HIGHEST_ROAD else height
            road = height if surface == "road" else road
            start = Vec3(at[0], height - 0.02, at[1])
        return land

    def on_ground(self, at: Place) -> Vec3:
        return Vec3(at[0], self.ground(at), at[1])

    def under(self, spot: Spot, solid_entities: bool = False) -> Touch | None:
        eye, ray = self._camera.eye, self._camera.ray(spot)
        if hit := self._view.cast(eye, ray * FARTHEST, solid_entities, []):
            return Touch(Vec3(*hit[0]), SURFACES[hit[1]])
        land = self.land_under(spot)
        return land and Touch(land, "terrain")

    def land_under(self, spot: Spot) -> Vec3 | None:
        """It looks through all that stands there, and knows of edits before they are cooked."""
        eye, ray = self._camera.eye, self._camera.ray(spot)
        along = 0.0
        for _ in range(40):
            point = eye + ray * along
            above = point.y - self._world.terrain.height(point)
            if abs(above) < 0.05:
                return point if self.holds(point) else None
            along += above / max(-ray.y, 0.25) * 0.8
            if not 0 <= along <= FARTHEST:
                return None
        return point if abs(above) < 2 and self.holds(point) else None

    def holds(self, point: Vec3) -> bool:
        west, north, east, south = self._world._land.area
        return west <= point.x < east and north <= point.z < south
