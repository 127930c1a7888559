"""Two streets that lie side by side with a wall between, and meet only far from the player."""

from pathlib import Path

import pytest
import sprawl

CITY = Path(__file__).parents[2] / "games" / "city"
EAST = (1, 0, 0)
LINK = 720  # Where they meet, by a one-way street that leads from the player's to the other.
MAP = f"""<map version="1">
  <building id="1"><part top="9" outline="0,150 700,150 700,156 0,156"/></building>
  <building id="2"><part top="9" outline="0,110 700,110 700,116 0,116"/></building>
  <building id="3"><part top="9" outline="0,190 700,190 700,196 0,196"/></building>
  <road id="4" points="40,2,130 {LINK},2,130"/>
  <road id="5" points="40,2,175 {LINK},2,175"/>
  <road id="6" lanes-backward="0" points="{LINK},2,175 {LINK},2,130"/>
</map>"""


@pytest.fixture(scope="module")
def terraces(tmp_path_factory):
    folder = tmp_path_factory.mktemp("terraces")
    tiles = '<tiles west="0" north="0" east="0" south="0"/>'
    (folder / "world.xml").write_text(f'<world version="1">{tiles}</world>')
    (folder / "map").mkdir()
    (folder / "map/0_0.xml").write_text(MAP)
    return folder


def waiting(world, game=None):
    sim = sprawl.Simulation(game, world=world, threads=1)
    player = sim.players.join()
    player.position = sim.roads.nearest((250, 2, 175)).position
    sim.run(seconds=1)
    return sim, player


def chaser(sim, player, x):
    car = sim.spawn("police_car", at=sim.roads.nearest((x, 2, 130), facing=EAST))
    car.chase(player)
    return car


def test_a_car_takes_the_world_along_and_goes_up_a_one_way_if_nothing_else_leads_there(terraces):
    sim, player = waiting(terraces)
    assert sim.ground(LINK, 130) is None
    car = chaser(sim, player, 280)
    sim.run(until=lambda: car.position.x > LINK - 10, seconds=45)
    sim.run(until=lambda: car.journey.state == "arrived", seconds=45)
    assert car.position.distance(player.position) < 10
    sim.run(seconds=1)
    assert sim.ground(LINK + 60, 130) is None


def test_only_two_cars_leave_the_active_world(terraces):
    sim, player = waiting(terraces)
    cars = [chaser(sim, player, x) for x in (280, 310, 340)]
    sim.run(until=lambda: all(car.way_ahead for car in cars), seconds=15)
    assert sorted(car.way_ahead.length > 500 for car in cars) == [False, True, True]


def test_a_car_that_is_saved_far_away_sleeps_there_until_a_player_comes(terraces, tmp_path):
    sim, player = waiting(terraces)
    car = chaser(sim, player, 280)
    sim.run(until=lambda: car.position.x > LINK - 20, seconds=45)
    sim.save(tmp_path / "far")
    sim.load(tmp_path / "far")
    sim.run(seconds=2)
    assert not sim.entities("journey")
    player.position = sim.roads.nearest((600, 2, 175)).position
    sim.run(until=lambda: car.alive and car.journey.state == "arrived", seconds=40)


def test_the_city_sends_its_police_from_the_players_side_of_the_wall(terraces):
    sim, player = waiting(terraces, CITY)
    player["wanted_level"].raise_to(15)
    sim.run(until=lambda: sim.entities("police_patrol"), seconds=10)
    assert sim.entities("police_patrol")[0].position.z > 156
    sim.run(until=lambda: player["citizen"].state == "arrested", seconds=45)


def test_the_city_sends_another_car_if_the_first_is_walled_in(terraces):
    sim, player = waiting(terraces, CITY)
    player["wanted_level"].raise_to(15)
    sim.run(until=lambda: sim.entities("police_patrol"), seconds=10)
    first = sim.entities("police_patrol")[0]
    first.position = (250, 9.5, 113)  # On top of a wall.
    sim.run(until=lambda: player["citizen"].state == "arrested", seconds=90)
    assert not first.alive or first.position.distance(player.position) > 50
