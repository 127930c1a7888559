"""An imported road that runs under a ridge, from portal to portal."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest
import sprawl
from osm_text import OsmText, square
from png_reader import read_picture
from program import Sprawl
from sprawl import Vec3

LAND, RIDGE = 20, 70  # Metres.
PORTAL = 150  # Metres east and west of the middle.
CEILING = 4.7
EAST, UP = Vec3(1, 0, 0), Vec3(0, 1, 0)
STORED = Path(__file__).parents[1] / "stored" / "tunnels-1"


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return Sprawl(tmp_path_factory.mktemp("ridge"))


@pytest.fixture(scope="module")
def ridge(program):
    """The world, and the middle of the tunnel's road."""
    osm = OsmText(10.5, 51.5)
    west, east = (-PORTAL, 0), (PORTAL, 0)
    osm.way([west, east], highway="primary", tunnel="yes", layer=-1)
    ring = [east, (400, 0), (400, 300), (-400, 300), (-400, 0), west]
    osm.way(ring, highway="primary")
    for side in (-300, 260):
        for north in (20, -60):
            osm.way(square(side, north, 40), building="apartments", height=30)
    heights = np.full((1201, 1201), LAND, ">i2")
    heights[599:602, 599:602] = RIDGE
    heights.tofile(tile := program.home / "N51E010.hgt")
    world = program.home / "world"
    program("import", "map", osm.write(program.home / "map.osm"), "-o", world, "--elevation", tile)
    x, y, z = program("probe", world, osm.flag(0, 0))["points"][0]["position"]
    assert y == pytest.approx(RIDGE, abs=8)
    return world, Vec3(x, LAND, z)


def test_the_tunnel_is_counted_and_clear(program, ridge):
    info = program("info", ridge[0], "--check-roads")
    assert (info["tunnel_portals"], info["closed_tunnels"]) == (2, 0)
    assert info["tunnel_metres"] == pytest.approx(2 * PORTAL, abs=10)
    assert info["road_check"]["clear"] == 1


def test_the_autopilot_drives_through_and_the_camera_stays_inside(make_game, ridge):
    world, middle = ridge
    sim = sprawl.Simulation(make_game("", world=world))
    player = sim.players.join()
    client = sprawl.Client.open(player)
    car = player.respawn("sedan", at=sim.roads.nearest(middle - EAST * 230, EAST))
    player.autopilot, player.waypoints = True, [middle + EAST * 300]
    inside = 0
    while car.position.x < middle.x + PORTAL + 40:
        assert sim.time < 60
        sim.tick()
        if abs(car.position.x - middle.x) < PORTAL - 15:
            inside += 1
            assert abs(car.position.y - LAND) < 8
            eye = client.camera.position
            assert 0.5 < eye.y - car.position.y < CEILING
            assert sim.ray(eye, car.position + UP, moving=False) is None
    assert inside > 300
    assert car["vehicle"].resets == 0


def test_traffic_drives_in_at_one_end_and_out_at_the_other(make_game, ridge):
    world, middle = ridge
    sim = sprawl.Simulation(make_game("", world=world))
    sim.players.join().respawn("sedan", at=sim.roads.nearest(middle + Vec3(0, 0, -300)))
    sim.create().add("population", traffic=5, pedestrians=0, parked=0)
    seen = {}
    for _ in range(90):
        sim.tick(60)
        for car in sim.traffic.near(middle, PORTAL + 50):
            seen.setdefault(car.id, []).append(car.position.x - middle.x)
            assert abs(car.position.y - LAND) < 8
    assert any(path[0] < -PORTAL and path[-1] > PORTAL for path in seen.values())
    assert any(path[0] > PORTAL and path[-1] < -PORTAL for path in seen.values())


def test_deep_inside_only_the_lamps_give_light(make_game, ridge, tmp_path):
    world, middle = ridge
    sim = sprawl.Simulation(make_game("", world=world))
    client = sprawl.Client.open(sim.players.join())

    def colour_of_road(place, hour):
        road = sim.roads.nearest(place, EAST).position
        client.camera.look(road + UP * 3, road + EAST * 3)
        client.camera.save_picture(file := tmp_path / "road.png", size=(64, 48), hour=hour)
        return read_picture(file).mean(axis=(0, 1))

    noon, midnight = (colour_of_road(middle, hour) for hour in (12, 0))
    for red, _, blue in (noon, midnight):
        assert red > 30
        assert red > 1.15 * blue  # The lamps are warm.
    assert colour_of_road(middle - EAST * 200, 12).sum() > noon.sum()


def test_a_model_inside_is_lit_by_the_lamps_at_any_hour(make_game, ridge, tmp_path):
    world, middle = ridge
    wall = "v 0 0 -3\nv 0 0 3\nv 0 4 3\nv 0 4 -3\nf 1 2 3 4\n"
    prefab = '<prefab version="1" model="models/wall.obj"/>'
    files = {"models/wall.obj": wall, "prefabs/wall.xml": prefab}
    sim = sprawl.Simulation(make_game("", files, world=world))
    player = sim.players.join()
    client = sprawl.Client.open(player)
    road = sim.roads.nearest(middle, EAST).position
    player.respawn(at=sim.roads.nearest(middle - EAST * 20, EAST))
    sim.spawn("wall", at=road)
    sim.tick()
    client.camera.look(road + UP * 2 - EAST, road + UP * 2)
    for hour in (12, 0):
        client.camera.save_picture(file := tmp_path / "a.png", size=(32, 32), hour=hour)
        red, _, blue = read_picture(file).mean(axis=(0, 1))
        assert red > 1.15 * blue > 30


def test_a_stored_tunnel_is_open_only_if_it_says_so(program, tmp_path):
    world = shutil.copytree(STORED, tmp_path / "world")
    info = program("info", world, "--check-roads")
    assert (info["tunnel_portals"], info["closed_tunnels"]) == (2, 0)
    assert info["road_check"]["clear"] == 1

    tile = world / "map" / "0_0.xml"
    tile.write_text(tile.read_text().replace(' open="true"', "").replace('n="2"', 'n="1"'))
    info = program("info", world)
    assert (info["tunnel_portals"], info["closed_tunnels"]) == (0, 1)


def test_only_a_tunnel_may_be_open(program, tmp_path):
    world = shutil.copytree(STORED, tmp_path / "world")
    tile = world / "map" / "0_0.xml"
    tile.write_text(tile.read_text().replace('structure="tunnel"', 'structure="bridge"'))
    assert re.search(r"0_0\.xml.*only a tunnel", program.run("info", world, status=1).stderr)
