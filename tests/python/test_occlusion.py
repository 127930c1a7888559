"""`sprawl bake`, and the two ways of leaving out what is hidden. Neither may change a picture."""

import json
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest
from png_reader import read_picture
from program import PROGRAM
from sprawl import Vec3

ROOT = Path(__file__).parents[2]
measuring = runpy.run_path(str(ROOT / "scripts" / "occlusion.py"))
Viewer, changed, viewpoints = (measuring[name] for name in ("Viewer", "changed", "viewpoints"))

LAND = 2.0
# Each is the middle of the south face of a wall of buildings, with a magenta tank behind it.
STALLS = {
    "terrace": (192, 290),
    "slit": (448, 290),
    "passage": (704, 290),
    "stilts": (192, 802),
    "prefab": (448, 802),
    "canopy": (704, 802),
}


def building(west, north, east, south, part='top="25"', kind='use="offices"'):
    outline = f"{west},{north} {east},{north} {east},{south} {west},{south}"
    return f'building {kind}><part {part} outline="{outline}"/></building>'


def features():
    for name, (x, z) in STALLS.items():
        tank = 'use="tank" wall-colour="#ff00ff"'
        yield building(x - 6, z - 75, x + 6, z - 65, 'top="6"', tank)
        if name in ("terrace", "slit"):
            yield building(x - 60, z - 20, x + 0.55, z)
            yield building(x + (0.85 if name == "slit" else 0.55), z - 20, x + 60, z)
        else:
            part = 'bottom="7" top="25"' if name == "stilts" else 'top="25"'
            kind = 'use="canopy"' if name == "canopy" else 'use="offices"'
            yield building(x - 60, z - 20, x + 60, z, part, kind)
        if name == "passage":
            yield f'road points="{x},2.1,{z + 60} {x},2.1,{z - 55}"/>'


def write_map(folder, more=()):
    lines = (
        "<" + text.replace(" ", f' id="{number}" ', 1)
        for number, text in enumerate([*features(), *more], 1)
    )
    (folder / "map" / "0_0.xml").write_text('<map version="1">\n' + "\n".join(lines) + "\n</map>")


