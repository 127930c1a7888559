"""The world editor's commands, and what the cooker makes of them."""

import json
import math
import shutil
import subprocess
from pathlib import Path

import _sprawl
import pytest
import sprawl
from osm_text import OsmText, square
from png_reader import read_picture
from program import PROGRAM, generate
from sprawl import edit

GROUND = 2
STORED = Path(__file__).parents[1] / "stored"


def run(*words):
    done = subprocess.run([PROGRAM, *map(str, words), "--json"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def probe(folder, *places):
    points = run("probe", folder, *(f"--at={x},{z}" for x, z in places))["points"]
    return [(point["hit"], point["position"][1]) for point in points]


def sources(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    names = (path.relative_to(folder) for path in files)
    return {str(name): (folder / name).read_bytes() for name in names if str(name)[0] != "."}


def tile_packs(folder):
    return {path.stem: path.read_bytes() for path in (folder / ".cache" / "tiles").iterdir()}


@pytest.fixture
def field(plain, tmp_path):
    return edit.World(shutil.copytree(plain, tmp_path / "field"), seed=1)


@pytest.fixture
def city(town, tmp_path):
    return edit.World(shutil.copytree(town, tmp_path / "city"), seed=1)


def playing(world, at):
    world.save()
    sim = sprawl.Simulation(world=world.path, threads=1)
    sim.players.join().position = (at[0], 0, at[1])
    sim.run(0.2)
    return sim


def test_a_hill_is_raised_smoothed_and_flattened_across_the_edges_of_tiles(field):
    field.terrain.lift((0, 0), 40, 10)
    field.terrain.lift((200, 0), 4, 6)
    field.terrain.smooth((200, 0), 20)
    field.terrain.lift([(300, 0), (380, 0)], 30, 8)
    field.terrain.flatten((340, 0), 20, height=5)
    field.save()
    heights = [
        y
        for _, y in probe(
            field.path, (0, 0), (-20, 0), (0, 20), (41, 0), (200, 0), (345, 4), (380, 0)
        )
    ]
    assert heights[:4] == pytest.approx([12, 7, 7, GROUND], abs=0.05)
    assert GROUND < heights[4] < 3.5
    assert heights[5:] == pytest.approx([5, 10], abs=0.05)


def test_an_entity_on_the_ground_rises_with_it_and_one_in_the_air_does_not(field):
    crate, ball = field.place("crate", (20, 20)), field.place("ball", (22, 30, 20))
    field.terrain.flatten((20, 20), 20, height=7)
    sim = playing(field, (20, 20))
    assert sim.find(crate.id).position == pytest.approx((20, 7, 20), abs=0.05)
    assert sim.find(ball.id).position.y > 29
    ball.drop()
    assert ball.position == pytest.approx((22, 7, 20), abs=0.05)


def test_an_entity_moves_to_its_sectors_file_and_keeps_the_id_that_saves_know(field):
    (field.path / "sectors").mkdir()
    (field.path / "sectors" / "0_0.xml").write_text(
        '<!-- The yard. -->\n<sector version="1">\n<entity prefab="crate" at="5,5"/>\n'
        '<!-- Spare. -->\n<entity prefab="crate" at="9,9"/></sector>\n'
    )
    world = edit.World(field.path)
    ids = [crate.id for crate in world.entities]
    assert playing(world, (5, 5)).find(ids[1]).position.x == pytest.approx(9)
    world.entities[0].move((-3, GROUND, 130))
    sim = playing(world, (5, 5))
    assert [round(sim.find(id).position.x) for id in ids] == [-3, 9]
    kept = (world.path / "sectors" / "0_0.xml").read_text()
    assert kept.startswith("<!-- The yard. -->\n<sector")
    assert "<!-- Spare. -->" in kept
    assert str(ids[0]) in (world.path / "sectors" / "-1_1.xml").read_text()


def test_parenting_and_saving_a_prefab_leave_everything_where_it_was(field):
    (field.path / "prefabs").mkdir()
    (field.path / "prefabs" / "big.xml").write_text(
        '<prefab version="1" prefab="cube" scale="2" rotation="0,40,0" position="1,0,0"/>'
    )
    world = edit.World(field.path)
    stand = world.place("big", (30, 4, 30), rotation=(10, 70, 0), scale=1.5)
    cone = world.place("cone", (36, 9, 27), name="tip", rotation=(0, 0, 25))
    child = cone.set_parent(stand)
    assert (cone.exists, child.parent) == (False, stand)
    with pytest.raises(ValueError, match="under itself"):
        stand.set_parent(child)
    whole = world.save_prefab("tower", [stand, child])
    assert world.entities == [whole]
    tip = playing(world, (30, 30)).find(whole.id).find("tip")
    assert tip.position == pytest.approx((36, 9, 27), abs=0.01)
    assert tip.rotation * (0, 1, 0) == pytest.approx((-0.4226, 0.9063, 0), abs=0.01)


def test_components_are_checked_inherited_overridden_and_removed(field):
    barrel = field.place("barrel", (9, 9), light={"radius": 30})
    assert (barrel.get("body", "mass"), barrel.get("light", "radius")) == (90, 30)
    barrel.set("body", mass=200)
    barrel.remove("explosive")
    before = field.history
    for wrong, cause in (
        (lambda: barrel.set("bdy"), "nearest is 'body'"),
        (lambda: barrel.set("body", mas=1), "nearest is 'mass'"),
        (lambda: barrel.set("body", mass=-1), "mass must be from"),
        (lambda: field.place("barel", (0, 0)), "nearest is 'barrel'"),
        (lambda: field.place("crate", (0, 0), light={"when": "never"}), "is one of"),
        (lambda: barrel.move((5000, 0, 0)), "outside the world"),
    ):
        with pytest.raises(ValueError, match=cause):
            wrong()
    assert (field.history, len(field.entities)) == (before, 1)
    live = playing(field, (9, 9)).find(barrel.id)
    assert (live.body.mass, live.has("explosive")) == (200, False)
    barrel.set("body", mass=None)
    assert barrel.get("body", "mass") == 90


def test_drawn_roads_make_junctions_that_routes_use_and_that_follow_a_reshape(field):
    field.terrain.lift((100, 40), 80, 6)
    (main,) = field.roads.draw([(-200, 0), (0, 10), (200, 0)], class_="secondary")
    (side,) = field.roads.draw([(100, 200), (100, 8)])
    field.roads.draw([(-100, -150), (-100, 150)])
    field.roads.reshape(main.id, [(-200, 0), (60, -30), (200, 0)])
    joint = field.roads[side.id].points[-1]
    assert joint.z < -15
    assert {road.id for road in field.roads.near(joint, 0.1)} == {main.id, side.id}
    sim = playing(field, (0, 0))
    route = sim.roads.route((101.5, 0, 190), (-98.5, 0, -140))
    assert 500 < route.length < 620
    info = run("info", field.path, "--check-roads")
    assert (info["junctions"], info["road_check"]["clear"]) == (2, 1)


def test_a_long_road_and_a_ring_come_in_pieces(field):
    assert len(field.roads.draw([(-900, 500), (900, 500)])) == 4
    assert len(field.roads.draw([(0, 0), (90, 0), (90, 90), (0, 90), (0, 0)])) == 2
    with pytest.raises(ValueError, match="cross itself"):
        field.roads.draw([(-300, 0), (-200, 100), (-200, 0), (-300, 100)])
    field.save()
    assert run("info", field.path, "--check-roads")["road_check"]["clear"] == 1


def test_traffic_uses_a_road_that_is_drawn_into_the_map(city):
    ends = [city.roads.near(place, 200)[0] for place in ((-480, -200), (-480, 150))]
    start, end = (road.points[len(road.points) // 2] for road in ends)
    city.roads.draw([start, (-600, start.z), (-600, end.z), end], class_="primary")
    sim = playing(city, (-560, 0))
    sim.create().add("population", traffic=4, pedestrians=0, parked=0)
    sim.run(20)
    cars = sim.traffic.near((-620, 0, (start.z + end.z) / 2), 120)
    assert any(car.speed > 5 and car.position.x < -590 for car in cars)


def test_the_maps_own_buildings_and_roads_are_changed_and_removed(city):
    places = [(x, z) for x in range(-400, 400, 40) for z in range(-400, 200, 40)]
    houses = {one.id: (one, at) for at in places if (one := city.buildings.at(at))}
    (gone, here), (tall, there) = list(houses.values())[:2]
    road = city.roads.near((200, -200), 200)[0]
    middle = road.points[len(road.points) // 2]
    before = probe(city.path, there)[0][1]
    city.buildings.delete(gone.id)
    city.buildings.change(tall.id, height=tall.height + 30, roof="flat")
    city.roads.change(road.id, lanes_forward=2)
    city.roads.delete(road.id)
    city.save()
    found = probe(city.path, here, there, (middle.x, middle.z))
    assert [hit for hit, _ in found] == ["terrain", "building", "terrain"]
    assert found[1][1] > before + 15
    with pytest.raises(sprawl.DestroyedError):
        city.roads[road.id]


def test_trees_are_planted_and_felled(field):
    def trees():
        field.save()
        return run("info", field.path)["objects"]

    planted = field.terrain.plant((300, 300), 50, "tree_oak", spacing=10)
    assert 0.3 < planted / (math.pi * 25) < 1.2
    assert trees() == planted
    field.terrain.paint((-300, 300), 60, "forest")
    assert trees() > planted + 60
    field.terrain.fell([(300, 300), (-300, 300)], 64)
    assert trees() == 0
    field.terrain.plant((-300, 300), 3, spacing=20)
    assert trees() <= 1


def test_a_painted_district_changes_the_traffic_there(field):
    field.roads.draw([(-240, 60), (240, 60)], class_="primary")
    counts = []
    for kind in ("country", "downtown"):
        field.terrain.district([(-240, 60), (240, 60)], 20, kind)
        sim = playing(field, (0, 0))
        sim.create().add("population", traffic=3)
        sim.run(0.5)
        counts.append(len(sim.traffic))
    assert counts[1] > 2 * counts[0] + 2


def test_the_hour_starts_games_that_set_none(field, make_game):
    field.hour = 21.5
    assert playing(field, (0, 0)).game.entity.sky.hour == 21.5
    main = "class Rules(sprawl.Game):\n  def on_start(self): self.entity.add('sky', hour=6)"
    assert sprawl.Simulation(make_game(main, world=field.path)).game.entity.sky.hour == 6


def test_only_touched_files_change_and_only_their_sectors_are_cooked_again(city, tmp_path):
    before, packs = sources(city.path), tile_packs(city.path)
    city.terrain.lift((-330, -320), 30, 4)
    city.place("crate", (300, 300))
    city.save()
    assert sources(city.path).items() >= before.items()
    assert sources(city.path).keys() - before.keys() == {"edits/-3_-3.xml", "sectors/2_2.xml"}
    assert run("cook", city.path)["cooked_sectors"] == 1
    assert [name for name, pack in tile_packs(city.path).items() if pack != packs[name]] == [
        "-1_-1"
    ]
    for most, change in (
        (0, lambda: city.terrain.grow((60, 60), 30, "field")),
        (4, lambda: city.buildings.draw([(180, 180), (200, 180), (200, 200)], 20)),
        (9, lambda: city.roads.draw([(-220, 170), (-170, 200)])),
    ):
        change()
        city.save()
        assert min(most, 1) <= run("cook", city.path)["cooked_sectors"] <= most


def test_cooking_step_by_step_gives_what_cooking_afresh_does(tmp_path):
    world = edit.World(generate(tmp_path / "wide", "--km", "2.1", "--seed", "2"), seed=3)
    road = world.roads.near((330, -400), 300)[0]
    for change in (
        lambda: world.roads.draw([(300, 330), (420, 400), (520, 380)]),
        lambda: world.roads.delete(road.id),
        lambda: world.terrain.lift((-200, 820), 50, 9),
        lambda: world.buildings.draw([(-700, -330), (-660, -330), (-660, -290)], 60),
    ):
        change()
        world.save()
        run("cook", world.path)
    stepwise = tile_packs(world.path)
    shutil.rmtree(world.path / ".cache")
    run("cook", world.path)
    assert [name for name, pack in tile_packs(world.path).items() if pack != stepwise[name]] == []


def test_two_clones_edit_different_sectors_of_one_tile_and_merge(city, tmp_path):
    if not shutil.which("git"):
        pytest.skip("git is not installed")

    def git(folder, *words):
        who = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
        subprocess.run(["git", "-C", folder, *who, *words], check=True, capture_output=True)

    shutil.rmtree(city.path / ".cache")
    git(city.path, "init")
    git(city.path, "add", ".")
    git(city.path, "commit", "-m", "Start")
    for name, z in (("ours", -960), ("theirs", -700)):
        git(tmp_path, "clone", city.path, name)
        world = edit.World(tmp_path / name)
        world.terrain.lift((-800, z), 30, 8)
        world.roads.draw([(-700, z), (-600, z)])
        world.terrain.plant((-900, z), 20)
        world.place("cube", (-560, z + 20), collider={})
        world.roads.delete(world.roads.near((z + 800, -300), 200)[0].id)
        world.save()
        git(world.path, "add", "edits", "sectors")
        git(world.path, "commit", "-m", name)
    git(tmp_path / "ours", "pull", "--no-rebase", "--no-edit", tmp_path / "theirs")
    for z in (-960, -700):
        hill, road, cube = probe(tmp_path / "ours", (-800, z), (-650, z), (-560, z + 20))
        assert (road[0], cube[0]) == ("road", "object")
        assert hill[1] == pytest.approx(city.terrain.height((-800, z)) + 8, abs=0.5)


def test_edits_stay_in_place_when_a_newer_and_larger_map_is_imported(tmp_path):
    folder = tmp_path / "village"
    run("import", "map", OsmText().village().write(tmp_path / "old.osm"), "-o", folder)
    x, _, z = run("probe", folder, OsmText().flag(0, 0))["points"][0]["position"]

    def at(*places):
        return [(x + east, z - north) for east, north in places]

    world = edit.World(folder)
    world.roads.draw(at((-100, -90), (-100, 0)))
    world.buildings.delete(world.buildings.at(*at((40, 40))).id)
    world.buildings.draw(at((60, -60), (80, -60), (80, -80), (60, -80)), 12)
    world.terrain.lift(*at((-100, 100)), 30, 5)
    world.save()

    newer = OsmText()
    newer.way([(-200, 0), (-160, 0), (0, 0), (200, 0), (1300, 0)], highway="secondary")
    newer.way([(0, -150), (0, 0), (0, 150)], highway="residential")
    newer.way(square(30, 30, 20), building="yes")
    newer.way([(-160, 0), (-160, 60)], highway="residential")
    run("import", "map", newer.write(tmp_path / "new.osm"), "-o", folder, "--force")
    places = (-160, 40), (1200, 0), (-100, -60), (40, 40), (70, -70), (-100, 100)
    points = run("probe", folder, *(newer.flag(*place) for place in places))["points"]
    hits = [point["hit"] for point in points]
    assert hits == ["road", "road", "road", "terrain", "building", "terrain"]
    assert points[-1]["position"][1] == pytest.approx(GROUND + 5, abs=0.1)
    assert run("info", folder)["junctions"] == 3


def test_edits_beyond_a_smaller_map_are_kept_and_do_no_harm(tmp_path):
    folder, large = tmp_path / "village", OsmText().village()
    large.way([(200, 0), (2500, 0)], highway="secondary")
    run("import", "map", large.write(tmp_path / "old.osm"), "-o", folder)
    x, _, z = run("probe", folder, large.flag(2400, 50))["points"][0]["position"]
    world = edit.World(folder)
    world.terrain.lift((x, z), 30, 5)
    world.place(None, (x, z), light={"radius": 20})
    world.save()
    run("import", "map", OsmText().village().write(tmp_path / "new.osm"), "-o", folder, "--force")
    assert run("probe", folder, large.flag(40, 40))["points"][0]["hit"] == "building"
    assert list((folder / "edits").iterdir())
    assert list((folder / "sectors").iterdir())


def test_painted_foliage_grows_and_is_cleared_in_the_picture(field):
    markers = '<layer name="marks" on="field" density="40" colour="255,0,255" tip="255,0,255"/>'
    (field.path / "foliage.xml").write_text(
        f'<foliage version="1" inherit="false">{markers}</foliage>'
    )
    field.terrain.grow((120, 128), 8, "field")
    field.terrain.paint((136, 128), 8, "field")
    field.terrain.grow((136, 128), 9, "none")
    camera = sprawl.Client.open(next(iter(playing(field, (128, 128)).players))).camera
    camera.look((128, GROUND + 20, 129), (128, GROUND, 128))
    camera.save_picture(
        picture := field.path / "above.png", size=(96, 96), hour=12, quality="minimal"
    )
    red, green, blue = read_picture(picture).transpose(2, 0, 1)
    marked = (red > green + 25) & (blue > green + 25)
    assert marked[:, :40].sum() > 100
    assert marked[:, 56:].sum() == 0


def test_the_stored_edits_of_version_1_mean_what_they_did(tmp_path):
    folder = shutil.copytree(STORED / "edits-1", tmp_path / "world")
    found = probe(folder, (20, 20), (90, 30), (64, 100), (200, 20), (200, 100))
    assert [hit for hit, _ in found] == ["terrain", "building", "road", "terrain", "terrain"]
    assert found[0][1] == pytest.approx(GROUND + 1.5, abs=0.02)
    assert (run("info", folder)["junctions"], edit.World(folder).hour) == (1, 19)
    tree = subprocess.check_output([PROGRAM, "expand", folder, "wedge"], text=True)
    assert 'name="tip"' in tree


def test_a_refused_command_within_a_step_leaves_nothing_of_itself(field):
    with field.step("Two"):
        crate = field.place("crate", (20, 20))
        with pytest.raises(ValueError, match="outside the world"):
            crate.move((90_000, 0, 0))
        field.place("cone", (30, 20))
    assert [(one.name, one.position.x) for one in field.entities] == [("crate", 20), ("cone", 30)]


def test_taking_anothers_file_loses_no_entity_that_was_moved_into_it(field):
    crate = field.place("crate", (20, 20))
    field.save()
    crate.move((-5, GROUND, 20))
    theirs = '<sector version="1"><entity id="7" prefab="cone" at="-9,9"/></sector>'
    (field.path / "sectors" / "-1_0.xml").write_text(theirs)
    field._take_from_disk(keep_changes=False)
    field.save()
    assert {(one.name, one.position.x) for one in field.entities} == {("crate", 20), ("cone", -9)}


def test_a_road_returns_to_the_land_after_a_junction_in_a_cutting(field):
    field.roads.draw([(100, 600), (300, 600)])
    field.terrain.lift((200, 600), 40, 10)
    (road,) = field.roads.draw([(200, 400), (200, 800)])
    heights = {round(point.z): point.y for point in road.points}
    assert [heights[z] for z in (400, 600, 800)] == pytest.approx([GROUND] * 3, abs=0.05)
    assert min(heights.values()) > GROUND - 1.5


def test_an_import_replaces_a_namesake_only_when_told_to(field, tmp_path):
    (file := tmp_path / "hut.xml").write_text('<prefab version="1" mesh="cube"/>')
    field.import_file(file)
    file.write_text('<prefab version="1" mesh="ball"/>')
    with pytest.raises(FileExistsError, match=r"prefabs/hut\.xml"):
        field.import_file(file)
    field.import_file(file, replace=True)
    field.save()
    assert "ball" in (field.path / "prefabs" / "hut.xml").read_text()


def test_a_prefab_of_what_stood_on_the_ground_follows_it(field):
    copy = field.save_prefab("pair", [field.place("crate", (x, 20)) for x in (20, 24)])
    field.terrain.lift((22, 20), 30, 10)
    assert copy.position.y == pytest.approx(GROUND + 10, abs=0.2)


def test_a_building_that_was_moved_far_stays_deleted(tmp_path):
    folder = shutil.copytree(STORED / "edits-1", tmp_path / "world")
    (folder / "world.xml").write_text(
        '<world version="1"><tiles west="0" north="0" east="2" south="0"/></world>'
    )
    (folder / "map" / "2_0.xml").write_text(
        '<map version="1"><building id="99"><part top="9" outline="2900,9 2920,9 2920,29"/>'
        '</building><building id="100"><part top="9" outline="2800,9 2820,9 2820,29"/>'
        '<part top="5" outline="2800,9 2820,29 2800,29"/></building></map>'
    )
    world = edit.World(folder)
    with pytest.raises(ValueError, match="other parts, which stay where they are"):
        world.buildings.reshape(100, [(500, 9), (520, 9), (520, 29)])
    world.buildings.reshape(99, [(500, 9), (520, 9), (520, 29)])
    world.save()
    world = edit.World(folder)
    world.buildings.delete(99)
    world.save()
    assert [hit for hit, _ in probe(folder, (2915, 14), (515, 14))] == ["terrain"] * 2


def test_an_asset_whose_new_model_lacks_a_part_still_cooks(tmp_path):
    folder = shutil.copytree(STORED / "edits-1", tmp_path / "world")
    model = edit.Model(folder / "wedge")
    model.part("gone").set("light")
    model.save()
    command = [PROGRAM, "expand", folder, "wedge"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "the model has no one node 'gone'" in done.stderr
    assert 'name="tip"' in done.stdout


def test_a_client_with_other_edits_has_another_digest(field):
    before = _sprawl.content_digest(Path(), field.path)
    field.terrain.lift((0, 0), 20, 5)
    field.save()
    assert _sprawl.content_digest(Path(), field.path) != before
