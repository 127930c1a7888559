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
UP = Vec3(0, 1, 0)
DOWNTOWN = (-20, 4, 2500)
BOULEVARD = (412, 4, 2700)


class Set:
    """The city game, with one player and a camera."""

    def __init__(self, world: Path | None = None) -> None:
        self.sim = sprawl.Simulation(ROOT / "games" / "city", world=world)
        self.player = self.sim.players.join()
        self.camera = sprawl.Client.open(self.player).camera
        self.sky = self.sim.game.entity.sky
        self.sky.day_minutes = 0

    def stand(self, eye: Point, target: Point, *, hour: float, lens: float = 55) -> None:
        """Heights are above the ground under the eye. The traffic gets time to spread out."""
        self.sky.hour = hour
        self.player.respawn(at=self.sim.roads.nearest(eye, radius=3000))
        self.sim.tick()
        ground = self.sim.ground(eye[0], eye[2])
        lift = UP * (ground.position.y if ground else 0)
        self.camera.field_of_view = lens
        self.camera.look(lift + eye, lift + target)
        self.sim.run(10)


def street(stage: Set, near: Point, hour: float, ahead: float = 0) -> Vec3:
    """Looks along a street from behind the player's car. Returns a place `ahead` metres on."""
    stage.sky.hour, stage.sky.cloud_shadows = hour, 0
    place = stage.sim.roads.nearest(near, facing=(0, 0, -1))
    if place is None:
        raise SystemExit("The default city has no street there.")
    stage.player.respawn(at=place)
    here, way = place.position, place.direction
    left = Vec3(way.z, 0, -way.x)
    stage.camera.field_of_view = 62
    stage.camera.look(here - way * 7.5 + left * 2.5 + UP * 2.4, here + way * 30 + UP * 5)
    stage.sim.run(20)
    return here + way * ahead + left * 3


def downtown(stage: Set) -> None:
    street(stage, DOWNTOWN, hour=12)


def night(stage: Set) -> None:
    street(stage, DOWNTOWN, hour=21)
    stage.sky.exposure = 0.4


def skyline(stage: Set) -> None:
    stage.stand((-700, 110, 2800), (0, 70, 1900), hour=17.6, lens=48)


def coast(stage: Set) -> None:
    stage.sky.cloud_cover = 0.3
    stage.stand((-1555, 3, 3822), (-1850, 18, 3750), hour=18.55)


def wood(stage: Set) -> None:
    stage.sky.cloud_shadows, stage.sky.exposure = 0, -0.4
    stage.stand((-1072, 1.8, -1479), (-1010, 9, -1551), hour=14.6)


def monaco(stage: Set) -> None:
    stage.sky.haze, stage.sky.cloud_shadows, stage.sky.exposure = 0.5, 0.45, -0.4
    stage.stand((1150, 190, 1560), (250, 70, 1180), hour=11, lens=48)


def explosion(stage: Set) -> None:
    spot = street(stage, BOULEVARD, hour=18.95, ahead=13)
    for offset in ((0, 0, 0), (-3.5, 0, -4)):
        stage.sim.spawn("sedan", at=spot + offset, facing=(1, 0, -2))
    stage.sim.run(1)
    stage.sim.explode(spot + Vec3(1, 0, 1), radius=9)
    stage.sim.run(0.8)


def tunnel(stage: Set) -> None:
    street(stage, (-1332, 120.5, -1263), hour=15)


def foliage(stage: Set) -> None:
    stage.sky.cloud_shadows = 0
    stage.stand((-3900, 1.3, -4690), (-3800, 0, -4620), hour=16.5)


SCENES: dict[str, Callable[[Set], None]] = {
    scene.__name__: scene
    for scene in (downtown, night, skyline, coast, wood, foliage, monaco, tunnel, explosion)
}


def import_monaco(scratch: Path) -> Path:
    world = scratch / "monaco"
    program = Path(sys.executable).with_name("sprawl")
    command = [program, "import", "map", MONACO[0], "--elevation", MONACO[1], "-o", world]
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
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
            if name == "monaco" and not all(map(Path.exists, MONACO)):
                print(f"Skipped {name}: it needs {MONACO[0]} and {MONACO[1]}.")
                continue
            stage = Set(import_monaco(Path(scratch)) if name == "monaco" else None)
            SCENES[name](stage)
            picture, file = Path(scratch, "picture.png"), flags.output / f"{name}.jpg"
            size = flags.width, flags.width * 9 // 16
            stage.camera.save_picture(picture, size=size, quality="ultra")
            write_jpeg(picture, file)
            print(f"Wrote {file}")


if __name__ == "__main__":
    main()
