"""Clients with no window: their handlers, cameras and actions."""

import math
import shutil
from pathlib import Path

import pytest
import sprawl

STORED = Path(__file__).resolve().parents[1] / "stored"
CODE = """
import sprawl

class Rules(sprawl.Game):
    hoots: int = 0

    def on_join(self, player):
        player.respawn()

    @sprawl.remote
    def hoot(self, player):
        self.hoots += 1
        player.call("hooted", self.hoots)

class View(sprawl.Client):
    def __init__(self):
        self.heard = []
        self.chore = lambda: None

    def on_start(self):
        self.label = self.ui.screen().add("text", text="old")

    def on_frame(self, seconds):
        self.chore()

    def on_action(self, name):
        if name == "horn":
            self.call("hoot")

    @sprawl.remote
    def hooted(self, count: int):
        self.heard.append(count)
"""


@pytest.fixture(scope="module")
def stored_world(tmp_path_factory):
    return shutil.copytree(STORED / "world-1", tmp_path_factory.mktemp("client") / "world")


@pytest.fixture
def client(tmp_path, stored_world):
    (tmp_path / "main.py").write_text(CODE)
    (tmp_path / "game.xml").write_text(
        '<game version="1" name="Test"><action name="horn" keys="space" pad="up"/></game>'
    )
    sim = sprawl.Simulation(tmp_path, world=stored_world)
    return sprawl.Client.open(sim.players.join("Ann"))


def test_an_action_reaches_the_server_once_a_press_and_the_answer_only_its_client(client):
    other = sprawl.Client.open(client.sim.players.join("Bob"))
    client.step(3, hold=["horn"])
    client.step(1)
    client.step(3, hold=["horn"])
    assert (client.sim.game.hoots, client.heard, other.heard) == (2, [1, 2], [])


def test_held_actions_drive_the_car_unless_they_are_disabled(client):
    client.actions.disable("throttle")
    client.step(60, hold=["throttle"])
    assert abs(client.player.body.vehicle.speed) < 0.1
    client.actions.enable("throttle")
    client.step(90, hold=["throttle"])
    assert client.player.body.vehicle.speed > 2
    assert client.player.input.throttle == 0


def test_a_games_key_is_taken_from_the_built_in_action(client):
    assert [client.actions.key(name) for name in ("horn", "handbrake")] == ["Space", "A"]


def test_the_autopilot_action_starts_it_and_a_pedal_takes_over(client):
    client.step(2, hold=["autopilot"])
    assert client.player.autopilot
    client.step(1, hold=["brake"])
    assert not client.player.autopilot


def test_a_client_cannot_change_the_simulation_and_stops_at_its_mistake(client):
    client.chore = client.player.body.destroy
    with pytest.raises(sprawl.Error, match="client"):
        client.step()
    client.step()
    assert client.player.body.alive


def test_a_reload_keeps_the_object_and_starts_it_on_an_empty_interface(client, tmp_path):
    client.step(3, hold=["horn"])
    before = client.label
    (tmp_path / "main.py").write_text(CODE.replace('"old"', '"newer"'))
    client.sim.reload()
    client.step()
    assert (before.alive, client.label.text, client.heard) == (False, "newer", [1])


def test_a_point_is_on_the_screen_where_geometry_puts_it(client):
    client.ui.size = (1920, 1080)
    client.camera.look((0, 0, 0), (5, 0, 0))
    client.camera.field_of_view = 90
    assert client.camera.forward == pytest.approx((1, 0, 0), abs=1e-6)
    assert client.camera.to_screen((10, 10, 5)) == pytest.approx((640 + 180, 0), abs=0.01)
    assert client.camera.to_screen((-1, 0, 0)) is None


def test_a_camera_rides_with_an_entity_and_stays_when_it_goes(client):
    post = client.sim.create(at=(100, 20, 100))
    post.teleport((100, 20, 100), facing=(1, 0, 0))
    client.camera.follow(post, offset=(0, 3, 8))
    client.step(2)
    assert client.camera.position == pytest.approx((92, 23, 100), abs=0.01)
    post.destroy()
    client.step(2)
    assert client.camera.position == pytest.approx((92, 23, 100), abs=0.01)


def test_the_chase_camera_finds_a_new_body_and_outlasts_a_load(client, tmp_path):
    client.sim.save(tmp_path / "game.save")
    start = client.player.position
    client.player.respawn(at=start + (60, 1, 60))
    client.step(2)
    assert client.camera.position.distance(client.player.position) < 10
    client.sim.load(tmp_path / "game.save")
    client.step(2)
    assert client.camera.position.distance(start) < 10


@pytest.mark.parametrize(
    ("error", "slip"),
    [
        (ValueError, lambda client: client.camera.look((0, math.nan, 0), (1, 1, 1))),
        (ValueError, lambda client: client.camera.look((1, 1, 1), (1, 1, 1))),
        (ValueError, lambda client: client.camera.follow(offset=(1e30, 0, 0))),
        (ValueError, lambda client: setattr(client.camera, "field_of_view", 180)),
        (TypeError, lambda client: client.camera.chase(client.player)),
        (ValueError, lambda client: client.actions.held("hron")),
        (ValueError, lambda client: client.actions.disable("menu")),
        (TypeError, lambda client: client.step(hold="horn")),
    ],
)
def test_a_slip_raises(client, error, slip):
    with pytest.raises(error):
        slip(client)
