"""What the race knows about each player."""

from typing import Literal

import sprawl


class Racer(sprawl.Behaviour):
    state: Literal["idle", "ready", "racing", "finished", "out"] = "idle"
    gates_passed: int = 0
    seconds: float = 0.0  # From the start to the last gate passed.


def standings(sim: sprawl.Simulation) -> list[sprawl.Player]:
    """The players, from the leader down."""

    def lag(player: sprawl.Player) -> tuple[int, float]:
        racer = player[Racer]
        if racer.state == "racing":
            return -racer.gates_passed, player.position.distance(sim.game.gates[racer.gates_passed])
        return -racer.gates_passed, racer.seconds

    return sorted(sim.players, key=lag)
