"""What `import map` and `generate` accept, refuse and leave behind."""

import bz2
import gzip
import json
import random
import shutil
import signal
import struct
import subprocess
import time
import zlib

import pytest
from osm_text import OsmText, square
from program import PATIENCE

TEXT = OsmText().village().text().encode()


def source_of(world):
    files = (path for path in world.rglob("*.*") if path.suffix in (".xml", ".png"))
    return {str(path.relative_to(world)): path.read_bytes() for path in files}


def shuffled():
    osm = OsmText().village()
    elements = osm.nodes + osm.ways
    random.Random(1).shuffle(elements)
    return osm.text(elements).encode()


@pytest.fixture(scope="module")
def village(sprawl, tmp_path_factory):
    folder = tmp_path_factory.mktemp("village")
    (folder / "map.osm").write_bytes(TEXT)
    sprawl("import", "map", folder / "map.osm", "-o", folder / "world")
    return folder / "world"


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        pytest.param("map.osm.gz", gzip.compress(TEXT), id="gzip"),
        pytest.param("map.osm.bz2", bz2.compress(TEXT), id="bzip2"),
        pytest.param("map.osm.bz2", bz2.compress(TEXT[:99]) + bz2.compress(TEXT[99:]), id="pbzip2"),
        pytest.param("map", TEXT, id="no extension"),
        pytest.param("map.osm", b"\xef\xbb\xbf" + TEXT.replace(b"\n", b"\r\n"), id="Windows"),
        pytest.param("map.osm", TEXT.decode().encode("utf-16"), id="UTF-16"),
        pytest.param("map.osm", shuffled(), id="unsorted"),
    ],
)
def test_every_form_of_a_map_gives_the_same_world(sprawl, village, tmp_path, name, contents):
    (tmp_path / name).write_bytes(contents)
    sprawl("import", "map", tmp_path / name, "-o", tmp_path / "world")
    assert source_of(tmp_path / "world") == source_of(village)


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        pytest.param(None, "No such file", id="missing"),
        pytest.param(b"", "empty", id="empty"),
        pytest.param(TEXT[:-40], "cut off", id="cut"),
        pytest.param(gzip.compress(TEXT)[:-20], "cut off", id="cut gzip"),
        pytest.param(bz2.compress(TEXT)[:-20], "cut off", id="cut bzip2"),
        pytest.param(b"<html>Too many requests</html>", "not an OpenStreetMap", id="web page"),
        pytest.param(random.Random(1).randbytes(999), "not an OpenStreetMap", id="noise"),
        pytest.param(b'<osm version="0.6"></osm>', "no roads and no buildings", id="bare"),
        pytest.param(
            TEXT.replace(b"</osm>", b"<remark> runtime error: Query timed out </remark></osm>"),
            "Query timed out",
            id="unfinished download",
        ),
    ],
)
def test_a_bad_map_is_refused_by_name_and_leaves_nothing(sprawl, tmp_path, contents, cause):
    if contents is not None:
        (tmp_path / "bad.osm").write_bytes(contents)
    before = set(tmp_path.iterdir())
    done = sprawl.run("import", "map", tmp_path / "bad.osm", "-o", tmp_path / "world", status=1)
    assert "bad.osm" in done.stderr
    assert cause in done.stderr
    assert set(tmp_path.iterdir()) == before


def test_a_real_map_imports_whole_and_is_refused_when_cut(sprawl, real_data, tmp_path):
    (entry,) = (
        entry
        for entry in json.loads((real_data / "manifest.json").read_text())
        if entry["path"] == "osm/helsinki.osm.pbf"
    )
    sprawl("import", "map", real_data / entry["path"], "-o", tmp_path / "world")
    for kind in ("building", "road"):
        flags = (f"--lonlat={lon},{lat}" for lon, lat in entry["probes"][kind])
        hits = [point["hit"] for point in sprawl("probe", tmp_path / "world", *flags)["points"]]
        assert hits.count(kind) >= 0.9 * len(hits)
    cut = tmp_path / "cut.osm.pbf"
    cut.write_bytes((real_data / entry["path"]).read_bytes()[:-1000])
    assert "cut.osm.pbf" in sprawl.run("import", "map", cut, "-o", tmp_path / "x", status=1).stderr


def test_a_world_past_the_size_limit_is_refused(sprawl, tmp_path):
    osm = OsmText()
    for east in range(0, 80_000, 500):
        osm.way(square(east, 0, 10), building="yes")
    long_map = ("import", "map", osm.write(tmp_path / "long.osm"), "-o", tmp_path / "world")
    for arguments in (
        long_map,
        (*long_map, "--bounds=10,51,11,52"),
        ("generate", "--km", 70, "-o", tmp_path / "world"),
    ):
        assert "64 km" in sprawl.run(*arguments, status=1).stderr
    assert sprawl(*long_map, "--bounds=9.999,50.999,10.01,51.001")["buildings"] == 2


