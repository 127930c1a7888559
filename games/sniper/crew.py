"""Who is on which side in a team battle."""

from typing import Literal

import sprawl

type Side = Literal["hill", "valley"]

SIDES: tuple[Side, Side] = ("hill", "valley")
PAINTS = {"hill": "#6f7a55", "valley": "#b08a52"}


def other(side: str) -> Side:
    return "valley" if side == "hill" else "hill"


class Crew(sprawl.Behaviour):
    """On each tank, whether a player drives it or not."""

    side: Side = "hill"
    place: int = 0  # In its side's line.
    shown_until: float = sprawl.field(0.0, visible="server")  # To the other side.


class Volunteer(sprawl.Behaviour):
    """On each player."""

    ready: bool = False
    victories: int = sprawl.field(0, persistent=True)

    @sprawl.remote
    def set_ready(self, player: sprawl.Player, ready: bool) -> None:
        self.ready = ready and self.sim.game.state != "fighting"


def fit_tanks(sim: sprawl.Simulation, side: str) -> list[sprawl.Entity]:
    """Those of a side that are not wrecked. A client knows only the enemies that are spotted."""
    tanks = (tank for tank in sim.entities(Crew) if tank[Crew].side == side)
    return [tank for tank in tanks if tank.health.state != "wrecked"]
