"""The benchmark's arithmetic, and its staged battle."""

from pathlib import Path

import pytest
import sprawl
from sprawl._benchmark import figures, limits, plots

GAME = Path(__file__).parents[2] / "games" / "benchmark"


def test_a_steady_sixty_scores_six_thousand_and_stutter_costs():
    assert figures.score(figures.spread([1000 / 60] * 100)) == pytest.approx(6000, abs=0.5)
    stuttering = figures.spread([10] * 98 + [110] * 2)
    assert stuttering == {"mean": 12, "median": 10, "p95": 10, "p99": 110, "worst": 110}
    assert figures.score(stuttering) == pytest.approx(1e5 / 36.5, abs=0.1)


@pytest.mark.parametrize(
    ("quality", "ms", "level"),
    [
        ("medium", 2, "ultra"),
        ("medium", 16, "medium"),
        ("ultra", 20, "medium"),
        ("minimal", 20, "software"),
    ],
)
def test_the_level_that_suits_follows_from_the_frames(quality, ms, level):
    assert figures.suited_level(quality, figures.spread([ms])) == level


def test_a_limit_lies_between_two_steps():
    def steps(*times):
        return [{"objects": 100 * 2**index, "ms": ms} for index, ms in enumerate(times)]

    assert limits.crossing(steps(5, 10, 30), "ms") == 267
    assert limits.crossing(steps(20), "ms") == 0
    assert limits.crossing(steps(5, 10, None), "ms") is None


def test_a_long_plot_keeps_its_peaks():
    points = [(x, 99 if x == 4321 else 1) for x in range(10_000)]
    fewer = plots.worst_of_each(points)
    assert len(fewer) <= 900
    assert (4321, 99) in fewer


def test_tanks_are_wrecked_in_the_first_act_and_the_second_is_fought_elsewhere():
    sim = sprawl.Simulation(GAME)
    sim.players.join()
    sim.run(59)
    tanks = sim.entities("fighter")
    assert len(tanks) == 16
    assert sum(tank.health.state == "wrecked" for tank in tanks) >= 3
    sim.run(2)
    assert [tank.position.x > 0 for tank in sim.entities("fighter")] == [True] * 16
