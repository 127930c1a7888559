"""Makes the pictures of docs/gallery.md, in the default city and in Monaco."""

import argparse
import runpy
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import sprawl
from sprawl import Vec3

ROOT = Path(__file__).parents[1]
DATA = ROOT.parent / "shared" / "data"
MONACO = DATA / "osm" / "monaco.osm.pbf", DATA / "elevation" / "N43E007.hgt"
read_picture = runpy.run_path(str(ROOT / "tests" / "python" / "png_reader.py"))["read_picture"]

Point = tuple[float, float, float]


class Set:
    """The city game, with one player and a camera."""

    def __init__(self, world: Path | None = None) -> None:
        self.sim = sprawl.Simulation(ROOT / "games" / "city", world=world)
        self.player = self.sim.players.join()
        self.camera = sprawl.Client.open(self.player).camera
        self.sky = self.sim.game.entity.sky
        self.sky.day_minutes = 0

    def stand(self, eye: Point, target: Point, *, hour: float, lens: float = 55) -> None:
        """Puts the player on the nearest road, and lets the traffic spread out."""
        self.sky.hour = hour
        self.player.respawn(at=self.sim.roads.nearest(eye, radius=3000))
        self.camera.field_of_view = lens
        self.camera.look(eye, target)
        self.sim.run(10)


SCENES


def import_monaco(scratch: Path) -> Path:
    world = scratch / "monaco"
    if not world.exists():
        program = Path(sys.executable).with_name("sprawl")
        command = [program, "import", "map", MONACO[0], "--elevation", MONACO[1], "-o", world]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return world


def write_jpeg(picture: Path, file: Path) -> None:
    pixels = read_picture(picture).astype("u1")
    head = f"P6 {pixels.shape[1]} {pixels.shape[0]} 255\n".encode()
    command = ["cjpeg", "-quality", "86", "-sample", "1x1", "-optimize", "-outfile", str(file)]
    subprocess.run(command, input=head + pixels.tobytes(), check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", choices=list(SCENES), help="All by default")
    parser.add_argument("--output", type=Path, default=ROOT / "docs" / "pictures")
    parser.add_argument("--width", type=int, default=1600)
    flags = parser.parse_args()
    flags.output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for name in flags.names or SCENES:
            if name in IN_MONACO and not all(map(Path.exists, MONACO)):
                print(f"Skipped {name}: it needs {MONACO[0]} and {MONACO[1]}.")
                continue
            stage = Set(import_monaco(Path(scratch)) if name in IN_MONACO else None)
            SCENES[name](stage)
            picture, file = Path(scratch, "picture.png"), flags.output / f"{name}.jpg"
            size = flags.width, flags.width * 9 // 16
            stage.camera.save_picture(picture, size=size, quality="ultra")
            write_jpeg(picture, file)
            print(f"Wrote {file}")


if __name__ == "__main__":
    main()
