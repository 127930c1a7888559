"""Where foliage grows and how it moves, judged by pictures of magenta plants; and its files."""

import math
import shutil
from pathlib import Path

import numpy as np
import pytest
import sprawl
from borough import LAND, NO_CARS, box, road
from png_reader import read_picture

MARKERS = Path(__file__).parents[1] / "stored" / "foliage-1" / "foliage.xml"
SIDE = 96
# West, north, east and south. All lie round a corner of four sectors, at 256, 256.
TAKEN = {
    "road": (230, 243, 282, 253),  # With its pavements.
    "house": (238, 258, 259, 268),
    "pond": (264, 260, 274, 270),
    "path": (230, 272, 282, 274),
    "car park": (238, 233, 252, 240),
    "clearing": (257, 234, 263, 238),
    "shed": (267, 234, 273, 238),
}
FEATURES = [
    road((200, 248), (320, 248), more='pavement-width="1.8"'),
    f'building use="house"><part top="7" {box(*TAKEN["house"])}/></building>',
    f'area use="water" water-level="1.6" {box(*TAKEN["pond"])}/>',
    'strip use="footpath" width="2" points="220,273 300,273"/>',
    f'area use="car-park" {box(*TAKEN["car park"])}/>',
    f'area use="farmland" {box(600, 560, 700, 640)}/>',
]
SHED = '<prefab version="1"><collider size="6,3,4" surface="building"/></prefab>'


def layers(*attributes, inherit="false"):
    body = "\n".join(f"<layer {each}/>" for each in attributes)
    return f'<foliage version="1" inherit="{inherit}">\n{body}</foliage>'


class Garden:
    def __init__(self, game):
        self.game = game
        self.sim = sprawl.Simulation(game)
        player = self.sim.players.join()
        player.position = (256, LAND, 256)
        self.camera = sprawl.Client.open(player).camera
        self.sim.create().add("sky", cloud_cover=0)
        self.air = self.sim.create()
        self.air.add("wind", strength=0, gusts=0)
        self.sim.tick()

    def plant(self, text):
        (self.game / "foliage.xml").write_text(text)
        self.sim._host.native.take_edits()

    def picture(self, eye, at, degrees):
        self.camera.look(eye, at)
        self.camera.field_of_view = degrees
        path = self.game.parent / "frame.png"
        self.camera.save_picture(path, size=(SIDE, SIDE), hour=12, quality="minimal")
        return read_picture(path)

    def plants(self, *view):
        red, green, blue = self.picture(*view).transpose(2, 0, 1)
        return (red > green + 25) & (blue > green + 25)

    def from_above(self, x, z, side, height):
        """North is up."""
        degrees = 2 * math.degrees(math.atan(side / 2 / height))
        return self.plants((x, LAND + height, z + 0.002 * height), (x, LAND, z), degrees)


@pytest.fixture(scope="module")
def shared_garden(tmp_path_factory):
    """One for all, since each new renderer takes a second or two."""
    game = tmp_path_factory.mktemp("garden") / "game"
    lines = (f"<{text.replace(' ', f' id="{id}" ', 1)}" for id, text in enumerate(FEATURES, 1))
    files = {
        "game.xml": '<game version="1" name="Garden" world="world"/>',
        "main.py": "import sprawl\n" + NO_CARS,
        "prefabs/shed.xml": SHED,
        "world/world.xml": '<world version="1" name="Garden" driving-side="right">'
        '<tiles west="0" north="0" east="0" south="0"/></world>',
        "world/map/0_0.xml": f'<map version="1">{"".join(lines)}</map>',
    }
    for name, text in files.items():
        (game / name).parent.mkdir(parents=True, exist_ok=True)
        (game / name).write_text(text)
    shutil.copy(MARKERS, game / "world")
    return Garden(game)


@pytest.fixture
def garden(shared_garden):
    shared_garden.plant(layers(inherit="true"))
    return shared_garden


