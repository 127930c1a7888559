"""Makes the pictures of the three editors' pages. It needs the samples in ../shared/data."""

import runpy
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import _sprawl
from sprawl import edit
from sprawl._editor.command import open_editor
from sprawl._editor.draft import Draft
from sprawl._editor.editor import Editor, Options
from sprawl._editor.effect_editor import EffectEditor
from sprawl._editor.model_editor import ModelEditor
from sprawl._editor.world_editor import WorldEditor

ROOT = Path(__file__).parents[1]
DATA = ROOT.parent / "shared" / "data"
write_jpeg = runpy.run_path(str(ROOT / "scripts" / "gallery.py"))["write_jpeg"]
RIVERSIDE = (1130.0, -2790.0)


def bring_in(kind: str, file: Path, folder: Path, *flags: str) -> Path:
    command = [Path(sys.executable).with_name("sprawl"), "import", kind, file, "-o", folder, *flags]
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
    return folder


@contextmanager
def pictured[Kind: Editor](
    name: str, kind: type[Kind], path: Path, at: tuple[float, ...] | None = None
) -> Iterator[Kind]:
    with tempfile.TemporaryDirectory() as scratch:
        picture = Path(scratch, "picture.png")
        options = Options(at, quality=_sprawl.Quality.ultra, screenshot=picture)
        document = edit.open(path)
        with (
            closing(Draft(document.path)) as draft,
            closing(open_editor(document, draft, options)) as editor,
        ):
            assert isinstance(editor, kind)
            yield editor
            editor.run()
        write_jpeg(picture, ROOT / "docs" / "pictures" / f"{name}-editor.jpg")


def world_picture(scratch: Path) -> None:
    folder = bring_in("map", DATA / "osm" / "newport.osm.pbf", scratch / "newport")
    with pictured("world", WorldEditor, folder, RIVERSIDE) as editor:
        world, (x, z) = editor.world, RIVERSIDE
        road = world.roads.near((x, z), 100)[0]
        x, _, z = road.points[len(road.points) // 2]
        editor.go_to((x, z))
        world.place(None, (x + 14, z - 10), name="floodlight", light={"radius": 20})
        for step in range(3):
            world.place("cone", (x - 3 + 3 * step, z + 6))
        bus = world.place("bus", (x, z))
        editor.selection.choose([bus])
        editor.camera.pitch = -24
        editor.camera.look_at(bus.position, 60)


def model_picture(scratch: Path) -> None:
    knight = DATA / "kit" / "kaykit" / "Knight.glb"
    folder = bring_in("model", knight, scratch / "knight", "--facing=+z")
    with pictured("model", ModelEditor, folder) as editor:
        editor.page, editor.clip = "Animation", "1H_Melee_Attack_Slice_Diagonal"
        editor.timeline.seconds, editor.timeline.is_playing = 0.35, False
        editor.camera.look_at(editor.camera.target, 4.6)


def particle_picture(scratch: Path) -> None:
    with pictured("particle", EffectEditor, scratch / "effects" / "explosion.xml") as editor:
        editor.part = next(part for part in editor.source.parts if "fire" in part.name)
        editor.hour, editor.timeline.seconds, editor._group = 18.6, 0.45, "Curves"
        editor._curve = "heat"
        editor.camera.look_at(editor.camera.target, 22)


if __name__ == "__main__":
    for make in (particle_picture, model_picture, world_picture):
        with tempfile.TemporaryDirectory() as folder:
            make(Path(folder))
