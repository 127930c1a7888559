"""The workloads that are written in Python. `scripts.py NAME COUNT THREADS` prints their costs."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import sprawl

PROGRAM = Path(__file__).resolve().parents[1] / "build" / "bin" / "sprawl"
GAME = """
import sprawl

class Balloon(sprawl.Behaviour):
    lift: float = 1.0

class Mine(sprawl.Behaviour):
    radius: float = 8.0

    def on_start(self):
        self.sim.after(3600, self.expire)

    def expire(self):
        self.entity.destroy()

    def on_enter(self, other):
        self.entity.destroy()
"""
SYSTEM = """
@sprawl.system(Balloon)
def rise(sim, balloons):
    balloons.position[:, 1] += balloons.lift * sprawl.TICK_SECONDS
"""
LOOP = """
class Rules(sprawl.Game):
    def on_tick(self):
        if not hasattr(self, "balloons"):
            self.balloons = [(one, one[Balloon]) for one in self.sim.entities(Balloon)]
        for entity, balloon in self.balloons:
            x, y, z = entity.position
            entity.position = (x, y + balloon.lift * sprawl.TICK_SECONDS, z)
"""


def race(sims: list[sprawl.Simulation], rounds: int, ticks: int) -> list[float]:
    """The median milliseconds of a whole tick of each. They take turns, after one to warm up."""
    samples: list[list[float]] = [[] for _ in sims]
    for _ in range(rounds):
        for sim, times in zip(sims, samples, strict=True):
            sim.tick()
            for _ in range(ticks):
                start = time.perf_counter()
                sim.tick()
                times.append(1000 * (time.perf_counter() - start))
    return [statistics.median(times) for times in samples]


def open_game(folder: Path, name: str, code: str, threads: int) -> sprawl.Simulation:
    (folder / name).mkdir()
    (folder / name / "game.xml").write_text(f'<game version="1" name="{name}" world="../world"/>')
    (folder / name / "main.py").write_text(GAME + code)
    return sprawl.Simulation(folder / name, threads=threads)


def idle_behaviours(folder: Path, count: int, threads: int) -> list[float]:
    sims = [open_game(folder, name, "", threads) for name in ("scripted", "bare")]
    for index in range(count):
        sims[0].create((index % 100, 0, index // 100)).add("mine")
        sims[1].create((index % 100, 0, index // 100))
    return race(sims, 20, 500)


def numpy_system(folder: Path, count: int, threads: int) -> list[float]:
    sims = [open_game(folder, *game, threads) for game in (("system", SYSTEM), ("loop", LOOP))]
    for sim in sims:
        for index in range(count):
            sim.create((index % 300, 0, index // 300)).add("balloon", lift=1 + index % 7)
    costs = race(sims, 5, 3)
    if sims[0].state_hash != sims[1].state_hash:
        sys.exit("the system and the loop have left the balloons in different places")
    return costs


def main() -> None:
    name, count, threads = sys.argv[1:]
    workload = {"idle-scripts": idle_behaviours, "numpy-system": numpy_system}[name]
    with tempfile.TemporaryDirectory() as folder:
        command = [PROGRAM, "generate", "--km", "1", "--empty", "-o", Path(folder) / "world"]
        subprocess.run(list(map(str, command)), check=True, capture_output=True)
        print(json.dumps(workload(Path(folder), int(count), int(threads))))


if __name__ == "__main__":
    main()
