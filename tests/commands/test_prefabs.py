"""Prefabs, sector files and overlays, from the text that a user types to what is solid."""

import random
import shutil
from pathlib import Path

import pytest
from test_info_and_probe import VILLAGE

STORED = Path(__file__).resolve().parents[1] / "stored" / "world-1"
GROUND = 5  # Metres, in the stored world.


@pytest.fixture(scope="module")
def cooked(sprawl, tmp_path_factory):
    world = shutil.copytree(STORED, tmp_path_factory.mktemp("stored") / "world")
    sprawl("cook", world)
    return world


@pytest.fixture
def world(cooked, tmp_path):
    return shutil.copytree(cooked, tmp_path / "world")


def tops(sprawl, world, *places):
    points = sprawl("probe", world, *(f"--at={x},{z}" for x, z in places))["points"]
    return [(p["hit"], pytest.approx(p["position"][1] - GROUND, abs=0.35)) for p in points]


def write(file, text):
    file.parent.mkdir(exist_ok=True)
    file.write_text(text)


def write_house_model(world, height):
    """An OBJ, 1 m square, whose roof slopes from `height` at its front to half of it."""
    corners = [(x, y, z) for x in (-0.5, 0.5) for z in (-0.5, 0.5) for y in (0, 0.75 - z / 2)]
    faces = ["1 3 4 2", "5 6 8 7", "1 2 6 5", "3 7 8 4", "2 4 8 6"]
    lines = [f"v {x} {y * height} {z}" for x, y, z in corners] + [f"f {face}" for face in faces]
    write(world / "models" / "house.obj", "\n".join(lines) + "\n")


def add_house(world, height=1.0):
    write_house_model(world, height)
    write(world / "prefabs" / "house.xml", '<prefab version="1" model="models/house.obj"/>')


def pack_times(world):
    return {p.name: p.stat().st_mtime_ns for p in (world / ".cache" / "tiles").iterdir()}


def test_version_1_of_every_source_format_still_means_the_same(sprawl, cooked):
    assert sprawl("info", cooked)["buildings"] == 4
    assert tops(sprawl, cooked, (25, 145), (45, 165), (300, 200), (768, 768), (150, 360)) == [
        ("building", 14.4),
        ("terrain", 0),
        ("road", 0),
        ("terrain", 10),
        ("water", -2),
    ]
    assert tops(sprawl, cooked, (151.5, 170), (170, 173.5)) == [("object", 2), ("object", 4)]
    assert tops(sprawl, cooked, (110, 187.6)) == [("building", 1.5)]
    assert tops(sprawl, cooked, (300, 151.5), (321.5, 151.5)) == [("object", 2), ("object", 9)]
    text = sprawl.run("expand", cooked, "sectors/2_1.xml").stdout
    assert '<health points="40" armour="heavy"/>' in text


def test_what_expand_prints_reads_back_the_same(sprawl, world):
    add_house(world)
    assert '<health points="100" armour="none"/>' in sprawl.run("expand", world).stdout
    for name in ("plinth", "house", "models/house.obj"):
        text = sprawl.run("expand", world, name).stdout
        write(world / "prefabs" / "copy.xml", text)
        assert sprawl.run("expand", world, "copy").stdout.split("\n")[1:] == text.split("\n")[1:]


def test_an_imported_asset_can_be_placed(sprawl, world):
    add_house(world)
    sprawl("import", "model", world / "models" / "house.obj", "-o", world / "assets" / "hut")
    entity = r'<entity model="assets\hut" at="60,60" height="1" scale="4"/>'
    write(world / "sectors" / "0_0.xml", f'<sector version="1">{entity}</sector>')
    assert tops(sprawl, world, (60, 60)) == [("object", 4)]


def test_edits_to_prefabs_and_sectors_cook_no_tile(sprawl, world):
    before = pack_times(world)
    add_house(world)
    entity = '<entity prefab="house" at="60,60" scale="8"/>'
    write(world / "sectors" / "0_0.xml", f'<sector version="1">{entity}</sector>')
    assert tops(sprawl, world, (60, 60)) == [("object", 6)]
    write_house_model(world, height=2)
    assert tops(sprawl, world, (60, 60)) == [("object", 12)]
    (world / "sectors" / "0_0.xml").unlink()
    assert tops(sprawl, world, (60, 60)) == [("terrain", 0)]
    assert pack_times(world) == before


@pytest.mark.parametrize(
    ("file", "root", "body", "words"),
    [
        ("prefabs/a.xml", "prefab", "<helth/>", "the nearest is 'health'"),
        ("prefabs/a.xml", "prefab", '<node model="models/gone.glb"/>', "gone.glb"),
        ("sectors/0_0.xml", "sector", '<entity at="200,-5"/>', "move it to sectors/1_-1.xml"),
        ("sectors/3_0.xml", "sector", '<entity id="12" at="400,5"/>', "2_1.xml:6 has too"),
        ("overlays/a.xml", "overlay", '<replace building="2" prefab="statu"/>', "'statue'"),
        ("components.xml", "components", '<component name="render"/>', "render"),
    ],
)
def test_a_mistake_is_named_and_spoils_no_cache(sprawl, world, file, root, body, words):
    def cache():
        return {p: p.read_bytes() for p in (world / ".cache").rglob("*.pack")}

    before = cache()
    write(world / file, f'<{root} version="1">\n{body}</{root}>')
    said = sprawl.run("cook", world, status=1).stderr
    assert f"{file}:2: " in said
    assert words in said
    assert cache() == before