def run(*arguments):
    command = [PROGRAM, *map(str, arguments), "--json"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def bake(world, *flags):
    done = run("bake", world, *flags)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def packs(world):
    return {file.name: file.read_bytes() for file in (world / ".cache" / "occlusion").iterdir()}


@pytest.fixture(scope="module")
def stalls(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stalls")
    for name in ("map", "overlays"):
        (folder / name).mkdir()
    (folder / "world.xml").write_text(
        '<world version="1" name="Stalls"><tiles west="0" north="0" east="1" south="0"/></world>'
    )
    x, z = STALLS["prefab"]
    (folder / "overlays" / "fence.xml").write_text(
        f'<overlay version="1"><replace at="{x},{z - 10}" prefab="fence"/></overlay>'
    )
    write_map(folder)
    assert bake(folder)["baked_sectors"] == 128
    return folder


@pytest.fixture
def copy(stalls, tmp_path):
    return shutil.copytree(stalls, tmp_path / "copy")


def viewer(world, folder, *, baked=False, pyramid=False, quality="software"):
    return Viewer(world, folder, baked=baked, pyramid=pyramid, quality=quality, size=(96, 64))


def facing(name, back=30.0, height=2.0):
    x, z = STALLS[name]
    return Vec3(x + 0.7, LAND + height, z + back), Vec3(x + 0.7, LAND + 2, z - 70)


def shows_tank(shot):
    red, green, blue = read_picture(shot.file).transpose(2, 0, 1)
    return ((red > green + 25) & (blue > green + 25)).any()


@pytest.fixture(scope="module")
def viewers(stalls, tmp_path_factory):
    folder = tmp_path_factory.mktemp("viewers")
    return (
        viewer(stalls, folder / "plain"),
        viewer(stalls, folder / "baked", baked=True),
        viewer(stalls, folder / "pyramid", pyramid=True),
    )


def test_a_terrace_hides_what_is_behind_it(viewers):
    plain, baked, pyramid = (one.shoot(*facing("terrace")) for one in viewers)
    assert not shows_tank(plain)
    assert plain.count("hidden_by_bake") == plain.count("hidden_by_pyramid") == 0
    for culled, name in ((baked, "hidden_by_bake"), (pyramid, "hidden_by_pyramid")):
        assert changed(plain, culled) == 0
        assert culled.count(name) > 0
        drawn = culled.count("camera_triangles")
        assert drawn + culled.count(name) == plain.count("camera_triangles")
    assert baked.drawing["mesh_triangles"] < plain.drawing["mesh_triangles"]


@pytest.mark.parametrize(
    "view",
    [
        *(facing(name) for name in ("slit", "passage", "stilts", "prefab", "canopy")),
        facing("terrace", height=60),
        facing("terrace", back=-10),
        facing("terrace", height=-8),
    ],
    ids=["slit", "passage", "stilts", "prefab", "canopy", "above", "inside", "underground"],
)
def test_what_shows_through_over_or_under_a_building_is_drawn(viewers, view):
    plain, *culled = (one.shoot(*view, field_of_view=6) for one in viewers)
    assert shows_tank(plain)
    assert [changed(plain, shot) for shot in culled] == [0, 0]


def test_a_generated_town_is_baked_and_looks_the_same(town, tmp_path):
    """With several samples a pixel, of which the pyramid must miss none."""
    plain = viewer(town, tmp_path / "plain", quality="minimal")
    culled = viewer(town, tmp_path / "culled", baked=True, pyramid=True, quality="minimal")
    views = list(viewpoints(plain.sim, Vec3(-40, 0, 40), 100, 10, seed=1))
    pairs = [(plain.shoot(*view), culled.shoot(*view)) for view in views]
    assert max(changed(*pair) for pair in pairs) < 0.002
    in_frustum = sum(shot.count("camera_triangles") for shot, _ in pairs)
    assert sum(shot.count("hidden_by_bake") for _, shot in pairs) > 0.05 * in_frustum
    assert sum(shot.count("hidden_by_pyramid") for _, shot in pairs) > 0


def test_only_the_sectors_round_an_edit_are_baked_again(copy):
    assert bake(copy)["baked_sectors"] == 0
    write_map(copy, [building(430, 560, 470, 590)])
    report = bake(copy, "--threads", 2)
    assert (report["baked_sectors"], report["kept_sectors"]) == (25, 103)

    renewed = packs(copy)
    shutil.rmtree(copy / ".cache" / "occlusion")
    assert bake(copy, "--threads", 1)["baked_sectors"] == 128
    assert packs(copy) == renewed


def test_a_stale_bake_is_ignored(copy, tmp_path, capfd):
    source = copy / "map" / "0_0.xml"
    source.write_text(source.read_text().replace('<part top="25"', '<part bottom="9" top="25"'))
    shot = viewer(copy, tmp_path / "game", baked=True).shoot(*facing("terrace"))
    assert shot.count("hidden_by_bake") == 0
    assert shows_tank(shot)
    assert capfd.readouterr().err.count(f"sprawl bake {copy}") == 1


def test_a_damaged_bake_is_ignored_and_mended(copy, tmp_path):
    sound = packs(copy)
    damaged = sound["0_0.pack"][:3000] + bytes(len(sound["0_0.pack"]) - 3000)
    (copy / ".cache" / "occlusion" / "0_0.pack").write_bytes(damaged)
    shot = viewer(copy, tmp_path / "game", baked=True).shoot(*facing("terrace"))
    assert shot.count("hidden_by_bake") == 0
    assert bake(copy)["baked_sectors"] == 64
    assert packs(copy) == sound


@pytest.mark.parametrize(
    ("flags", "used"),
    [(["--debug", "occlusion"], True), (["--no-occlusion"], False), (["--hide=buildings"], False)],
)
def test_play_uses_the_bake_unless_told_otherwise(stalls, tmp_path, flags, used):
    camera = ",".join(str(metres) for point in facing("terrace") for metres in point)
    picture = ["--quality", "software", "--size", "32x32", "--screenshot", tmp_path / "shot.png"]
    done = run("play", stalls, "--headless", "--ticks", 0, "--camera", camera, *picture, *flags)
    assert done.returncode == 0, done.stderr
    assert (json.loads(done.stdout)["drawing"]["counts"]["hidden_by_bake"] > 0) == used


def test_bake_needs_a_world(tmp_path):
    done = run("bake", tmp_path)
    assert done.returncode == 1
    assert "no world.xml" in json.loads(done.stdout)["error"]
    assert not list(tmp_path.iterdir())
