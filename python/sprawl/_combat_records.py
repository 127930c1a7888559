"""What the events of combat tell. The entities in them may be gone by the time they are read."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from sprawl._maths import Vec3

if TYPE_CHECKING:
    from sprawl._entity import Entity
    from sprawl._players import Player

type Cause = Literal["blast", "shot", "fire", "gas", "crash", "other"]
type Outcome = Literal["hit", "bounce", "stick", "pierce", "blocked", "ricochet", "splash"]
CAUSES: tuple[Cause, ...] = get_args(Cause.__value__)
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome.__value__)


def _player_of(entity: Entity | None) -> Player | None:
    if entity is None or not entity.alive or (player := entity.player) is None:
        return None
    is_passenger = entity.has("sprawl.character") and entity != player.character
    return None if is_passenger else player


class Shot(NamedTuple):
    """A projectile has been fired or thrown. The event "fired" gives it as `shot`."""

    projectile: Entity
    """What is on its way."""
    name: str
    """Of the projectile, such as "bullet"."""
    source: Entity
    """The weapon, or the thrower."""
    owner: Entity | None
    """Who is credited."""
    position: Vec3
    """Where it has started, in world metres."""
    velocity: Vec3
    """Metres a second."""

    @property
    def credited(self) -> Player | None:
        """The owner's player, if any."""
        return _player_of(self.owner)


class Impact(NamedTuple):
    """A projectile has met something. The event "impact" gives it as `impact`."""

    projectile: Entity
    """It is gone, if it has stopped."""
    name: str
    """Of the projectile."""
    outcome: Outcome
    """Against armour it is "pierce", "blocked" or "ricochet"."""
    target: Entity | None
    """None for the map's own ground, water, roads and buildings."""
    owner: Entity | None
    """Who is credited."""
    position: Vec3
    """In world metres."""
    normal: Vec3
    """Away from the surface."""

    @property
    def credited(self) -> Player | None:
        """The owner's player, if any."""
        return _player_of(self.owner)


class Explosion(NamedTuple):
    """Something has blown up. The event "explosion" gives it as `explosion`."""

    position: Vec3
    """In world metres."""
    radius: float
    """Metres."""
    owner: Entity | None
    """Who has started the chain."""
    source: Entity
    """It is gone, unless it has left a wreck."""

    @property
    def credited(self) -> Player | None:
        """The owner's player, if any."""
        return _player_of(self.owner)


class Damage(NamedTuple):
    """The events "damaged" and "wrecked" give it as `damage`."""

    entity: Entity
    """That which has the `health`."""
    points: float
    """How many it has lost. Zero for "wrecked"."""
    cause: Cause
    """For "wrecked", that of the last damage."""
    attacker: Entity | None
    """For "wrecked", the last that there was."""
    position: Vec3
    """Of the entity, in world metres."""

    @property
    def credited(self) -> Player | None:
        """The attacker's player, if any."""
        return _player_of(self.attacker)
