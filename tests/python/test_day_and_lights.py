"""The day's cycle, and the lights and decals of games, vehicles, fires and the map."""

import shutil
from pathlib import Path

import pytest
import sprawl
from effect_stage import Stage, effect
from png_reader import read_picture
from sprawl import Vec3

STORED = Path(__file__).parents[1] / "stored" / "look-1"
SIDE = 64


class Yard(Stage):
    """Looks down on `ground`, with north at the top. A metre is two pixels."""

    def __init__(self, game, hour):
        super().__init__(game)
        self.file = game / "frame.png"
        self.holder = self.sim.create()
        self.holder.add("sky", hour=hour)
        self.client.camera.field_of_view = 90
        self.look_at(self.ground)

    def look_at(self, point):
        self.watch(point, (0, 16, 0.01))

    def picture(self):
        self.sim.tick()
        self.client.camera.save_picture(self.file, size=(SIDE, SIDE), quality="software")
        return read_picture(self.file)


def near(picture, east=0, south=0):
    x, y = SIDE // 2 + 2 * east, SIDE // 2 + 2 * south
    return picture[y - 1 : y + 1, x - 1 : x + 1].mean(axis=(0, 1))


def test_the_day_goes_round_with_the_traffic_and_is_saved(make_game, tmp_path):
    game = make_game("")
    sim = sprawl.Simulation(game)
    holder = sim.create()
    holder.add("sky", hour=22, day_minutes=2, cloud_cover=0.8)
    holder.add("population", hour=9)
    sim.run(seconds=5.5)
    assert holder.sky.hour == pytest.approx(23, abs=1e-3)
    assert holder.population.hour == holder.sky.hour
    sim.save(tmp_path / "late.save")
    sim.run(seconds=10)
    assert holder.sky.hour == pytest.approx(1, abs=1e-3)

    other = sprawl.Simulation(game)
    other.load(tmp_path / "late.save")
    sky = other.entities("sky")[0].sky
    assert (sky.hour, sky.cloud_cover) == pytest.approx((23, 0.8), abs=1e-3)
    other.run(seconds=10)
    assert other.state_hash == sim.state_hash
    sky.day_minutes = 0
    other.run(seconds=2)
    assert sky.hour == holder.sky.hour


def test_night_falls_in_the_picture_unless_it_is_given_an_hour(make_game):
    yard = Yard(make_game(""), hour=16)
    yard.holder.sky.day_minutes = 0.2
    day = yard.picture().mean()
    yard.sim.run(seconds=4)
    assert yard.picture().mean() < 0.4 * day
    yard.client.camera.save_picture(yard.file, size=(SIDE, SIDE), hour=16, quality="software")
    assert read_picture(yard.file).mean() == pytest.approx(day, abs=2)


def test_the_sky_with_the_highest_priority_counts(make_game):
    sim = sprawl.Simulation(make_game(""))
    skies = [sim.create() for _ in range(5)]
    for priority, sky in zip((0, -1, 7, 3, 0), skies, strict=True):
        sky.add("sky", hour=1, day_minutes=1, priority=priority)
    sim.run(seconds=2)
    assert [sky.sky.hour > 1 for sky in skies] == [False, False, True, False, False]


def test_the_city_has_a_running_day(town):
    sim = sprawl.Simulation(Path(__file__).parents[2] / "games" / "city", world=town)
    sim.run(seconds=2)
    assert sim.entities("sky")[0].sky.hour == pytest.approx(15.5 + 2 / 120, abs=1e-4)


def test_a_game_places_lights_and_decals_from_xml_and_python(make_game):
    yard = Yard(make_game("", {"prefabs/pad.xml": (STORED / "prefabs/pad.xml").read_text()}), 0)
    dark = yard.picture()
    pad = yard.sim.spawn("pad", at=yard.ground + Vec3(-8, 0, 0))
    lamp = yard.sim.create(yard.ground + Vec3(8, 2, 0))
    lamp.add("light", colour="#ff0000", strength=60, radius=6)
    lit = yard.picture()
    assert near(lit, 8)[0] > near(dark, 8)[0] + 60
    assert near(lit, 8)[2] < near(dark, 8)[2] + 10
    assert near(lit, -8)[1] > near(dark, -8)[1] + 60  # The pad's floodlight.
    assert near(lit, -8, 5)[2] > near(dark, -8, 5)[2] + 60  # Its glowing ring.
    assert near(lit, 0) == pytest.approx(near(dark, 0), abs=2)

    pad.destroy()
    lamp.light.on = False
    assert abs(yard.picture() - dark).mean() < 0.5
    lamp.add("decal", shape="disc", colour="#0000ff", width=4, length=4, depth=6, glow=1)
    assert near(yard.picture(), 8)[2] > 200
    with pytest.raises((ValueError, sprawl.Error), match=r"none of .* disc"):
        lamp.decal.shape = "disk"


