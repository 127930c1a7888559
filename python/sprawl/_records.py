"""What queries and collisions give."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from sprawl._maths import Vec3

if TYPE_CHECKING:
    from sprawl._entity import Entity

type Surface = Literal["terrain", "road", "building", "water", "object"]
SURFACES: tuple[Surface, ...] = ("terrain", "road", "building", "water", "object")


class RoadPlace(NamedTuple):
    """A place in the middle of a lane."""

    position: Vec3
    """On the road's surface."""
    direction: Vec3
    """The way that traffic goes, with length 1."""


class Hit(NamedTuple):
    """Where a ray has met a surface."""

    position: Vec3
    """In world metres."""
    normal: Vec3
    """Away from the surface, on the ray's side."""
    surface: Surface
    """Whatever can move is an "object"."""
    entity: Entity | None
    """None for the map's own ground, roads and buildings."""
    distance: float
    """Metres from the ray's start."""


class Contact(NamedTuple):
    """The start of a collision."""

    other: Entity | None
    """None for the map's own ground, roads and buildings."""
    surface: Surface
    """Of the other."""
    position: Vec3
    """In world metres."""
    normal: Vec3
    """Towards the other."""
    speed: float
    """Metres a second at which they met."""
