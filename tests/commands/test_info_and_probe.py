import shutil

import pytest

# A crossroads with a house beside it, 51 degrees north, where 0.001 degrees are 70.2 m east
# and 111.2 m north.
VILLAGE = """<?xml version="1.0" encoding="UTF-8"?>
<osm version="0.6">
<node id="1" lon="9.998" lat="51"/><node id="2" lon="10" lat="51"/>
<node id="3" lon="10.002" lat="51"/>
<node id="4" lon="10" lat="50.999"/><node id="5" lon="10" lat="51.001"/>
<node id="6" lon="10.0005" lat="51.0003"/><node id="7" lon="10.0008" lat="51.0003"/>
<node id="8" lon="10.0008" lat="51.0005"/><node id="9" lon="10.0005" lat="51.0005"/>
<way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><tag k="highway" v="residential"/></way>
<way id="2"><nd ref="4"/><nd ref="2"/><nd ref="5"/><tag k="highway" v="residential"/></way>
<way id="3"><nd ref="6"/><nd ref="7"/><nd ref="8"/><nd ref="9"/><nd ref="6"/>
<tag k="building" v="yes"/><tag k="height" v="12"/><tag k="roof:shape" v="flat"/></way>
</osm>
"""


@pytest.fixture(scope="module")
def village(sprawl, tmp_path_factory):
    folder = tmp_path_factory.mktemp("village")
    (folder / "village.osm").write_text(VILLAGE)
    sprawl("import", "map", folder / "village.osm", "-o", folder / "world")
    return folder / "world"


def test_info_counts_what_the_map_holds(sprawl, village):
    info = sprawl("info", village)
    assert (info["buildings"], info["junctions"], info["bridges"]) == (1, 1, 0)
    assert info["lane_metres"] == pytest.approx(2 * (4 * 70.2 + 2 * 111.2), rel=0.15)
    assert "OpenStreetMap" in sprawl.run("info", village).stdout


def test_probe_answers_in_the_order_asked(sprawl, village):
    house, outside, road, field = sprawl(
        "probe",
        village,
        "--lonlat=10.00065,51.0004",
        "--at=900000,0",
        "--lonlat=9.999,51",
        "--lonlat=9.999,50.9995",
    )["points"]
    assert (house["hit"], road["hit"], field["hit"]) == ("building", "road", "terrain")
    assert outside == {"position": None, "hit": None}
    east, up, south = (a - b for a, b in zip(house["position"], road["position"], strict=True))
    assert (east, south) == pytest.approx((1.65 * 70.2, -0.4 * 111.2), abs=0.1)
    assert up == pytest.approx(12, abs=1)


@pytest.mark.parametrize("flag", ["--at=1", "--at=1,2,3", "--at=nan,0", "--lonlat=10,91"])
def test_probe_refuses_a_malformed_place(sprawl, village, flag):
    assert flag.split("=")[1] in sprawl.run("probe", village, flag, status=2).stderr


def test_a_generated_city_has_no_longitudes(sprawl, small_city):
    assert "--at" in sprawl.run("probe", small_city, "--lonlat=1,2", status=1).stderr


def test_a_folder_that_is_no_world_is_named(sprawl, tmp_path):
    assert str(tmp_path) in sprawl.run("info", tmp_path, status=1).stderr


def test_every_lane_of_a_generated_city_is_clear(sprawl, small_city):
    check = sprawl("info", small_city, "--check-roads")["road_check"]
    assert check["metres"] > 5000
    assert (check["clear"], check["bad_places"]) == (1, [])


def test_the_lanes_of_a_real_map_are_clear(sprawl, real_data, tmp_path):
    sprawl("import", "map", real_data / "osm" / "helsinki.osm.pbf", "-o", tmp_path / "helsinki")
    assert sprawl("info", tmp_path / "helsinki", "--check-roads")["road_check"]["clear"] >= 0.98


@pytest.mark.parametrize("damage", ["delete", "cut", "overwrite"])
def test_a_damaged_cache_is_rebuilt(sprawl, village, tmp_path, damage):
    world = shutil.copytree(village, tmp_path / "world")
    before = sprawl("probe", world, "--lonlat=10.00065,51.0004")
    for pack in (world / ".cache" / "tiles").iterdir():
        sound = pack.read_bytes()
        if damage == "delete":
            pack.unlink()
        else:
            pack.write_bytes(sound[:100] if damage == "cut" else sound[:8000].ljust(len(sound)))
    assert sprawl("probe", world, "--lonlat=10.00065,51.0004") == before
