"""Places on the battlefield."""

import math

import sprawl
from hills import POST

POST_METRES = 22.0  # The radius of the ground that raiders must stand on.
DESERTION_METRES = 250.0  # With every player further away, the post falls by itself.


def at_post(east: float = 0.0, south: float = 0.0) -> sprawl.Vec3:
    """A point near the post. Its height is left at zero."""
    return sprawl.Vec3(POST[0] + east, 0, POST[1] + south)


def from_post(point: sprawl.Vec3) -> float:
    return math.dist((point.x, point.z), POST)


def flat(way: sprawl.Vec3) -> sprawl.Vec3:
    return sprawl.Vec3(way.x, 0, way.z)


def on_ground(sim: sprawl.Simulation, point: sprawl.Vec3) -> sprawl.Vec3:
    hit = sim.ground(point.x, point.z)
    return hit.position if hit else point


def middle_of(tank: sprawl.Entity) -> sprawl.Vec3:
    """High on the hull, and under the thick turret."""
    return tank.position + tank.rotation * (0, 1.2, 0)
