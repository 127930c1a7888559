"""Maps from odd places, and maps that are incomplete or wrong, still become worlds."""

import random

import pytest
from osm_text import OsmText, square


@pytest.fixture
def imported(sprawl, tmp_path):
    """Imports a map. Returns the world's description, and what lies on top at the given points."""

    def run(osm, *points):
        sprawl("import", "map", osm.write(tmp_path / "map.osm"), "-o", tmp_path / "world")
        found = sprawl("probe", tmp_path / "world", *(osm.flag(*point) for point in points))
        return sprawl("info", tmp_path / "world"), [point["hit"] for point in found["points"]]

    return run


@pytest.mark.parametrize(
    ("longitude", "latitude", "side"),
    [
        pytest.param(180.0, -16.8, "left", id="Fiji, on the 180th meridian"),
        pytest.param(-58.4, -34.6, "right", id="Buenos Aires"),
        pytest.param(0.0, 51.48, "left", id="Greenwich"),
        pytest.param(6.7, 0.0001, "right", id="on the equator"),
        pytest.param(15.6, 78.2, "right", id="Svalbard"),
        pytest.param(139.3, -89.9, "right", id="near the South Pole"),
    ],
)
def test_a_village_imports_anywhere_on_earth(imported, longitude, latitude, side):
    info, hits = imported(OsmText(longitude, latitude).village(), (40, 40), (0, -90), (-60, 60))
    assert hits == ["building", "road", "terrain"]
    assert (info["sectors"], info["junctions"], info["driving_side"]) == ([8, 8], 1, side)


def test_roads_alone_make_a_world(imported):
    osm = OsmText()
    osm.way([(0, 0), (3000, 0)], highway="motorway")
    info, hits = imported(osm, (10, 0), (2990, 0))
    assert (info["buildings"], hits) == (0, ["road", "road"])


def test_buildings_alone_make_a_world(imported):
    osm = OsmText()
    osm.way(square(0, 0, 10), building="house")
    info, hits = imported(osm, (5, 5))
    assert (info["lane_metres"], hits) == (0, ["building"])


def test_an_island_and_its_islet_lie_in_the_sea(imported):
    osm = OsmText().village()
    shore = square(-250, -250, 500)
    osm.way(shore[:3], natural="coastline")
    osm.way(shore[2:], natural="coastline")
    osm.way(square(330, 0, 60), natural="coastline", place="islet")
    _, hits = imported(osm, (-200, 200), (290, 30), (360, 30), (0, -400))
    assert hits == ["terrain", "water", "terrain", "water"]


def test_a_coastline_with_a_gap_and_loose_ends_still_holds_the_sea(imported):
    osm = OsmText().village()
    osm.way(square(150, -300, 8), building="houseboat")
    osm.way([(-210, -170), (-30, -180)], natural="coastline")
    osm.way([(20, -175), (210, -190)], natural="coastline")
    _, hits = imported(osm, (0, -300), (-400, -300), (400, -300), (-100, -100), (400, 300))
    assert hits == ["water"] * 3 + ["terrain"] * 2


def test_what_is_broken_is_counted_and_the_rest_is_built(imported):
    osm = OsmText().village()
    osm.way([(-200, 0), (-200, 90), None], highway="residential")
    osm.way([None, (70, 70)], highway="residential")
    osm.way(square(100, 30, 20)[:4], building="yes")
    osm.way([(100, 80), (110, 80), (120, 80), (100, 80)], building="yes")
    osm.way([(-60, 30), (-30, 60), (-30, 30), (-60, 60), (-60, 30)], building="yes")
    osm.multipolygon([osm.way(square(30, -80, 40)[:3]), 777], building="yes")
    info, hits = imported(osm, (-200, 60), (-56, 45), (110, 40))
    assert (info["buildings"], hits) == (2, ["road", "building", "terrain"])
    assert info["skipped"] == {
        "building whose outline is not closed": 2,
        "building with no area": 1,
        "way whose nodes are missing": 1,
    }


def test_places_written_into_ways_and_relations_are_read(sprawl, tmp_path):
    """As Overpass does for `out geom`."""
    osm = OsmText()

    def points(line):
        return "".join('<nd lon="{:.7f}" lat="{:.7f}"/>'.format(*osm.lonlat(*at)) for at in line)

    for number, line in enumerate([[(-200, 0), (0, 0), (200, 0)], [(0, 0), (0, -90)]], 1):
        osm.ways.append(f'<way id="{number}">{points(line)}<tag k="highway" v="primary"/></way>')
    osm.relations.append(
        '<relation id="1">'
        f'<member type="way" ref="8" role="outer">{points(square(30, 30, 60))}</member>'
        f'<member type="way" ref="9" role="inner">{points(square(50, 50, 20))}</member>'
        f"{osm.tags({'type': 'multipolygon', 'building': 'yes'})}</relation>"
    )
    world = tmp_path / "world"
    sprawl("import", "map", osm.write(tmp_path / "map.osm"), "-o", world)
    found = sprawl("probe", world, osm.flag(40, 40), osm.flag(60, 60), osm.flag(99, 0))["points"]
    assert [point["hit"] for point in found] == ["building", "terrain", "road"]
    assert sprawl("info", world)["junctions"] == 1


def test_absurd_tags_do_no_harm(imported):
    values = ["-5", "0", "1e308", "nan", "inf", "999999", "0.0001", "", "twelve", "3;4", "½", "99"]
    osm = OsmText()
    for row, value in enumerate(values):
        keys = "lanes lanes__forward lanes__backward width maxspeed layer oneway"
        tags = dict.fromkeys(keys.split(), value)
        osm.way([(0, 70 * row), (150, 70 * row)], highway="primary", **tags)
        for column, keys in enumerate(
            ["height", "building__levels", "min_height roof__height roof__shape building__colour"]
        ):
            tags = dict.fromkeys(keys.split(), value)
            osm.way(square(200 + 30 * column, 70 * row, 15), building="yes", **tags)
    info, hits = imported(osm, *((75, 70 * row) for row in range(len(values))))
    assert (info["buildings"], set(hits)) == (3 * len(values), {"road"})


@pytest.mark.parametrize("seed", range(3))
def test_a_scribble_becomes_a_world(imported, seed):
    """Few points and many ways, so that they coincide, double back and cross in every way."""
    dice = random.Random(seed)
    points = [(dice.randrange(0, 400, 4), dice.randrange(0, 400, 4)) for _ in range(60)]
    osm = OsmText()
    for _ in range(25):
        kind = dice.choice([{}, {}, {"bridge": "yes"}, {"tunnel": "yes"}, {"oneway": "yes"}])
        highway = dice.choice(["motorway", "primary", "residential", "service"])
        osm.way(dice.choices(points, k=dice.randint(1, 5)), highway=highway, **kind)
        ring = dice.choices(points, k=dice.randint(2, 7))
        key, value = dice.choice(
            [
                ("building", "house"),
                ("building", "roof"),
                ("building__part", "yes"),
                ("natural", "water"),
                ("natural", "coastline"),
                ("landuse", "forest"),
            ]
        )
        osm.way([*ring, ring[0]], **{key: value})
    osm.way([(-100, 0), (-100, 400)], highway="primary")
    _, hits = imported(osm, (-100, 200))
    assert hits == ["road"]
