"""Counts how often a traveller reaches a player who waits 220 m away. See docs/navigation.md."""

import argparse
import math
import random
import statistics
from collections.abc import Callable
from pathlib import Path
from typing import Any

import sprawl

CITY = Path(__file__).parents[1] / "games" / "city"
ORDERS = ("chase", "drive_to", "move_to", "arrest")
APART = (200, 240)  # Metres, as the crow flies.
SCATTER = 300  # Metres from a busy place to where the player waits, at most.
SECONDS = 300


def road_near(
    sim: sprawl.Simulation, centre: sprawl.Vec3, metres: float, dice: random.Random
) -> sprawl.RoadPlace | None:
    angle = dice.uniform(0, math.tau)
    away = sprawl.Vec3(math.cos(angle), 0, math.sin(angle))
    return sim.roads.nearest(centre + away * metres, radius=60)


def draw_ends(sim: sprawl.Simulation, seed: int) -> tuple[sprawl.RoadPlace, sprawl.RoadPlace]:
    """Two places on roads of any class, whether or not a road joins them."""
    dice = random.Random(seed)
    busy = sim.roads.start(seed)
    for _ in range(1000 if busy else 0):
        goal = busy and road_near(sim, busy.position, dice.uniform(0, SCATTER), dice)
        start = goal and road_near(sim, goal.position, statistics.mean(APART), dice)
        if start and goal and APART[0] < start.position.distance(goal.position) < APART[1]:
            return start, goal
    raise SystemExit("The world has too few roads.")


def begin(
    world: Path, order: str, seed: int, life: float
) -> tuple[sprawl.Simulation, Callable[[], bool]]:
    """A trial, and the test of its success."""
    sim = sprawl.Simulation(CITY if order == "arrest" else None, world=world, seed=seed, threads=1)
    start, goal = draw_ends(sim, seed)
    player = sim.players.join()
    if order == "arrest":
        player.position = goal.position
        population = sim.game.entity.population
        population.traffic = population.pedestrians = population.parked = life
        sim.tick(2)
        suspect: Any = player  # The game names its behaviours only when it runs.
        suspect["wanted_level"].raise_to(15)
        return sim, lambda: suspect["citizen"].state == "arrested"
    player.respawn("person", at=goal)
    traveller = sim.spawn("police_officer" if order == "move_to" else "police_car", at=start)
    if life:
        sim.create().add("population", traffic=life, pedestrians=life, parked=life)
    if order == "chase":
        traveller.chase(player, within=6)
    elif order == "drive_to":
        traveller.drive_to(player, within=6)
    else:
        traveller.move_to(player, speed=5.5)
    return sim, lambda: traveller.journey.state == "arrived"


def seconds_taken(world: Path, order: str, seed: int, life: float) -> float | None:
    sim, has_succeeded = begin(world, order, seed, life)
    while sim.time < SECONDS:
        sim.run(seconds=0.25)
        if has_succeeded():
            return sim.time
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", type=Path)
    parser.add_argument("orders", nargs="+", choices=ORDERS)
    parser.add_argument("--population", type=float, default=0)
    parser.add_argument("--seeds", type=int, nargs=2, default=(1, 20), metavar=("FIRST", "LAST"))
    flags = parser.parse_args()
    seeds = range(flags.seeds[0], flags.seeds[1] + 1)
    for order in flags.orders:
        times = {seed: seconds_taken(flags.world, order, seed, flags.population) for seed in seeds}
        taken = [time for time in times.values() if time is not None]
        failed = [seed for seed, time in times.items() if time is None]
        print(
            f"{flags.world.name} {order}: {len(taken)} of {len(seeds)},",
            f"median {statistics.median(taken or [math.nan]):.0f} s,",
            f"longest {max(taken, default=math.nan):.0f} s; failed: {failed}",
            flush=True,
        )


if __name__ == "__main__":
    main()
