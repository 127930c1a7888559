"""What is asked for, and the sums that turn frame times into a score and a verdict."""

import os
import platform
import resource
import statistics
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import _sprawl

BUDGET_MS = 1000 / 60
COSTS = {"minimal": 1.0, "medium": 2.0, "ultra": 4.0}
"""Of a frame at each level, roughly, as a multiple of the cheapest."""


@dataclass
class Settings:
    kind: str | None = None
    quality: _sprawl.Quality = _sprawl.Quality.medium
    size: tuple[int, int] = (1280, 720)
    frames: int | None = None
    seconds: float | None = None
    most: int | None = None
    threads: int = 0
    report: Path | None = None
    headless: bool = False
    json: bool = False

    def screen_options(self) -> _sprawl.ScreenOptions:
        options = _sprawl.ScreenOptions(self.size, self.quality, None, 0, 0)
        options.flat_out = True
        return options


def spread(milliseconds: Sequence[float]) -> dict[str, float]:
    """A percentile is the least time that so many in a hundred do not exceed."""
    times = sorted(milliseconds)
    ranks = {f"p{part}": times[-(-len(times) * part // 100) - 1] for part in (95, 99)}
    found = {"mean": statistics.fmean(times), "median": statistics.median(times)}
    return {name: round(ms, 3) for name, ms in (found | ranks | {"worst": times[-1]}).items()}


def score(frame_ms: dict[str, float]) -> float:
    """A hundred times the frame rate, where stutter counts for a quarter."""
    return round(100_000 / (0.75 * frame_ms["mean"] + 0.25 * frame_ms["p99"]), 1)


def suited_level(quality: str, frame_ms: dict[str, float]) -> str:
    """The finest at which 19 frames in 20 should fit the budget, or else `software`."""
    cheapest = frame_ms["p95"] / COSTS.get(quality, 0.5)
    fitting = [level for level, cost in COSTS.items() if cheapest * cost <= BUDGET_MS]
    return fitting[-1] if fitting else "software"


def verdict(quality: str, frame_ms: dict[str, float]) -> str:
    level, rate = suited_level(quality, frame_ms), 1000 / frame_ms["p95"]
    measured = f"At {quality}, 19 frames in 20 come at {rate:.3g} a second or faster."
    if level == "software":
        remedy = "fewer pixels" if quality == level else "software, or fewer pixels"
        return f"{measured} No level is likely to hold 60 at this size: use {remedy}."
    if level == quality:
        return f"{measured} That level suits this machine."
    return f"{measured} By that, {level} should suit this machine."


def hardware(device: str) -> dict[str, Any]:
    processor = platform.machine()
    with suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text().splitlines()
        processor = next(line for line in lines if "model name" in line).partition(": ")[2]
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return {
        "processor": processor,
        "cores": os.process_cpu_count(),
        "memory_gb": round(memory / 1e9, 1),
        "graphics": device,
        "system": f"{platform.system()} {platform.release()}",
    }


def peak_megabytes() -> int:
    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6)
