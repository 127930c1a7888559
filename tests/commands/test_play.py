"""`sprawl play` without a window."""

import json
import math
import shutil
import struct
from itertools import pairwise

import pytest

TINY_PICTURE = ("--size", "160x90", "--quality", "software")
NO_VULKAN = {"VK_DRIVER_FILES": "/nowhere.json", "VK_LOADER_DRIVERS_DISABLE": "*"}


def drive(sprawl, world, *flags, ticks, population=0):
    flags = ("--ticks", ticks, "--population", population, *flags)
    return sprawl("play", world, "--headless", "--autopilot", *flags)


def size_of(png):
    return struct.unpack_from(">II", png.read_bytes(), 16)


def test_the_autopilot_tours_the_city_on_its_roads(sprawl, small_city, tmp_path):
    trace = tmp_path / "trace.jsonl"
    summary = drive(sprawl, small_city, "--trace", trace, "--trace-every", 30, ticks=3600)
    samples = [json.loads(line) for line in trace.read_text().splitlines()]
    assert [sample["tick"] for sample in samples] == list(range(0, 3601, 30))
    cars = [sample["entities"][0] for sample in samples]
    assert {(car["id"], car["kind"], car["player"]) for car in cars} == {
        (cars[0]["id"], "car", True)
    }
    assert min(car["up"][1] for car in cars) > 0.9

    path = [car["position"] for car in cars]
    metres = sum(math.dist(a, b) for a, b in pairwise(path))
    assert metres > 300
    assert summary["metres_driven"] == pytest.approx(metres, rel=0.02)
    assert (summary["ticks"], summary["player"], summary["times_stuck"]) == (3600, path[-1], 0)
    below = sprawl("probe", small_city, *(f"--at={x},{z}" for x, _, z in path))["points"]
    assert {point["hit"] for point in below} == {"road"}


def test_the_seed_decides_the_state_and_the_threads_do_not(sprawl, small_city):
    def state(seed, threads):
        return drive(sprawl, small_city, "--seed", seed, "--threads", threads, ticks=600)[
            "state_hash"
        ]

    assert state(1, 1) == state(1, 3) != state(2, 1)


def test_a_car_with_no_driver_stays_where_it_was_asked_to_start(sprawl, small_city):
    x, _, z = drive(sprawl, small_city, ticks=900)["player"]
    parked = sprawl("play", small_city, "--headless", "--ticks", 300, f"--at={x},{z}")
    assert math.dist(parked["player"][::2], (x, z)) < 15
    assert parked["metres_driven"] == 0


def test_a_world_with_no_roads_starts_on_its_ground(sprawl, tmp_path):
    sprawl("generate", "-o", tmp_path / "bare", "--km", 1, "--empty")
    x, y, z = drive(sprawl, tmp_path / "bare", ticks=300)["player"]
    (below,) = sprawl("probe", tmp_path / "bare", f"--at={x},{z}")["points"]
    assert below["hit"] == "terrain"
    assert y == pytest.approx(below["position"][1], abs=0.2)


def test_a_headless_run_needs_no_graphics_driver(sprawl, small_city):
    done = sprawl.run("play", small_city, "--headless", "--ticks", 0, environment=NO_VULKAN)
    assert "0 ticks" in done.stdout


def test_pictures_differ_by_camera_and_never_change_the_state(sprawl, small_city, tmp_path):
    states = {drive(sprawl, small_city, ticks=60)["state_hash"]}
    pictures = set()
    for camera in ("chase", "aerial", "0,300,0,0,0,0"):
        png = tmp_path / "picture.png"
        flags = ("--screenshot", png, f"--camera={camera}", *TINY_PICTURE)
        states.add(drive(sprawl, small_city, *flags, ticks=60)["state_hash"])
        assert size_of(png) == (160, 90)
        pictures.add(png.read_bytes())
    assert (len(states), len(pictures)) == (1, 3)


def test_with_no_display_it_says_so_and_writes_pictures(sprawl, small_city):
    done = sprawl.run("play", small_city, "--ticks", 300, "--json", *TINY_PICTURE)
    assert "no display" in done.stderr
    summary = json.loads(done.stdout)
    assert summary["metres_driven"] > 10
    assert [size_of(sprawl.home / name) for name in summary["pictures"]] == [(160, 90)] * 4


def test_a_damaged_cache_is_cooked_again_with_the_same_result(sprawl, small_city, tmp_path):
    world = shutil.copytree(small_city, tmp_path / "city")
    sound = drive(sprawl, world, ticks=120)
    for pack in filter(lambda path: path.is_file(), (world / ".cache").rglob("*")):
        if pack.stat().st_size > 10_000:
            pack.write_bytes(pack.read_bytes()[:5_000])
    assert drive(sprawl, world, ticks=120)["state_hash"] == sound["state_hash"]


@pytest.mark.parametrize(
    "flags",
    [
        "--headless",
        "--ticks=-1",
        "--ticks=many",
        "--seed=-1",
        "--threads=0",
        "--size=640",
        "--size=99999x10",
        "--time=24:00",
        "--quality=best",
        "--at=nan,0",
        "--camera=1,2,3,1,2,3",
        "--trace-every=5",
    ],
)
def test_wrong_usage_exits_with_2_and_names_the_flag(sprawl, small_city, flags):
    assert flags.split("=")[0] in sprawl.run("play", small_city, flags, status=2).stderr


def test_bad_input_exits_with_1_and_names_the_culprit(sprawl, small_city, tmp_path):
    def complaint(*arguments):
        return sprawl.run("play", *arguments, "--headless", "--ticks", 1, status=1).stderr

    assert "atlantis" in complaint(tmp_path / "atlantis")
    assert "outside the world" in complaint(small_city, "--at=9000,0")
    assert "90000" in complaint(small_city, "--at=90000,0")
    assert str(tmp_path) in complaint(small_city, "--screenshot", tmp_path)
    assert "world.xml" in complaint(small_city, "--trace", small_city / "world.xml" / "trace")


@pytest.mark.parametrize("kind", ["bus", "motorcycle", "tank"])
def test_the_autopilot_drives_each_kind_and_the_trace_names_it(sprawl, small_city, tmp_path, kind):
    trace = tmp_path / "trace.jsonl"
    game = tmp_path / "empty streets"
    game.mkdir()
    (game / "game.xml").write_text(f'<game version="1" name="Test" world="{small_city}"/>')
    (game / "main.py").write_text(
        "import sprawl\nclass Rules(sprawl.Game):\n    def on_join(self, player): player.respawn()"
    )
    summary = drive(sprawl, game, "--vehicle", kind, "--trace", trace, ticks=1800)
    own = [json.loads(line)["entities"][0] for line in trace.read_text().splitlines()]
    assert {entity["kind"] for entity in own} == {kind}
    assert summary["metres_driven"] > 150
    assert summary["resets"] == 0


def test_a_recording_named_as_another_format_is_pointed_out(sprawl, small_city, tmp_path):
    done = sprawl.run("play", small_city, "--headless", "--ticks=6", "--audio", tmp_path / "a.ogg")
    assert "will be a WAV file" in done.stderr
    assert (tmp_path / "a.ogg").read_bytes()[8:12] == b"WAVE"
