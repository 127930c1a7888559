"""Trees as a player sees them: near and far, in wind and waves, generated and imported."""

import json
import math
import subprocess

import numpy as np
import pytest
import sprawl
from png_reader import read_picture
from program import PROGRAM

GROUND = 20
SIZE = (160, 80)
WOOD = '<area id="1" use="wood" outline="0,700 300,700 300,1000 0,1000"/>'
# They stand 40 m apart on an east-west line. The two models are red.
PROPS = {"near": ("tree", 500), "far": ("tree", 540), "model": ("red", 700), "plain": ("post", 740)}


def spindle():
    """A Wavefront model, 10 m high and 6 m across."""
    ring = [f"v {3 * math.cos(n)} 6 {-3 * math.sin(n)}" for n in np.arange(8) * math.pi / 4]
    faces = [f"f {a} {a % 8 + 1} 10\nf {a % 8 + 1} {a} 9" for a in range(1, 9)]
    return "\n".join(["mtllib red.mtl", "usemtl red", *ring, "v 0 0 0", "v 0 10 0", *faces, ""])


@pytest.fixture(scope="module")
def orchard(tmp_path_factory):
    folder = tmp_path_factory.mktemp("orchard")
    props = "".join(f'<prop prefab="{name}" at="{x},300"/>' for name, x in PROPS.values())
    files = {
        "world/world.xml": '<world version="1"><tiles west="0" north="0" east="0" south="0"/>'
        f'<heights flat="{GROUND}"/></world>',
        "world/map/0_0.xml": f'<map version="1">{WOOD}</map>',
        "world/overlays/trees.xml": f'<overlay version="1">{props}</overlay>',
        "world/models/red.obj": spindle(),
        "world/models/red.mtl": "newmtl red\nKd 1 0 0\n",
        "world/prefabs/red.xml": '<prefab version="1" model="models/red.obj"><tree/></prefab>',
        "world/prefabs/post.xml": '<prefab version="1" model="models/red.obj"/>',
        "game/game.xml": f'<game version="1" name="Test" world="{folder / "world"}"/>',
        "game/foliage.xml": '<foliage version="1" inherit="false"/>',
        "game/main.py": "import sprawl\n",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


class Scene:
    """Calm, cloudless air, so that a picture changes only where a tree has moved."""

    def __init__(self, folder):
        self.file = folder / "frame.png"
        self.sim = sprawl.Simulation(folder / "game")
        self.client = sprawl.Client.open(self.sim.players.join())
        self.weather = self.sim.create()
        self.weather.add("wind", direction=(1, 0, 0), strength=0, gusts=0)
        self.weather.add("sky", cloud_cover=0)

    def look(self, x, distance, degrees=None):
        """Northwards, at the trees' line."""
        self.client.camera.look((x, GROUND + 5, 300 + distance), (x, GROUND + 5, 300))
        self.client.camera.field_of_view = degrees
        self.sim.tick()

    def picture(self):
        self.client.camera.save_picture(self.file, size=SIZE, hour=12, quality="software")
        return read_picture(self.file)

    def changes(self, before):
        """How many pixels differ in the left half, and how many in the right."""
        changed = np.abs(self.picture() - before).max(axis=2) > 8
        return tuple(int(half.sum()) for half in np.hsplit(changed, 2))

    def red_columns(self):
        """Those of the red pixels in the left half, and in the right."""
        picture = self.picture()
        red = picture[..., 0] > picture[..., 1] + 30
        return [np.nonzero(half)[1] for half in np.hsplit(red, 2)]


@pytest.fixture(scope="module")
def scene(orchard):
    """Shared, since a new renderer takes a second or two."""
    return Scene(orchard)


def test_a_blast_moves_a_near_tree_before_a_far_one_and_both_come_to_rest(scene):
    scene.look(520, 36)
    at_rest = scene.picture()
    scene.sim.fire_wave((490, GROUND + 5, 300), radius=150, strength=30, speed=50)
    scene.sim.run(0.15)  # The front reaches the trees after 0.2 s and 1 s.
    assert scene.changes(at_rest) == (0, 0)
    scene.sim.run(0.6)
    near, far = scene.changes(at_rest)
    assert (near > 60, far) == (True, 0)
    scene.sim.run(0.8)
    assert scene.changes(at_rest)[1] > 60
    scene.sim.run(10)
    assert scene.changes(at_rest) == (0, 0)


def test_a_model_leans_downwind_if_it_is_a_tree(scene):
    scene.look(720, 36)
    tree, post = scene.red_columns()
    scene.weather.wind.strength = 25
    scene.sim.tick()
    blown_tree, blown_post = scene.red_columns()
    scene.weather.wind.strength = 0
    assert blown_tree.mean() > tree.mean() + 0.5
    assert blown_post.mean() == pytest.approx(post.mean(), abs=0.05)


def test_an_entity_sways_by_its_own_component(scene):
    stiff, supple = (scene.sim.spawn("tree_birch", (x, GROUND, 300)) for x in (280, 320))
    stiff.tree.sway = stiff.tree.flutter = 0
    scene.look(300, 36)
    at_rest = scene.picture()
    scene.weather.wind.strength = 20
    scene.sim.tick()
    left, right = scene.changes(at_rest)
    assert (left, right > 60) == (0, True)
    supple.remove("tree")
    scene.sim.tick()
    assert scene.changes(at_rest) == (0, 0)
    scene.weather.wind.strength = 0


def test_the_impostor_of_a_model_has_its_colour_size_and_place(scene):
    """At this quality no mesh of the map is drawn from so far away."""
    scene.look(720, 250, degrees=8)
    mesh, _ = scene.red_columns()
    scene.look(720, 700, degrees=8 * 250 / 700)
    impostor, post = scene.red_columns()
    assert len(post) == 0
    assert len(impostor) == pytest.approx(len(mesh), rel=0.25)
    assert impostor.mean() == pytest.approx(mesh.mean(), abs=1)


def test_a_felled_tree_has_no_impostor(orchard):
    scene = Scene(orchard)
    scene.look(520, 700, degrees=3)
    standing = scene.picture()
    scene.client.player.body.position = (470, GROUND + 1, 250)
    scene.sim.run(0.5)
    scene.sim.explode((541, GROUND + 1, 300), radius=6, damage=5000)
    scene.sim.run(0.5)
    crowns = np.abs(scene.picture() - standing).max(axis=2)[:36] > 8
    assert (crowns[:, :80].sum(), crowns[:, 80:].sum() > 60) == (0, True)


def test_a_wood_thins_out_with_distance_and_is_still_there_at_five_kilometres(orchard):
    def impostors(distance):
        camera = f"{150 + distance},300,850,150,{GROUND},850"
        flags = f"--headless --ticks 0 --quality minimal --size 64x36 --json --camera {camera}"
        command = [PROGRAM, "play", orchard / "world", *flags.split()]
        command += ["--screenshot", orchard / "wood.png"]
        report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        return report["drawing"]["counts"]["impostors"]

    planted = 0.92 * (300 / (128 / 12)) ** 2
    assert impostors(500) == pytest.approx(planted, rel=0.1)
    assert impostors(5000) == pytest.approx(planted * (800 / 5000) ** 2, rel=0.5)
