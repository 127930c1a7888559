"""Measures what occlusion culling saves and changes, at street level. See docs/occlusion.md."""

import argparse
import itertools
import math
import random
import runpy
import statistics
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.sax.saxutils import quoteattr

import _sprawl
import sprawl
from sprawl import Vec3

TESTS = Path(__file__).parents[1] / "tests" / "python"
read_picture = runpy.run_path(str(TESTS / "png_reader.py"))["read_picture"]

EYE_HEIGHTS = (1.5, 3.5)  # Metres above the road: from a driver's to the chase camera's.
SCATTER = 4.0  # Metres to either side of a lane.


@dataclass
class Shot:
    file: Path
    drawing: dict[str, Any]

    def count(self, name: str) -> int:
        return int(self.drawing["counts"][name])


class Viewer:
    """Draws a world with no game, and with the chosen kinds of culling."""

    def __init__(
        self,
        world: Path,
        folder: Path,
        *,
        baked: bool,
        pyramid: bool,
        quality: str = "medium",
        size: tuple[int, int] = (320, 180),
    ) -> None:
        folder.mkdir()
        game = f'<game version="1" name="Occlusion" world={quoteattr(str(world.resolve()))}/>'
        (folder / "game.xml").write_text(game)
        (folder / "main.py").touch()
        # Shadows ignore occlusion, and would take most of the time.
        (folder / "quality.xml").write_text(
            f'<quality version="1"><level name="{quality}">'
            f'<occlusion baked="{str(baked).lower()}" depth_pyramid="{str(pyramid).lower()}"/>'
            '<shadows cascades="0"/><budget triangles="0"/></level></quality>'
        )
        self.sim = sprawl.Simulation(folder, threads=1)
        self._client = sprawl.Client.open(self.sim.players.join())
        options = _sprawl.ScreenOptions(size, _sprawl.Quality[quality], 15.0, 0, 0)
        self._screen = _sprawl.Screen(self._client._seat.native, options)
        self._files = (folder / f"{number}.png" for number in itertools.count())

    def shoot(self, eye: Vec3, target: Vec3, field_of_view: float | None = None) -> Shot:
        self._client.camera.field_of_view = field_of_view
        self._client.camera.look(eye, target)
        file = next(self._files)
        self._screen.save_picture(file, False)
        return Shot(file, self._screen.drawing())


def changed(first: Shot, second: Shot) -> float:
    """The share of the pixels that differ at all."""
    if first.file.read_bytes() == second.file.read_bytes():
        return 0.0
    return float((read_picture(first.file) != read_picture(second.file)).any(axis=2).mean())


def viewpoints(
    sim: sprawl.Simulation, centre: Vec3, radius: float, count: int, seed: int
) -> Iterator[tuple[Vec3, Vec3]]:
    """Eyes and targets. Every other one looks along its street, and the rest look anywhere."""
    dice = random.Random(seed)

    def level(metres: float) -> Vec3:
        angle = dice.uniform(0, math.tau)
        return Vec3(math.cos(angle), 0, math.sin(angle)) * metres

    for index in range(count):
        road = sim.roads.nearest(centre + level(radius * math.sqrt(dice.random())))
        if road is None:
            raise SystemExit("There are no roads near that place.")
        eye = road.position + level(dice.uniform(0, SCATTER))
        eye += Vec3(0, dice.uniform(*EYE_HEIGHTS), 0)
        ahead = level(1) if index % 2 else road.direction
        yield eye, eye + ahead + Vec3(0, dice.uniform(-0.15, 0.15), 0)


def report(name: str, plain: list[Shot], culled: list[Shot]) -> None:
    before = [shot.count("camera_triangles") for shot in plain]
    after = [shot.count("camera_triangles") for shot in culled]
    shares = [1 - left / all_ for all_, left in zip(before, after, strict=True)]
    changes = list(map(changed, plain, culled))
    print(
        f"{name}: {statistics.mean(after):,.0f} of {statistics.mean(before):,.0f} triangles left, "
        f"so {1 - sum(after) / sum(before):.1%} removed "
        f"(median view {statistics.median(shares):.1%}, worst {min(shares):.1%}); "
        f"{statistics.mean(changes):.4%} of pixels changed (worst view {max(changes):.4%})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", type=Path)
    parser.add_argument("--around", metavar="X,Z", help="A busy place by default")
    parser.add_argument("--radius", type=float, default=300.0, help="Metres")
    parser.add_argument("--views", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--quality", default="medium", choices=list(_sprawl.Quality.__members__))
    flags = parser.parse_args()
    kinds = {"none": (False, False), "bake": (True, False), "bake and pyramid": (True, True)}
    shots: dict[str, list[Shot]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for name, (baked, pyramid) in kinds.items():
            folder = Path(scratch, name)
            viewer = Viewer(
                flags.world, folder, baked=baked, pyramid=pyramid, quality=flags.quality
            )
            if flags.around:
                x, z = map(float, flags.around.split(","))
                centre = Vec3(x, 0, z)
            elif busy := viewer.sim.roads.start(0):
                centre = busy.position
            else:
                raise SystemExit("The world has no roads.")
            views = viewpoints(viewer.sim, centre, flags.radius, flags.views, flags.seed)
            shots[name] = [viewer.shoot(eye, target) for eye, target in views]
        plain = shots.pop("none")
        held = sum(shot.count("horizon_rings") > 0 for shot in shots["bake"])
        print(
            f"{held} of {flags.views} eyes round {centre.x:.0f},{centre.z:.0f} are in a baked cell"
        )
        for name, culled in shots.items():
            report(name, plain, culled)


if __name__ == "__main__":
    main()
