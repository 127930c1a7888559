"""`play` and `view` in a real window, on a virtual X server, with real key presses."""

import json
import shutil
import struct
import subprocess
import time
from contextlib import contextmanager

import pytest
from program import PATIENCE
from test_prefabs import STORED, add_house, write, write_house_model
from test_view import write_arrow

WALK = """
import sprawl

class Rules(sprawl.Game):
    def on_join(self, player):
        player.respawn("person", at=self.sim.roads.start(1).position, facing=(0, 0, -1))

class View(sprawl.Client):
    def on_start(self):
        print("ready", flush=True)

    def on_frame(self, seconds):
        person = self.player.body
        if person.character.aiming and person.character.wanted_velocity.x > 0.5:
            self.quit()
"""


def xdotool(display, *words):
    command = [shutil.which("xdotool"), *map(str, words)]
    return subprocess.check_output(command, env=display, text=True, timeout=PATIENCE).strip()


@contextmanager
def running(sprawl, display, *arguments, stderr=None):
    """Gives the running program, and its window, which has the keyboard."""
    command = [sprawl.program, *map(str, arguments), "--size", "240x136"]
    environment = sprawl.environment | display | {"SPRAWL_VALIDATE": "1"}
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=stderr, text=True
    ) as game:
        try:
            window = xdotool(display, "search", "--sync", "--onlyvisible", "--name", "^Sprawl")
            xdotool(display, "windowfocus", "--sync", window)
            yield game, window
        finally:
            game.kill()


def playing(sprawl, display, *arguments, stderr=None):
    return running(sprawl, display, "play", "--json", *arguments, stderr=stderr)


def summary_of(game):
    output, _ = game.communicate(timeout=PATIENCE)
    assert game.returncode == 0
    summary = json.loads(output)
    assert summary["drawing"]["validation_errors"] == 0
    return summary


def test_keys_drive_the_car_and_the_picture_follows_a_resize(sprawl, small_city, display, tmp_path):
    png = tmp_path / "last.png"
    with playing(sprawl, display, small_city, "--ticks", 300, "--screenshot", png) as (
        game,
        window,
    ):
        xdotool(display, "key", "F3", "r", "keydown", "w", "windowsize", window, 320, 200)
        summary = summary_of(game)
    assert (summary["ticks"], summary["resets"]) == (300, 1)
    assert summary["metres_driven"] > 10
    assert struct.unpack_from(">II", png.read_bytes(), 16) == (320, 200)


def test_the_autopilot_drives_on_under_another_camera(sprawl, small_city, display):
    with playing(sprawl, display, small_city, "--ticks", 240) as (game, _):
        xdotool(display, "key", "p", "c")
        assert summary_of(game)["metres_driven"] > 3


def test_the_software_preset_holds_its_budget_in_a_stretched_window(sprawl, small_city, display):
    flags = ("--quality", "software", "--size", "800x450", "--autopilot", "--ticks", 60, "--json")
    done = sprawl.run("play", small_city, *flags, environment=display | {"SPRAWL_VALIDATE": "1"})
    drawing = json.loads(done.stdout)["drawing"]
    assert done.stderr == ""
    assert drawing["frames"] >= 8
    assert 5_000 < drawing["triangles"] <= 130_000


def test_view_takes_the_mouse_and_the_keys_until_escape(sprawl, display, tmp_path):
    with running(sprawl, display, "view", write_arrow(tmp_path)) as (viewer, window):
        xdotool(display, "mousemove", "--window", window, 50, 50, "mousedown", 1)
        xdotool(display, "mousemove_relative", 40, 20, "mouseup", 1, "click", 4)
        xdotool(display, "key", "Right", "Left", "space", "sleep", 0.5)
        assert viewer.poll() is None
        xdotool(display, "key", "Escape")
        assert viewer.wait(PATIENCE) == 0


def test_edits_show_while_playing_and_a_broken_one_keeps_the_last_good(sprawl, display, tmp_path):
    world, log = shutil.copytree(STORED, tmp_path / "world"), tmp_path / "log"
    edited, fresh = tmp_path / "edited.png", tmp_path / "fresh.png"
    view = ("--quality", "minimal", "--at", "300,200", "--camera", "300,14,180,300,8,150")
    view += ("--population", "0", "--no-occlusion", "--time", "15:30")
    sector = '<sector version="1"><entity prefab="{}" at="300,150" scale="9"/></sector>'

    def wait_for(words, count=1):
        deadline = time.monotonic() + PATIENCE
        while log.read_text().count(words) < count:
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)

    add_house(world)
    with (
        log.open("w") as errors,
        playing(sprawl, display, world, *view, "--screenshot", edited, stderr=errors) as (game, _),
    ):
        write(world / "sectors" / "2_1.xml", sector.format("hous"))
        wait_for("stays: sectors/2_1.xml:1: there is no prefab 'hous'; the nearest is 'house'")
        write(world / "sectors" / "2_1.xml", sector.format("house"))
        wait_for("Reloaded")
        write_house_model(world, height=2)
        wait_for("Reloaded", 2)
        tile = world / "map" / "0_0.xml"
        tile.write_text(tile.read_text().replace('top="15"', 'top="45"'))
        wait_for("Reloaded", 3)
        game.terminate()
        summary = summary_of(game)
    flags = ("--headless", "--ticks", 1, "--size", "240x136", "--screenshot", fresh)
    anew = sprawl("play", world, *view, *flags)
    assert summary["drawing"]["triangles"] == anew["drawing"]["triangles"]
    assert summary["player"] == pytest.approx(anew["player"], abs=0.3)


def test_the_mouse_turns_a_player_on_foot(sprawl, small_city, display, tmp_path):
    game = tmp_path / "walk"
    write(game / "game.xml", f'<game version="1" name="Sprawl" world="{small_city}"/>')
    write(game / "main.py", WALK)
    with playing(sprawl, display, game, "--ticks", 100_000, stderr=subprocess.PIPE) as (run, _):
        assert any(line == "ready\n" for line in run.stderr)
        xdotool(display, "keydown", "w", "mousedown", 3)
        deadline = time.monotonic() + PATIENCE
        while run.poll() is None and time.monotonic() < deadline:
            xdotool(display, "mousemove_relative", 60, 0)
            time.sleep(0.05)
        xdotool(display, "keyup", "w", "mouseup", 3)
        assert summary_of(run)["ticks"] < 100_000
