"""The tank game, and the world that it makes. Its own tests win and lose it."""

import json
import subprocess
from pathlib import Path

import pytest
import sprawl
from program import PROGRAM

ROOT = Path(__file__).resolve().parents[2]
GAME = ROOT / "games" / "sniper"

FLAT = """
    def make_world(folder):
        tiles = '<tiles west="-1" north="-1" east="0" south="0"/><heights flat="HEIGHT"/>'
        (folder / "world.xml").write_text(f'<world version="1">{tiles}</world>')
"""


def run(*arguments):
    done = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_new_game_from_it_is_won_and_lost_by_its_own_tests(tmp_path):
    run("new", tmp_path / "tanks", "--from", "sniper")
    assert "3 passed" in run("python", "-m", "pytest", tmp_path / "tanks")


def test_a_raider_is_destroyed_through_the_sight_with_the_mouse_buttons():
    sim = sprawl.Simulation(GAME)
    ann = sim.players.join("Ann")
    client = sprawl.Client.open(ann)
    client.step(30)
    sim.game.pause = 60
    spot = sim.ground(0, 40).position
    target = sim.spawn("raider_tank", at=spot, facing=(1, 0, 0))
    client.step(2, hold=["aim", "zoom"])
    assert (client.camera.mode, client.gunsight.screen["zoom"].text) == ("sight", "16×")
    for _ in range(3):
        for _ in range(250):
            client.camera.point_at(target.position + sprawl.Vec3(0, 1.6, 0))
            client.step(1, hold=["aim"])
        client.step(2, hold=["aim", "fire"])
    assert target.health.state == "wrecked"
    assert client.hud["score"].text == "Pierced"
    client.step(2)
    assert client.camera.mode == "chase"


def test_a_battle_goes_on_from_a_save_that_names_no_world(tmp_path):
    flags = "--headless", "--json", "--trace-every", 600, "--trace", tmp_path / "trace"
    run("play", GAME, *flags, "--ticks", 1500, "--save", tmp_path / "save")
    run("play", "--load", tmp_path / "save", *flags, "--ticks", 3000)
    last = json.loads((tmp_path / "trace").read_text().splitlines()[-1])["entities"]
    assert [one["kind"] for one in last] == ["tank"] * 3
    assert all(one["position"][2] > -130 for one in last)  # They start 500 m north of Z = 240.


def scripted(make_game, script, extra=""):
    settings = f'<game version="1" name="Test" world="land.py" {extra}/>'
    return make_game("", {"game.xml": settings, "land.py": script})


def test_a_scripted_world_is_made_once_and_again_after_an_edit(make_game, capsys):
    for height, made in [(7, True), (7, False), (9, True)]:
        sim = sprawl.Simulation(scripted(make_game, FLAT.replace("HEIGHT", str(height))))
        sim.players.join().position = (0, 20, 0)
        assert sim.ground(30, 30).position.y == pytest.approx(height, abs=0.05)
        assert ("Making the world" in capsys.readouterr().err) == made


@pytest.mark.parametrize(
    ("script", "words"),
    [("", "needs a function make_world"), ("def make_world(folder): pass", "no world.xml")],
)
def test_a_script_that_makes_no_world_is_refused(make_game, script, words):
    with pytest.raises(sprawl.Error, match=words):
        sprawl.Simulation(scripted(make_game, script))


def test_the_radius_sets_how_far_the_world_is_awake(make_game):
    for extra, awake in [("", False), ('radius="700"', True)]:
        sim = sprawl.Simulation(scripted(make_game, FLAT.replace("HEIGHT", "7"), extra))
        sim.players.join().respawn(at=(0, 7, 0), facing=(0, 0, -1))
        assert (sim.ground(690, 0) is not None) == awake
    with pytest.raises(sprawl.Error, match="radius"):
        sprawl.Simulation(scripted(make_game, FLAT.replace("HEIGHT", "7"), 'radius="5000"'))