def test_a_large_file_of_a_large_area_is_refused_by_its_header(sprawl, tmp_path):
    header = b'<osm version="0.6"><bounds minlon="6" minlat="47" maxlon="15" maxlat="55"/>'
    node = b'<node id="1" lon="10" lat="51"/>'.ljust(1000)
    (tmp_path / "country.osm").write_bytes(header + node * 34_000)  # Never closed, and never read.
    done = sprawl.run("import", "map", tmp_path / "country.osm", "-o", tmp_path / "x", status=1)
    assert "at most 64 km a side; choose a part with --bounds" in done.stderr


@pytest.mark.parametrize("bounds", ["1,2,3", "11,51,10,52", "10,51,11,95", "a,b,c,d"])
def test_malformed_bounds_are_wrong_usage(sprawl, bounds):
    done = sprawl.run("import", "map", "map.osm", "-o", "world", f"--bounds={bounds}", status=2)
    assert "--bounds" in done.stderr


def test_a_decimal_comma_is_not_dropped_from_a_size(sprawl, tmp_path):
    done = sprawl.run("generate", "--empty", "--km", "0,5", "-o", tmp_path / "world", status=2)
    assert "decimal point" in done.stderr


def test_only_force_replaces_a_world_and_only_with_a_finished_one(sprawl, village, tmp_path):
    world = shutil.copytree(village, tmp_path / "world")
    bare = ("generate", "--empty", "--km", 0.5, "-o", world)
    assert "--force" in sprawl.run(*bare, status=1).stderr
    sprawl.run("import", "map", tmp_path / "missing.osm", "-o", world, "--force", status=1)
    assert source_of(world) == source_of(village)
    sprawl(*bare, "--force")
    assert sprawl("info", world)["buildings"] == 0
    assert list(tmp_path.iterdir()) == [world]


def test_force_spares_a_folder_that_is_no_world(sprawl, tmp_path):
    (tmp_path / "thesis.txt").write_text("Years of work")
    sprawl.run("generate", "--km", 0.5, "-o", tmp_path, "--force", status=1)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_force_keeps_what_a_world_holds_besides_its_own_files(sprawl, village, tmp_path):
    world = shutil.copytree(village, tmp_path / "world")
    (world / ".git").mkdir()
    (world / ".git" / "HEAD").write_text("History")
    (world / "map.osm").write_bytes(TEXT)
    sprawl("import", "map", world / "map.osm", "-o", world, "--force")
    assert (world / ".git" / "HEAD").read_text() == "History"
    assert (world / "map.osm").read_bytes() == TEXT


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_command_leaves_nothing(sprawl, tmp_path, how):
    def wait_for(condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    with subprocess.Popen(
        [sprawl.program, "generate", "--km", "3", "-o", tmp_path / "world"],
        env=sprawl.environment,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        wait_for(lambda: list(tmp_path.glob("*/map/*.xml")))
        process.send_signal(how)
    assert process.returncode == -how
    wait_for(lambda: not list(tmp_path.iterdir()))


def test_a_seed_gives_one_city_at_any_thread_count(sprawl, small_city, tmp_path):
    sprawl("generate", "-o", tmp_path / "again", "--km", 1, "--seed", 1, "--threads", 3)
    assert source_of(tmp_path / "again") == source_of(small_city)


def test_an_edit_of_the_source_shows_and_a_mistake_names_its_line(sprawl, village, tmp_path):
    world = shutil.copytree(village, tmp_path / "world")
    tile = world / "map" / "0_0.xml"
    tower = '<building id="7"><part top="80" outline="20,20 40,20 40,40 20,40"/></building></map>'
    text = tile.read_text().replace("</map>", tower)
    tile.write_text(text)
    assert sprawl("probe", world, "--at=30,30")["points"][0]["position"][1] == pytest.approx(
        82, 1e-2
    )
    tile.write_text(text.replace('top="80"', 'top="high"'))
    assert f"0_0.xml:{text.count(chr(10))}:" in sprawl.run("info", world, status=1).stderr


def test_a_misnamed_tile_is_pointed_out(sprawl, village, tmp_path):
    world = shutil.copytree(village, tmp_path / "world")
    assert "ignored" not in sprawl.run("cook", world).stderr
    (world / "map" / "0-0.xml").write_text('<map version="1"/>')
    assert "0-0.xml: ignored" in sprawl.run("info", world).stderr


def test_heights_saved_with_a_gamma_keep_their_values(sprawl, village, tmp_path):
    def chunk(name, data):
        return (
            struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        )

    world = shutil.copytree(village, tmp_path / "world")
    (world / "heights").mkdir()
    (world / "heights" / "0_0.png").write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", 2, 2, 16, 0, 0, 0, 0))
        + chunk(b"gAMA", struct.pack(">I", 45455))
        + chunk(b"IDAT", zlib.compress(2 * struct.pack(">BHH", 0, 6400, 6400)))
        + chunk(b"IEND", b"")
    )
    assert 'lowest="-62" step="0.015625"' in (world / "world.xml").read_text()
    assert sprawl("probe", world, "--at=99,99")["points"][0]["position"][1] == pytest.approx(
        38, 1e-3
    )
