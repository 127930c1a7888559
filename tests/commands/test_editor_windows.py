"""The three editors in a real window, worked by real mouse and key events."""

import json
import shutil
from xml.etree import ElementTree

import pytest
from cart import write_cart
from designer import editing
from file_drop import drop_file
from png_reader import read_picture
from test_play_window import xdotool

GROUND = 2
READER = """
import sprawl

class Mine(sprawl.Behaviour):
    radius: float = sprawl.field(8.0, min=1, max=50, unit="m")

class Rules(sprawl.Game):
    def on_join(self, player):
        player.respawn()
        self.start(self.report)

    async def report(self):
        await self.sim.seconds(0.1)
        print("found", [mine[Mine].radius for mine in self.sim.entities(Mine)], flush=True)
"""


@pytest.fixture
def yard(sprawl, tmp_path):
    sprawl("generate", "--km", 1, "--empty", "-o", tmp_path / "yard")
    return tmp_path / "yard"


@pytest.fixture
def cart(sprawl, tmp_path):
    sprawl("import", "model", write_cart(tmp_path / "art"), "-o", tmp_path / "cart")
    return tmp_path / "cart"


def on_ground(x, z):
    return x, GROUND, z


def probe(sprawl, world, x, z):
    point = sprawl("probe", world, f"--at={x},{z}")["points"][0]
    return point["hit"], point["position"][1]


def place(designer, name, at):
    designer.click("##search")
    designer.type(name)
    designer.key("Return")
    designer.drag(name, (500, 400), at)


def test_a_level_is_built_saved_and_found_by_probe_and_play(sprawl, large_display, yard, tmp_path):
    with editing(sprawl, large_display, yard, "--at=60,60") as designer:
        designer.key("ctrl+i")
        designer.type(str(write_cart(tmp_path / "art")))
        designer.key("Return")
        designer.drag("assets/cart", (500, 400), on_ground(40, 60))
        designer.cooked()
        x, _, z = designer.ask("editor.selection.nodes[0].position")
        assert (x, z) == pytest.approx((40, 60), abs=0.5)

        handle = designer.ask("editor.gizmo._handles(editor.selection.centre())[0][-1]")
        designer.click("Snap")
        designer.drag(handle, (handle[0] + 5, *handle[1:]), (handle[0] + 52 - x, *handle[1:]))
        assert designer.ask("editor.selection.nodes[0].position") == pytest.approx(
            [52, GROUND, z], abs=1e-3
        )

        designer.click("Terrain")
        designer.do("mousemove", *designer.at(on_ground(20, 20)), "mousedown", 1)
        designer.until("editor.world.terrain.height((20, 20)) > 6")
        designer.do("mouseup", 1)

        designer.click("Road")
        for stop in ((-10, 95), (50, 85), (100, 70)):
            designer.click(on_ground(*stop))
        designer.key("Return")
        steps = ["Import cart.obj", "Place assets/cart", "Move", "Raise", "Draw a road"]
        assert designer.ask("editor.world.history") == steps

        designer.key("ctrl+z", "ctrl+z")
        assert designer.ask("editor.world.terrain.height((20, 20))") == GROUND
        designer.cooked()
        assert designer.ask("editor.sight.ground((20, 20))") == pytest.approx(GROUND, abs=0.05)
        designer.key("ctrl+y", "ctrl+shift+z")
        designer.cooked()
        assert designer.ask("editor.sight.ground((20, 20))") > 6
        assert [path.name for path in yard.glob("[!.]*")] == ["world.xml"]

        designer.key("ctrl+s")
        designer.until("not editor.world.unsaved")
        designer.do("key", "ctrl+q", frames=0)
        assert designer.ends() == 0

    assert probe(sprawl, yard, 52, z) == ("object", pytest.approx(GROUND + 1.45, abs=0.1))
    assert probe(sprawl, yard, 40, z)[0] == "terrain"
    assert probe(sprawl, yard, 20, 20)[1] > 6
    assert probe(sprawl, yard, 50, 85)[0] == "road"
    x, _, z = sprawl("play", yard, "--at=50,60", "--headless", "--ticks", 30)["player"]
    assert probe(sprawl, yard, x, z)[0] == "road"


