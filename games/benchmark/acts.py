"""Where and when each part of the battle is fought."""

from dataclasses import dataclass

import sprawl
from stage import GROUND, LINE, SHORE, TOWN, WOOD

ACT_SECONDS = 60.0


@dataclass(frozen=True)
class Act:
    name: str
    x: float
    hour: float
    spacing: float  # Metres between the two files of a column.

    def at(self, east: float, up: float, south: float) -> sprawl.Vec3:
        return sprawl.Vec3(self.x + east, GROUND + up, LINE + south)


ACTS = (Act("Town", TOWN, 16.6, 7), Act("Wood", WOOD, 14.0, 14), Act("Shore", SHORE, 18.0, 22))


def act_at(seconds: float) -> tuple[Act, float]:
    """With the seconds since it began."""
    number = min(int(seconds / ACT_SECONDS), len(ACTS) - 1)
    return ACTS[number], seconds - number * ACT_SECONDS