def test_headlamps_and_a_fire_light_the_ground_at_night(make_game):
    yard = Yard(make_game(""), hour=0)
    dark = yard.picture()
    car = yard.player.respawn("sedan", at=yard.ground + Vec3(-8, 0, 0), facing=(1, 0, 0))
    car.vehicle_state.lamps = "on"
    yard.sim.tick(10)
    gained = yard.picture() - dark
    assert near(gained, 4)[1] > 40
    assert (near(gained, -8, 8)[1], near(gained, -15)[1]) == pytest.approx((0, 0), abs=6)
    car.vehicle_state.lamps = "off"
    assert near(yard.picture() - dark, 4)[1] == pytest.approx(0, abs=2)

    yard.sim.create(yard.ground + Vec3(6, 0, 0)).add("effect", name="fire")
    yard.sim.tick(40)
    gained = yard.picture() - dark
    assert near(gained, 6, 3)[0] > near(gained, 6, 6)[0] + 10 > 14
    assert near(gained, 6, 3)[0] > near(gained, 6, 3)[2] + 25
    assert near(gained, -10, 12)[0] == pytest.approx(0, abs=2)


def test_a_street_lamp_of_the_map_lights_the_ground_until_it_breaks(make_game, plain, tmp_path):
    world = shutil.copytree(plain, tmp_path / "world")
    (world / "overlays").mkdir(exist_ok=True)
    lamp = '<overlay version="1"><prop prefab="street_lamp" at="300,300"/></overlay>'
    (world / "overlays" / "lamp.xml").write_text(lamp)
    yard = Yard(make_game("", world=world), hour=0)
    yard.player.respawn(at=(360, yard.ground.y, 300))
    yard.sim.tick()
    foot = yard.sim.ground(300, 300.5).position
    yard.look_at(foot)
    lit = yard.picture()
    yard.sim.explode(foot, radius=4)
    yard.sim.run(seconds=4)
    assert near(lit, 5, -2)[0] > near(yard.picture(), 5, -2)[0] + 30


def test_a_blast_leaves_a_scorch_and_an_effects_mark_fades(make_game):
    mark = '<mark shape="disc" size="6" colour="255,0,0" life="4"/>'
    yard = Yard(make_game("", {"effects/paint.xml": effect(mark)}), hour=12)
    bare = yard.picture()
    yard.sim.play_effect("paint", yard.ground)
    gained = []
    for seconds in (1, 2.4, 1):
        yard.sim.run(seconds=seconds)
        gained.append(near(yard.picture() - bare)[0])
    assert gained[0] > gained[1] + 20 > 40
    assert gained[2] == pytest.approx(0, abs=2)

    yard.sim.play_effect("explosion", yard.ground)
    yard.sim.run(seconds=10)
    burnt = yard.picture()
    assert near(burnt).sum() < 0.5 * near(bare).sum()
    assert near(burnt, 9) == pytest.approx(near(bare, 9), abs=3)


def test_tyres_mark_a_road_only_where_they_slide(streets):
    yard = Yard(streets, hour=12)
    lot = Vec3(570, 2.1, 560)  # The car park.
    yard.look_at(lot)
    yard.sim.tick(5)
    bare = yard.picture()

    def darkened(brake):
        car = yard.player.respawn("sedan", at=lot + Vec3(-14, 0, 0), facing=(1, 0, 0))
        yard.sim.tick(10)
        if brake:
            car.velocity = (22, 0, 0)
            yard.player.input.hold("handbrake")
        else:
            yard.player.input.throttle = 0.2
        yard.sim.run(seconds=4)
        yard.player.input.throttle = 0
        assert car.position.x > lot.x - 10
        car.destroy()
        return (bare - yard.picture())[:, :, 1] > 8

    assert darkened(brake=False).sum() == 0
    marks = darkened(brake=True)
    assert marks[SIDE // 2 - 4 : SIDE // 2 + 4].sum() == marks.sum() > 20