def test_selections_are_boxed_copied_parented_and_saved_as_a_prefab(sprawl, large_display, yard):
    with editing(sprawl, large_display, yard, "--at=60,60") as designer:
        place(designer, "bus", on_ground(40, 60))
        designer.key("ctrl+d", "e")
        ring = designer.ask("editor.gizmo._handles(editor.selection.centre())[1]")
        designer.click("Snap")
        designer.drag(ring[6], ring[12], ring[18])
        assert designer.ask("editor.selection.nodes[0]._element().get('rotation')") == "0,90,0"
        place(designer, "light", on_ground(60, 50))
        designer.fill("##radius", "33")
        designer.drag(on_ground(0, 20), on_ground(50, 60), on_ground(85, 80))
        assert designer.ask("len(editor.selection.nodes)") == 3
        designer.key("ctrl+p")
        assert designer.ask("[len(one.children) for one in editor.world.entities]") == [2]
        designer.key("ctrl+g")
        designer.type("depot")
        designer.key("Return", "Escape")
        designer.cooked()
        designer.click((38, GROUND + 2, 60))
        assert designer.ask("[node.name for node in editor.selection.nodes]") == ["depot"]
        designer.key("Delete")
        assert designer.ask("editor.world.entities") == []
        designer.key("ctrl+z", "ctrl+q")
        assert designer.ask("editor.dialog.title") == "Unsaved work"
        designer.do("mousemove", *designer.at("Save"), "click", 1, frames=0)
        assert designer.ends() == 0
    assert 'radius="33"' in (yard / "prefabs" / "depot.xml").read_text()
    assert sprawl.run("expand", yard, "sectors/0_0.xml").stdout.count("<vehicle ") == 2


def test_buildings_and_roads_are_reshaped_by_their_handles(sprawl, large_display, yard):
    with editing(sprawl, large_display, yard, "--at=60,60") as designer:
        designer.click("Snap")
        designer.key("8")
        for corner in ((30, 30), (50, 30), (50, 50), (30, 50), (30, 30)):
            designer.click(on_ground(*corner))
        designer.fill("##height", "20")
        designer.drag(on_ground(50, 50), on_ground(55, 55), on_ground(64, 60))
        designer.key("7")
        for stop in ((0, 90), (50, 90), (95, 90), (95, 90)):
            designer.click(on_ground(*stop))
        designer.key("1")
        designer.cooked()
        designer.click(on_ground(15, 90))
        designer.drag(on_ground(50, 90), on_ground(50, 95), on_ground(50, 105))
        for tool, mode in (
            ("Paint", "sand"),
            ("Trees", "Plant"),
            ("Foliage", "field"),
            ("District", "town"),
        ):
            designer.click(tool)
            designer.click(mode)
            designer.drag(on_ground(80, 20), on_ground(100, 30))
        designer.click("##hour")
        designer.key("ctrl+s")
        designer.until("not editor.world.unsaved")
        designer.click("overview")
        assert designer.ask("editor.camera.target.x") < -500
    assert probe(sprawl, yard, 58, 55) == ("building", pytest.approx(GROUND + 20, abs=1.5))
    assert [probe(sprawl, yard, 50, z)[0] for z in (90, 105)] == ["terrain", "road"]
    edits = ElementTree.parse(yard / "edits" / "0_0.xml").getroot()
    assert {edit.tag for edit in edits} >= {"paint", "prop", "foliage", "district"}
    assert float(ElementTree.parse(yard / "edits" / "world.xml").getroot().get("hour")) < 12


def test_a_behaviour_is_inspected_and_played_from_here(sprawl, large_display, yard, capfd):
    game = yard.with_name("game")
    game.mkdir()
    (game / "game.xml").write_text('<game version="1" name="Mines" world="../yard"/>')
    (game / "main.py").write_text(READER)
    with editing(sprawl, large_display, game, "--at=60,60") as designer:
        place(designer, "empty", on_ground(60, 60))
        designer.click("Add a component")
        designer.type("mine")
        designer.key("Return")
        designer.fill("##radius", "70")
        before = designer.ask("editor.world.entities[0]._element().attrib")
        designer.key("F5")
        printed = ""
        while "found" not in printed:
            printed += capfd.readouterr().err
            assert designer.ask("editor.playing.poll() is None"), printed
        assert "found [50.0]" in printed
        designer.ask("editor.playing.terminate()")
        designer.until("editor.playing is None")
        assert designer.ask("editor.world.entities[0]._element().attrib") == before
    assert not (game / "sectors").exists()


