import struct
import zlib

import pytest

SIDE = 33


def value(column, row):
    """Rises to the east, and three times as fast to the south, in steps too fine for 8 bits."""
    return 20_000 + 100 * column + 300 * row


def png(path, width=SIDE, height=SIDE):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    rows = (
        b"\0" + struct.pack(f">{width}H", *(value(column, row) for column in range(width)))
        for row in range(height)
    )
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 16, 0, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(b"".join(rows)))
        + chunk(b"IEND", b"")
    )
    return path


def raw(path):
    values = (value(column, row) for row in range(SIDE) for column in range(SIDE))
    path.write_bytes(struct.pack(f"<{SIDE * SIDE}H", *values))
    return path


def heights(sprawl, world, flag, places):
    points = sprawl("probe", world, *(f"--{flag}={a},{b}" for a, b in places))["points"]
    return [point["position"][1] for point in points]


def test_the_car_starts_on_a_heightmap_that_is_smaller_than_its_world(sprawl, tmp_path):
    world = tmp_path / "world"
    sprawl("import", "terrain", png(tmp_path / "land.png"), "--extent", 512, "-o", world)
    x, _, z = sprawl("play", world, "--headless", "--ticks", 0)["player"]
    assert max(abs(x), abs(z)) < 256


@pytest.mark.parametrize(("name", "write"), [("land.png", png), ("land.R16", raw)])
def test_a_heightmap_keeps_its_orientation_and_precision(sprawl, tmp_path, name, write):
    world = tmp_path / "world"
    scale = ("--extent", 20 * (SIDE - 1), "--heights=-100,555.35")
    sprawl("import", "terrain", write(tmp_path / name), "-o", world, *scale)
    posts = [(16, 16), (3, 29), (30, 2), (17, 16)]
    found = heights(sprawl, world, "at", [(20 * (c - 16), 20 * (r - 16)) for c, r in posts])
    assert found == pytest.approx([value(*post) / 100 - 100 for post in posts], abs=0.06)


def test_an_oblong_heightmap_is_centred_and_not_stretched(sprawl, tmp_path):
    file = png(tmp_path / "land.png", 33, 9)
    sprawl("import", "terrain", file, "-o", tmp_path / "w", "--extent=640", "--heights=0,655.35")
    found = heights(sprawl, tmp_path / "w", "at", [(0, 0), (40, 40)])
    assert found == pytest.approx([value(16, 4) / 100, value(18, 6) / 100], abs=0.06)


def test_surveyed_files_keep_their_place_on_earth(sprawl, real_data, tmp_path):
    tile, scan = (real_data / "elevation" / n for n in ("N43E007.hgt", "helsinki-lapinlahti.tif"))
    sprawl("import", "terrain", tile, "-o", tmp_path / "a", "--bounds=7.33,43.747,7.337,43.753")
    assert heights(sprawl, tmp_path / "a", "lonlat", [(7 + 400 / 1200, 44 - 300 / 1200)]) == [
        pytest.approx(236, abs=2)  # The tile's sample at row 300 and column 400.
    ]
    sprawl("import", "terrain", scan, "-o", tmp_path / "b")
    assert heights(sprawl, tmp_path / "b", "lonlat", [(24.91245, 60.167947)]) == [
        pytest.approx(5.86, abs=0.3)
    ]


def test_a_refused_srtm_tile_says_what_to_do(sprawl, tmp_path):
    def refusal(name, *flags):
        tile = tmp_path / name
        tile.write_bytes(bytes(2 * 1201 * 1201))
        return sprawl.run("import", "terrain", tile, "-o", tmp_path / "w", *flags, status=1).stderr

    assert "as in --bounds=-70.54,-33.54,-70.46,-33.46" in refusal("S34W071.hgt")
    swapped = refusal("S34W071.hgt", "--bounds=-33.54,-70.54,-33.46,-70.46")
    assert "longitude -71.000 to -70.000 and latitude -34.000 to -33.000" in swapped
    assert "south-west corner" in refusal("santiago.hgt")


def test_floating_point_samples_from_0_to_1_are_scaled(sprawl, tmp_path):
    file = tmp_path / "land.tif"
    tags = {256: 2, 257: 2, 258: 32, 262: 1, 273: 8, 279: 16, 339: 3}
    file.write_bytes(
        struct.pack("<2sHI4fH", b"II", 42, 24, *[0.25] * 4, len(tags))
        + b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
        + bytes(4)
    )
    sprawl("import", "terrain", file, "-o", tmp_path / "w", "--extent=100", "--heights=100,300")
    assert heights(sprawl, tmp_path / "w", "at", [(0, 0)]) == [pytest.approx(150, abs=0.06)]


@pytest.mark.parametrize("order", "<>")
def test_a_raw_file_in_the_wrong_byte_order_is_pointed_out(sprawl, tmp_path, order):
    file = tmp_path / "land.raw"
    values = (value(column, row) for row in range(SIDE) for column in range(SIDE))
    file.write_bytes(struct.pack(f"{order}{SIDE * SIDE}H", *values))
    done = sprawl.run("import", "terrain", file, "-o", tmp_path / "w", "--heights=0,10")
    assert ("big-endian" in done.stderr) == (order == ">")


@pytest.mark.parametrize(
    ("name", "contents", "flags", "cause"),
    [
        ("odd.r16", b"\0" * 30, [], "not a square"),
        ("dot.r16", b"\0" * 2, [], "from 2 to"),
        ("page.png", b"<html>", [], "not a PNG"),
        ("cut.png", None, [], "cut off"),
        ("N10E010.hgt", b"\0" * 800, [], "800 bytes, but a whole SRTM tile has 2884802"),
        ("wide.r16", b"\0" * 8, ["--extent=70000"], "at most 65536"),
        ("high.r16", b"\xff" * 8, ["--heights=0,20000"], "land lies between"),
        ("nowhere.r16", b"\0" * 8, ["--bounds=1,1,2,2"], "where on Earth"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_leaves_nothing(
    sprawl, tmp_path, name, contents, flags, cause
):
    file = tmp_path / name
    file.write_bytes(contents or png(file).read_bytes()[:-200])
    done = sprawl.run("import", "terrain", file, "-o", tmp_path / "world", *flags, status=1)
    assert name in done.stderr
    assert cause in done.stderr
    assert list(tmp_path.iterdir()) == [file]
