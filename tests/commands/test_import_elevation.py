"""Elevation files of tilted planes, so that the right height is known everywhere."""

import struct

import pytest
from osm_text import OsmText

VOID = -32768


def write_srtm(path, base, void_rows=()):
    """A tile that rises by 1 m with each of its 1,200 steps to the east."""
    row = struct.pack(">1201h", *range(base, base + 1201))
    void = struct.pack(">h", VOID) * 1201
    path.write_bytes(b"".join(void if index in void_rows else row for index in range(1201)))
    return path


def write_geotiff(path, epsg, north_west, step, rows):
    """Of 32-bit floats. `north_west` is the centre of the first sample."""
    geographic = epsg == 4326
    keys = [1, 1, 0, 3, 1024, 0, 1, 1 + geographic, 1025, 0, 1, 2]
    keys += [2048 if geographic else 3072, 0, 1, epsg]
    samples = b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows)
    fields = {
        256: ("I", [len(rows[0])]),
        257: ("I", [len(rows)]),
        258: ("H", [32]),
        262: ("H", [1]),
        273: ("I", [8]),
        279: ("I", [len(samples)]),
        339: ("H", [3]),
        33550: ("d", [step, step, 0]),
        33922: ("d", [0, 0, 0, *north_west, 0]),
        34735: ("H", keys),
    }
    body, table = samples, struct.pack("<H", len(fields))
    for tag, (form, values) in fields.items():
        packed = struct.pack(f"<{len(values)}{form}", *values)
        if len(packed) > 4:
            packed, body = struct.pack("<I", 8 + len(body)), body + packed
        table += struct.pack("<HHI4s", tag, {"H": 3, "I": 4, "d": 12}[form], len(values), packed)
    path.write_bytes(struct.pack("<2sHI", b"II", 42, 8 + len(body)) + body + table + bytes(4))
    return path


def heights(sprawl, folder, osm, files, points):
    flags = (f"--elevation={file}" for file in files)
    sprawl("import", "map", osm.write(folder / "map.osm"), "-o", folder / "world", *flags)
    found = sprawl("probe", folder / "world", *(osm.flag(*point) for point in points))["points"]
    return [point["position"][1] for point in found]


def test_srtm_tiles_join_and_their_voids_are_filled(sprawl, tmp_path):
    osm = OsmText(-70.0, -33.5).village()
    west = write_srtm(tmp_path / "S34W071.hgt", 0, void_rows=range(596, 599))
    east = write_srtm(tmp_path / "S34W070.hgt", 1200)
    points = [(-400, -300), (-20, -300), (20, -300), (400, -300), (-300, 280)]
    plane = [(osm.lonlat(*point)[0] + 71) * 1200 for point in points]
    found = heights(sprawl, tmp_path, osm, [west, east], points)
    assert found[:4] == pytest.approx(plane[:4], abs=0.3)
    assert found[4] == pytest.approx(plane[4], abs=2)
    assert "NASA" in " ".join(sprawl("info", tmp_path / "world")["credits"])


def test_a_projected_geotiff_lands_in_place_and_the_later_file_wins(sprawl, tmp_path):
    osm = OsmText(9.0, 0.0).village()  # In UTM zone 32 north, this is 500 km east and 0 north.
    coarse = write_geotiff(tmp_path / "coarse.tif", 4326, (8.98, 0.02), 0.004, [[70.0] * 11] * 11)
    rows = [[100 + column + 2 * row for column in range(41)] for row in range(41)]
    rows[30][30] = -9999  # A void that the file does not declare.
    fine = write_geotiff(tmp_path / "fine.tif", 32632, (499_600, 400), 20, rows)
    points = [(-200, 200), (200, 200), (-200, -200), (100, -100), (200, -200), (470, 470)]
    found = heights(sprawl, tmp_path, osm, [coarse, fine], points)
    assert found == pytest.approx([130, 150, 170, 175, 70, 70], abs=1)


def test_only_coarse_elevation_is_brought_down_to_the_sea(sprawl, tmp_path):
    osm = OsmText().village()
    osm.way([(-900, -200), (900, -200)], natural="coastline")
    found = []
    for samples in (13, 401):
        folder = tmp_path / str(samples)
        folder.mkdir()
        plateau = [[30.0] * samples] * samples
        file = write_geotiff(folder / "a.tif", 4326, (9.99, 51.01), 0.02 / (samples - 1), plateau)
        found.append(heights(sprawl, folder, osm, [file], [(-99, -220), (-99, -180), (-99, -60)]))
    assert found == [pytest.approx([0, 4, 30], abs=2), pytest.approx([0, 30, 30], abs=2)]


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [
        ("N51E010.hgt", 99_999, "whole SRTM tile"),
        ("heights.hgt", None, "N43E007.hgt"),
        ("N20E020.hgt", None, "no heights for the map"),
        ("cut.tif", -30, "GeoTIFF"),
    ],
)
def test_bad_elevation_is_refused_by_name(sprawl, tmp_path, name, size, cause):
    file = tmp_path / name
    if file.suffix == ".tif":
        write_geotiff(file, 4326, (9.98, 51.02), 0.004, [[70.0] * 11] * 11)
    else:
        write_srtm(file, 0)
    file.write_bytes(file.read_bytes()[:size])
    osm = OsmText().village().write(tmp_path / "map.osm")
    done = sprawl.run("import", "map", osm, "-o", tmp_path / "world", "--elevation", file, status=1)
    assert name in done.stderr
    assert cause in done.stderr
    assert not (tmp_path / "world").exists()
