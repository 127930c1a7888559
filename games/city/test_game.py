"""Run these with `sprawl python -m pytest`. They need no window."""

from pathlib import Path

import sprawl

GAME = Path(__file__).parent


def test_a_player_gets_a_car_that_goes() -> None:
    sim = sprawl.Simulation(GAME)
    ann = sim.players.join("Ann")
    start = ann.position
    ann.input.throttle = 1
    sim.run(seconds=3)
    assert ann.position.distance(start) > 10
