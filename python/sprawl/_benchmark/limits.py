"""`sprawl benchmark limits`: one object, many objects, and everything exploding at once."""

import dataclasses
import math
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import _sprawl

from sprawl._benchmark import figures
from sprawl._benchmark.figures import BUDGET_MS, Settings
from sprawl._benchmark.yard import Yard, make_world
from sprawl._entity import Entity

KINDS = ("static", "moving", "colliding")
USUAL_MOST, MOST_BODIES, EXPLODING = 256_000, 48_000, 10_000
TICKS, EXPLOSION_TICKS = 24, 300
HOPELESS_MS = 8 * BUDGET_MS
"""Once a frame takes this long, more objects are only simulated."""

type Step = dict[str, Any]


def _tick(yard: Yard, moves: bool = False) -> float:
    start = time.perf_counter()
    if moves:
        with yard.sim.table("render") as table:
            table.position[:, 1] += 0.03 * math.cos(yard.sim.time * 6)
    yard.sim.tick()
    return 1000 * (time.perf_counter() - start)


def _one_object(world: Path, settings: Settings) -> dict[str, float]:
    times = {}
    for name, quality in _sprawl.Quality.__members__.items():
        yard = Yard(world, dataclasses.replace(settings, quality=quality))
        yard.fill(["box"], 1)
        yard.sim.tick()
        yard.settle()
        times[name] = round(yard.typical_draw(), 3)
    return times


def _step(yard: Yard, kind: str, count: int, is_drawn: bool) -> Step:
    if kind == "colliding":
        yard.fill(["solid_box"] * count, 1.5, layers=4)
    else:
        yard.fill(["box"] * count, min(2.0, 420 / math.sqrt(count)))
    yard.sim.tick(20 if kind == "colliding" else 2)  # Until they touch.
    ticks: list[float] = []
    draws: list[float] = []
    if is_drawn:
        yard.settle()
    for _ in range(TICKS):
        ticks.append(_tick(yard, kind == "moving"))
        if is_drawn and (len(draws) < 3 or sum(draws) < 330):
            draws.append(yard.draw())
    yard.clear()
    tick = statistics.median(ticks)
    frame = round(tick + statistics.median(draws), 3) if draws else None
    return {"objects": count, "tick_ms": round(tick, 3), "frame_ms": frame}


def crossing(steps: list[Step], key: str) -> int | None:
    """The objects at which that time passes the budget, or None if it never does."""
    count, ms = 0, BUDGET_MS
    for step in (one for one in steps if one[key] is not None):
        if step[key] > BUDGET_MS:
            share: float = (BUDGET_MS - ms) / (step[key] - ms)
            return count + round(share * int(step["objects"] - count))
        count, ms = step["objects"], step[key]
    return None


def _many_objects(world: Path, settings: Settings, kind: str) -> dict[str, Any]:
    most = min(settings.most or USUAL_MOST, MOST_BODIES if kind == "colliding" else sys.maxsize)
    counts = sorted({max(most >> shift, 10) for shift in range(11)} | {10})
    yard, is_drawn = Yard(world, settings), True
    steps: list[Step] = []
    for count in counts:
        steps.append(step := _step(yard, kind, count, is_drawn))
        is_drawn = is_drawn and step["frame_ms"] < HOPELESS_MS
        if step["tick_ms"] > BUDGET_MS or (kind == "static" and not is_drawn):
            break
    return {
        "drawn": crossing(steps, "frame_ms"),
        "simulated": crossing(steps, "tick_ms"),
        "steps": steps,
    }


def _is_destroyed(thing: Entity) -> bool:
    return not thing.alive or (thing.has("health") and thing.health.state == "wrecked")


def _explosion(world: Path, settings: Settings) -> dict[str, Any]:
    count = min(settings.most or EXPLODING, EXPLODING)
    yard = Yard(world, settings)
    row = ("sedan", *("crate", "barrel", "crate") * 3)
    yard.fill([row[(number + number // 100 * 3) % 10] for number in range(count)], 4.2, lift=0.05)
    yard.sim.tick(120)
    yard.settle()
    is_slow = yard.typical_draw() > 2 * BUDGET_MS
    stride = max(EXPLOSION_TICKS // (settings.frames or (20 if is_slow else EXPLOSION_TICKS)), 1)
    ticks, frames = [], []
    for number in range(EXPLOSION_TICKS):
        for thing in yard.things if number == 30 else ():
            if thing.has("explosive"):
                thing.detonate()
        ticks.append(round(_tick(yard), 3))
        if number % stride == 0:
            frames.append([number, round(ticks[-1] + yard.draw(), 3)])
    return {
        "objects": count,
        "destroyed": sum(map(_is_destroyed, yard.things)),
        "tick_ms": figures.spread(ticks),
        "frame_ms": figures.spread([ms for _, ms in frames]),
        "ticks_over_budget": sum(ms > BUDGET_MS for ms in ticks),
        "ticks": ticks,
        "frames": frames,
        "device": yard.screen.drawing()["device"],
    }


def measure(settings: Settings) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as scratch:
        make_world(world := Path(scratch))
        found: dict[str, Any] = {"quality": settings.quality.name, "size": list(settings.size)}
        print("Drawing one object.", file=sys.stderr)
        found["one_object_ms"] = _one_object(world, settings)
        for kind in KINDS:
            print(f"Adding {kind} objects.", file=sys.stderr)
            found[kind] = _many_objects(world, settings, kind)
        print("Blowing everything up.", file=sys.stderr)
        found["explosion"] = _explosion(world, settings)
    found["hardware"] = figures.hardware(found["explosion"].pop("device"))
    return found


def _count(curve: dict[str, Any], key: str) -> str:
    if curve[key] is None:
        return f"more than {curve['steps'][-1]['objects']:,}"
    return f"about {float(f'{curve[key]:.2g}'):,.0f}" if curve[key] else "none"


def answers(found: dict[str, Any]) -> list[str]:
    one, blast = found["one_object_ms"][found["quality"]], found["explosion"]
    lines = [f"One object is drawn in {one:.2f} ms, or {1000 / one:,.0f} times a second."]
    for kind in KINDS:
        drawn = f"Of {kind} objects, {_count(found[kind], 'drawn')} can be drawn at 60 a second"
        simulated = f", and {_count(found[kind], 'simulated')} simulated"
        lines.append(f"{drawn}{simulated * (kind != 'static')}.")
    return [
        *lines,
        f"When {blast['objects']:,} things explode, {blast['destroyed']:,} are destroyed. "
        f"The worst tick takes {blast['tick_ms']['worst']:.1f} ms, "
        f"and {blast['ticks_over_budget']} of {EXPLOSION_TICKS} take over a sixtieth of a second.",
    ]