def test_an_edited_model_reaches_the_cache_only_when_every_file_is_sound(sprawl, world):
    def models():
        return [p.read_bytes() for p in (world / ".cache" / "models").iterdir()]

    add_house(world)
    sprawl("cook", world)
    before = models()
    write_house_model(world, height=2)
    write(world / "sectors" / "0_0.xml", "<broken")
    sprawl.run("cook", world, status=1)
    assert models() == before
    (world / "sectors" / "0_0.xml").unlink()
    sprawl("cook", world)
    assert len(models()) == 1
    assert models() != before


def test_a_misspelt_clip_is_refused_and_a_misspelt_state_questioned(sprawl, world, real_data):
    shutil.copy(real_data / "models" / "gltf" / "Fox" / "Fox.glb", world)

    def cook(body, status):
        write(world / "prefabs" / "a.xml", f'<prefab version="1" model="Fox.glb">{body}</prefab>')
        return sprawl.run("cook", world, status=status).stderr

    assert "has no clip 'walk'; the nearest is 'Walk'" in cook('<animator clip="walk"/>', 1)
    assert "the nearest is 'Run'" in cook('<action do="play" value="Rn"/>', 1)
    said = cook('<switch state="open"/><action on="switch" when="opne"/>', 0)
    assert "a.xml:1: an action waits in vain for the state 'opne'; the nearest is 'open'" in said


def test_a_humanoid_is_listed_as_a_pedestrian_and_a_fox_is_not(sprawl, world, real_data):
    for name, upright in (("CesiumMan", True), ("Fox", False)):
        shutil.copy(real_data / "models" / "gltf" / name / f"{name}.glb", world)
        text = sprawl.run("expand", world, f"{name}.glb").stdout
        assert ('<listed kind="pedestrian"' in text) == upright


def test_a_prop_whose_prefab_has_gone_is_refused(sprawl, world):
    for name in ("sectors", "overlays", "prefabs"):
        shutil.rmtree(world / name)
    assert "prop 8: there is no prefab 'plinth'" in sprawl.run("cook", world, status=1).stderr


def test_prefab_buildings_fit_their_footprints_and_face_the_street(sprawl, world):
    add_house(world)
    write(
        world / "overlays" / "edits.xml",
        """<overlay version="1">
        <replace at="110,180" prefab="house"/>
        <district outline="90,0 500,0 500,300 90,300"><building prefab="house"/></district>
        <replace building="99" prefab="house"/></overlay>""",
    )
    assert "edits.xml:4: ignored" in sprawl.run("cook", world).stderr
    assert sprawl("info", world)["buildings"] == 4
    north_of_street = tops(sprawl, world, (110, 189), (110, 171))
    assert north_of_street == [("building", 19.5), ("building", 10.5)]
    row_of_five = tops(sprawl, world, *((x, z) for x in (201, 215, 239) for z in (211, 217)))
    assert row_of_five == [("building", 7.5), ("building", 4.5)] * 3
    assert tops(sprawl, world, (255, 215), (25, 145)) == [("building", 3), ("building", 14.4)]


def test_overlays_outlast_a_new_import(sprawl, tmp_path):
    osm, world = tmp_path / "village.osm", tmp_path / "world"
    osm.write_text(VILLAGE)

    def roof():
        return sprawl("probe", world, "--lonlat=10.00065,51.0004")["points"][0]["position"][1]

    sprawl("import", "map", osm, "-o", world)
    before = roof()
    add_house(world, height=3)
    edit = '<replace building="32" prefab="house"/>'
    write(world / "overlays" / "hall.xml", f'<overlay version="1">{edit}</overlay>')
    sprawl("import", "map", osm, "-o", world, "--force")
    assert roof() > before + 25


def test_mutated_sectors_and_overlays_never_crash_the_cooker(sprawl, world):
    chance = random.Random(5)
    (world / "map" / "0_0.xml").write_text("<broken")  # Stops each cook before the slow part.
    for name in ("sectors/2_1.xml", "overlays/edits.xml"):
        sound = (world / name).read_bytes()
        for _ in range(12):
            at = chance.choice([i for i, letter in enumerate(sound) if chr(letter).isdigit()])
            letters = chance.choice([b"e99", b"-", b"", b"9" * 30, b",", b'"', b"\0"])
            (world / name).write_bytes(sound[: at + 1] + letters + sound[at + 2 :])
            assert ".xml:" in sprawl.run("cook", world, status=1).stderr
        (world / name).write_bytes(sound)