def test_it_grows_all_round_roads_buildings_water_and_clearings_but_never_in_them(garden):
    garden.sim.create((260, LAND, 236), facing=(1, 0, 0)).add("clearing", size=(4, 2, 6))
    garden.sim.spawn("shed", at=(270, LAND + 1.5, 236))
    garden.sim.tick(2)
    plants = garden.from_above(256, 254, 48, 42)
    x, z = np.meshgrid(*(middle + (np.arange(SIDE) + 0.5) / 2 - 24 for middle in (256, 254)))

    def within(name, margin):
        west, north, east, south = np.add(TAKEN[name], (-margin, -margin, margin, margin))
        return (x > west) & (x < east) & (z > north) & (z < south)

    for name in TAKEN:
        assert not plants[within(name, -0.25)].any(), name
    free = ~np.any([within(name, 2.5) for name in TAKEN], axis=0)
    assert free.mean() > 0.1
    assert plants[free].mean() > 0.9
    # Under the roof, on either side of the sectors' border.
    assert not garden.from_above(254, 263, 8, 3).any()


def test_a_games_file_changes_a_layer_of_the_worlds_and_it_keeps_to_its_cover(garden):
    garden.plant(layers('name="markers" on="field"', inherit="true"))
    plants = garden.from_above(600, 600, 24, 30)
    assert not plants[:, : SIDE // 2 - 10].any()
    assert plants[:, SIDE // 2 + 10 :].mean() > 0.7


@pytest.mark.parametrize(
    ("change", "least", "most"),
    [
        ('density="2"', 0.01, 0.4),
        ('patches="0.4" patch_size="4"', 0.15, 0.65),
        ('altitude="3,100"', 0, 0),
        ('reach="0.5"', 0, 0),
        ('blend="1"', 0, 0),
    ],
)
def test_a_layer_covers_as_much_as_its_numbers_say(garden, change, least, most):
    garden.plant(layers(f'name="markers" {change}', inherit="true"))
    assert least <= garden.from_above(420, 420, 24, 30).mean() <= most


def test_plants_fade_with_distance_by_degrees(garden):
    garden.plant(layers('name="markers" reach="1"', inherit="true"))
    shares = [garden.from_above(420, 420, 2, height).mean() for height in np.arange(27, 42, 1.5)]
    assert shares[0] > 0.45
    assert shares[-1] == 0
    assert np.diff(shares).min() > -0.25
    assert np.diff(shares).max() < 0.05


def test_plants_lean_with_the_wind_and_a_wave_moves_near_ones_first_until_all_rest(garden):
    garden.plant(layers('name="markers" density="1" height="1.2"', inherit="true"))

    def plants():
        return garden.from_above(420, 420, 24, 45)

    def moved():
        changed = plants() != still  # The eye's adaptation may tip a pixel or two.
        return changed[:, :24].sum() > 3, changed[:, -24:].sum() > 3

    def above_the_horizon():
        seen = garden.plants((420, LAND + 0.8, 420), (420, LAND + 0.8, 400), 30)
        return seen[: SIDE // 2].sum()

    still = plants()
    assert above_the_horizon() > 100
    garden.sim.fire_wave((406, LAND, 420), speed=40)
    garden.sim.tick(20)
    assert moved() == (True, False)
    garden.sim.tick(30)
    assert moved() == (True, True)
    garden.sim.tick(8 * 60)
    assert moved() == (False, False)
    garden.air.wind.strength = 40
    assert above_the_horizon() == 0
    garden.air.wind.strength = 0


def test_a_broken_edit_is_reported_once_and_the_last_good_layers_stay(garden):
    with pytest.raises(sprawl.Error, match=r"foliage.xml:2: .*density"):
        garden.plant(layers('name="markers" on="lawn" density="-1"'))
    assert not garden.sim._host.native.take_edits()
    assert garden.from_above(420, 420, 24, 30).mean() > 0.7


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        (['name="gras" density="0"'], "'gras' is new, so it needs 'on'"),
        (['name="grass" on="meadow asphalt"'], "is on 'asphalt', which is none of"),
        (['name="grass" height="2,1"'], "least,most"),
        (['name="grass" colour="1,2,300"'], "from 0 to 255"),
        (['name="grass" density="90" leaves="200"'], "1000 leaves a square metre"),
        (['name="grass" wind="1"'], "wind"),
        (['name="grass"'] * 2, "comes twice"),
        ([f'name="{index}" on="rock"' for index in range(32)], "up to 32 layers"),
    ],
)
def test_a_game_with_a_broken_file_does_not_open(make_game, attributes, cause):
    game = make_game("", {"foliage.xml": layers(*attributes, inherit="true")})
    with pytest.raises(sprawl.Error, match=rf"foliage.xml:\d+: .*{cause}"):
        sprawl.Simulation(game)