def test_work_outlasts_a_crash_and_a_change_on_the_disk_is_noticed(sprawl, large_display, yard):
    with editing(sprawl, large_display, yard, "--at=60,60") as designer:
        place(designer, "crate", on_ground(40, 60))
        designer.until("editor.guardian._recovery._revision[1]")
    with editing(sprawl, large_display, yard, "--at=60,60") as designer:
        designer.click("Recover")
        assert designer.ask("[one.name for one in editor.world.entities]") == ["crate"]
        (yard / "sectors").mkdir()
        sector = '<sector version="1"><entity prefab="{}" at="{},9"/></sector>'
        (yard / "sectors" / "1_0.xml").write_text(sector.format("cone", 130))
        designer.until("len(editor.world.entities) == 2")
        (yard / "sectors" / "0_0.xml").write_text(sector.format("barrel", 9))
        designer.click("Take theirs")
        assert designer.ask("[one.name for one in editor.world.entities]") == ["barrel", "cone"]
        designer.until("all(editor.view.shown(one.id) for one in editor.world.entities)")
        assert designer.ask("editor.world.unsaved") == []


def test_a_model_gets_paint_a_point_states_and_a_test_drive(sprawl, large_display, cart, tmp_path):
    with editing(sprawl, large_display, cart) as designer:
        designer.click("Materials")
        designer.fill("##roughness", "0.25")
        designer.click("Detail")
        designer.fill("##from", "12")
        designer.click("Level 1")
        designer.click("Collision")
        designer.click("sphere")
        designer.key("Delete")
        designer.click("States")
        for state in ("whole", "bare"):
            designer.click("Add a state…")
            designer.type(state)
            designer.key("Return")
        designer.click("bare")
        designer.click("body")
        designer.click("Points")
        designer.click("Add a point")
        designer.cooked()
        start = designer.ask("editor.node.position")
        pivot = "editor._stand.apply(editor.node.position)"
        handle = designer.ask(f"editor.gizmo._handles({pivot})[1][-1]")
        designer.drag(handle, (handle[0], handle[1] + 0.5, handle[2]))
        assert designer.ask("editor.node.position") == pytest.approx(
            [0, start[1] + 0.5, 0], abs=0.03
        )
        designer.click("Vehicle")
        designer.click("Make it a vehicle")
        designer.cooked()
        assert designer.ask("[round(radius, 2) for _, radius in editor._wheels]") == [0.4] * 4
        assert designer.ask("editor.facts.distances[0]") == 12
        designer.click("▶ Test drive")
        xdotool(large_display, "search", "--sync", "--onlyvisible", "--name", "^Sprawl")
        designer.ask("editor.playing.terminate()")
        designer.until("editor.playing is None")
        designer.do("windowfocus", "--sync", designer.window)
        designer.key("ctrl+s")
        designer.until("not editor.model.unsaved")

    sprawl("import", "model", write_cart(tmp_path / "art", length=2.2), "-o", cart, "--force")
    settings = ElementTree.parse(cart / "asset.xml").getroot()
    assert (settings.get("lod_distances"), settings[0].attrib) == (
        "12",
        {"name": "paint", "roughness": "0.25"},
    )
    sprawl("generate", "--km", 1, "--empty", "-o", world := tmp_path / "world")
    shutil.copytree(cart, world / "cart")
    (world / "prefabs").mkdir()
    (world / "prefabs" / "cart.xml").write_text('<prefab version="1" model="cart"/>')
    expanded = sprawl.run("expand", world, "cart").stdout
    for part in ("<vehicle", '<switch state="whole"', '<switch_case states="whole"', '"point_1"'):
        assert part in expanded
    assert "sphere" not in expanded
    sprawl("play", world, "--vehicle=cart", "--headless", "--ticks", 5)


