"""Picks the rock, ruin or wreck that a raider makes for next."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import sprawl
from field import flat, from_post, middle_of, on_ground

SHELTERS = ("rock_large", "ruin_wall", "ruin_house")  # Prefabs that can hide a tank.
LONGEST_DASH = 130.0  # Metres.
LEAST_GAIN = 35.0  # Metres nearer to the post.
UP = sprawl.Vec3(0, 1, 0)


class Cover(NamedTuple):
    hide: sprawl.Vec3  # Out of the threat's sight.
    peek: sprawl.Vec3  # Beside it, with a clear shot.


def is_exposed(sim: sprawl.Simulation, spot: sprawl.Vec3, threat: sprawl.Entity) -> bool:
    """Whether the threat could hit a tank that stood there."""
    eye = middle_of(threat) + UP * 0.9
    hit = sim.ray(eye, spot + UP * 1.5, ignore=threat)
    return hit is None or hit.position.distance(spot) < 4.5


def _is_shelter(thing: sprawl.Entity) -> bool:
    return thing.name in SHELTERS or (thing.has("turret") and thing.health.state == "wrecked")


def _covers_at(shelter: sprawl.Entity, threat: sprawl.Entity) -> Iterator[Cover]:
    sim = shelter.sim
    away = flat(shelter.position - threat.position).normalised()
    hide = on_ground(sim, shelter.position + away * 10)
    if is_exposed(sim, hide, threat):
        return
    for side in (1, -1):
        peek = on_ground(sim, hide + away.cross(UP) * (9 * side) - away * 3)
        if is_exposed(sim, peek, threat):
            yield Cover(hide, peek)


def next_cover(
    tank: sprawl.Entity, threat: sprawl.Entity, taken: Sequence[sprawl.Vec3]
) -> Cover | None:
    """One that is a short dash away and nearer to the post, and that no comrade has taken."""
    here, chance = tank.position, tank.sim.random
    choices = [
        cover
        for thing in tank.sim.near(here, LONGEST_DASH, kinds=("object", "building", "vehicle"))
        if _is_shelter(thing) and from_post(thing.position) < from_post(here) - LEAST_GAIN
        for cover in _covers_at(thing, threat)
        if all(cover.hide.distance(other) > 20 for other in taken)
    ]

    def cost(cover: Cover) -> float:
        gain = from_post(here) - from_post(cover.hide)
        return here.distance(cover.hide) - 0.8 * gain + chance.uniform(0, 15)

    return min(choices, key=cost, default=None)
