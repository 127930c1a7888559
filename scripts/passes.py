"""Prints what each pass costs downtown, at each quality level. See docs/performance.md."""

import argparse
import statistics
import tempfile
from pathlib import Path
from typing import Any

import _sprawl
import sprawl

CITY_GAME = Path(__file__).parents[1] / "games" / "city"
SETTLING_SECONDS = 10.0  # Traffic and crowds spread out first.
TARGETS = {"minimal": 4, "medium": 8, "ultra": 16}  # Milliseconds, on an NVIDIA H100.

HELD = {
    "Terrain held": "terrain_bytes",
    "Meshes held": "mesh_bytes",
    "All video memory": "device_bytes",
}

Drawing = dict[str, Any]


def drive(quality: str, flags: argparse.Namespace) -> list[Drawing]:
    """The figures of each frame, from behind a car that the autopilot drives."""
    sim = sprawl.Simulation(CITY_GAME, world=flags.world)
    player = sim.players.join()
    player.autopilot = True
    client = sprawl.Client.open(player)
    sim.run(SETTLING_SECONDS)
    options = _sprawl.ScreenOptions((1920, 1080), _sprawl.Quality[quality], flags.hour, 0, 0)
    screen = _sprawl.Screen(client._seat.native, options)
    frames = []
    with tempfile.TemporaryDirectory() as scratch:
        for _ in range(1 + flags.frames):
            screen.save_picture(Path(scratch, "frame.png"), False)
            frames.append(screen.drawing())
            sim.run(flags.seconds / flags.frames)
    return frames[1:]  # The first also paints what later ones keep.


def mean(frames: list[Drawing], key: str, name: str | None) -> float:
    """Of one pass, or of all of them together."""
    return statistics.mean(
        float(frame[key].get(name, 0) if name else sum(frame[key].values())) for frame in frames
    )


def cost(frames: list[Drawing], name: str | None, timed: bool) -> str:
    triangles, draws = (mean(frames, key, name) for key in ("pass_triangles", "pass_draw_calls"))
    counts = f"{triangles:,.0f} in {draws:.0f}"
    return f"{counts}; {mean(frames, 'pass_ms', name):.2f} ms" if timed else counts


def slow_frame(quality: str, frames: list[Drawing]) -> str:
    times = sorted(sum(frame["pass_ms"].values()) for frame in frames)
    target = f", target {TARGETS[quality]}" if quality in TARGETS else ""
    return f"{times[len(times) * 99 // 100]:.2f} ms{target}"


def report(runs: dict[str, list[Drawing]]) -> None:
    def row(label: str, cells: list[str]) -> None:
        print("| " + " | ".join([label, *cells]) + " |")

    drawn = list(runs.values())
    device = drawn[0][0]["device"]
    timed = not device.startswith("llvmpipe")
    print(f"Mean triangles and draw calls a frame, on {device}\n")
    row("Pass", [f"`{quality}`" for quality in runs])
    print("|---|" + "--:|" * len(runs))
    names = dict.fromkeys(
        name for frames in drawn[::-1] for one in frames for name in one["pass_ms"]
    )
    for name in names:
        row(name, [cost(frames, name, timed) for frames in drawn])
    row("**All**", [cost(frames, None, timed) for frames in drawn])
    if timed:
        row("99th-percentile frame", [slow_frame(*run) for run in runs.items()])
    for label, key in HELD.items():
        row(label, [f"{max(one[key] for one in frames) / 1e6:.1f} MB" for frames in drawn])


def main() -> None:
    levels = list(_sprawl.Quality.__members__)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--world", type=Path, help="The default city otherwise")
    parser.add_argument("--quality", nargs="+", default=levels, choices=levels)
    parser.add_argument("--frames", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=30.0, help="Of driving, in all")
    parser.add_argument("--hour", type=float, default=15.5)
    flags = parser.parse_args()
    report({quality: drive(quality, flags) for quality in flags.quality})


if __name__ == "__main__":
    main()
