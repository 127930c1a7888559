"""Run these with `sprawl python -m pytest`. They need no window."""

from pathlib import Path

import sprawl
from racer import Racer

GAME = Path(__file__).parent


def test_nobody_moves_before_the_start() -> None:
    sim = sprawl.Simulation(GAME)
    ann = sim.players.join("Ann")
    sim.game.ready(ann, 300)
    sim.tick()
    grid = ann.position
    ann.input.throttle = 1
    sim.run(seconds=2.5)
    assert ann.position.distance(grid) < 0.5
    sim.run(until=lambda: ann.position.distance(grid) > 5, seconds=5)


def test_the_autopilot_finishes() -> None:
    sim = sprawl.Simulation(GAME)
    ann = sim.players.join("Ann")
    ann.autopilot = True
    sim.game.ready(ann, 300)
    sim.run(until=lambda: ann[Racer].state == "finished", seconds=120)
    assert ann[Racer].gates_passed == len(sim.game.gates)