def test_an_effect_is_shaped_scrubbed_and_saved(sprawl, large_display, tmp_path):
    file = tmp_path / "effects" / "geyser.xml"
    with editing(sprawl, large_display, file) as designer:
        designer.fill("##rate", "100")
        (left, top), (right, _) = designer.ask("boxes['timeline']")
        second = (right - left) / designer.ask("editor._length()")
        counts = []
        for seconds in (1, 0.5, 1):
            designer.click((left + seconds * second, top + 9))
            counts.append(designer.ask("editor.counts['smoke']"))
        assert counts == [pytest.approx(100, abs=4), pytest.approx(50, abs=4), counts[0]]

        designer.click("Emitter")
        designer.click("##emitter")
        designer.click("ring")
        designer.click("Forces")
        designer.fill("##gravity", "9.8")
        designer.click("Curves")
        designer.click("curve")
        designer.click("growth")
        (left, top), (right, bottom) = designer.ask("boxes['curve']")
        designer.drag(((left + right) / 2, bottom - 20), (right + 4, (top + bottom) / 2))
        designer.key("ctrl+d")
        designer.fill("##name", "spray")
        designer.key("ctrl+z", "ctrl+y", "ctrl+s")
        designer.until("not editor.document.unsaved")
    smoke, spray = ElementTree.parse(file).getroot()
    assert (smoke.get("rate"), smoke.get("angle"), smoke.get("gravity")) == ("100", "90", "9.8")
    assert len(smoke.find("colour").get("keys").split()) == 2
    assert smoke.find("growth").get("keys") == "0,1 1,0.625"
    assert spray.attrib == smoke.attrib | {"name": "spray"}


def test_looking_changes_nothing_and_bad_paths_are_refused(sprawl, yard, tmp_path):
    picture = tmp_path / "editor.png"
    done = sprawl.run(
        "edit", yard, "--screenshot", picture, "--size=800x500", "--scale=1.25", "--json"
    )
    assert json.loads(done.stdout) == {"editor": "world", "screenshot": str(picture)}
    assert [path.name for path in yard.glob("[!.]*")] == ["world.xml"]
    (yard / "edits").mkdir()
    (yard / "edits" / "0_0.xml").write_text('<edits version="1">\n<paint row="64"/></edits>')
    for path, cause in (
        (tmp_path / "nothing", "does not exist"),
        (picture, "sprawl import"),
        (yard, "edits/0_0.xml:2"),
    ):
        assert cause in sprawl.run("edit", path, "--screenshot", picture, status=1).stderr


def test_saving_from_within_a_field_takes_what_was_typed(sprawl, large_display, tmp_path):
    file = tmp_path / "effects" / "puff.xml"
    with editing(sprawl, large_display, file) as designer:
        designer.click("##name")
        designer.type("steam")
        designer.key("ctrl+s")
        designer.until("not editor.document.unsaved")
    assert 'name="steam"' in file.read_text()


def test_a_dropped_file_is_imported_and_a_debug_view_shows(sprawl, large_display, yard, tmp_path):
    with editing(sprawl, large_display, yard, "--at=128,128", "--quality=software") as designer:
        model = write_cart(tmp_path / "my art")
        drop_file(large_display, designer.window, model, lambda: designer.ask("0"))
        assert designer.until("editor.world.history") == ["Import cart.obj"]
        designer.cooked()

        def view():
            designer.look(tmp_path / "view.png")
            return read_picture(tmp_path / "view.png")[150:450, 350:750].astype(int)

        plain = view()
        designer.click("View")
        designer.click("Show sectors")
        changed = abs(view() - plain).sum(axis=2) > 100
        assert 200 < changed.sum() < changed.size / 4
        designer.key("ctrl+s")
        designer.until("not editor.document.unsaved")
    assert sprawl("info", yard / "assets" / "cart")["triangles"] == 1280


def test_scaling_dropping_the_clock_and_the_bake(sprawl, large_display, yard):
    with editing(sprawl, large_display, yard, "--at=40,60", "--quality=software") as designer:
        designer.ask("editor.selection.choose([editor.world.place('crate', (40, 12, 60))])")
        designer.ask("editor.world.buildings.draw([(60, 20), (90, 20), (90, 40), (60, 40)], 20)")
        designer.cooked()
        designer.key("r")
        x, y = designer.at((40, 12, 60))
        designer.drag((x, y), (x + 20, y), (x + 80, y))
        designer.key("g")
        designer.click("##hour")
        designer.ask("editor._bake()")
        designer.until("editor._message[0] == 'The occlusion is baked.'")
    (crate,) = ElementTree.parse(yard / "sectors" / "0_0.xml").getroot()
    assert (float(crate.get("scale")), crate.get("at")) == (pytest.approx(2, abs=0.05), "40,60")
    assert 4 < float(ElementTree.parse(yard / "edits" / "world.xml").getroot().get("hour")) < 10
    assert sprawl("bake", yard)["baked_sectors"] == 0
    assert list((yard / ".cache" / "occlusion").iterdir())
