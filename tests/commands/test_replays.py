"""`--record`, and `sprawl replay`."""

import math
import shutil

import pytest
from program import ROOT
from servers import Caller, serving
from test_prefabs import STORED


@pytest.fixture(scope="module")
def drive(sprawl, small_city, tmp_path_factory):
    """A replay of 25 s."""
    file = tmp_path_factory.mktemp("replay") / "drive.replay"
    sprawl("play", small_city, "--headless", "--ticks=1500", "--autopilot", "--record", file)
    return file


def watch(sprawl, file, *flags):
    return sprawl("replay", file, "--headless", *flags)


def test_seeking_shows_what_playing_shows(sprawl, small_city, drive):
    file = drive
    live = sprawl("play", small_city, "--headless", "--ticks=1080", "--autopilot")
    played = watch(sprawl, file, "--ticks=1080")
    sought = watch(sprawl, file, "--seek=17", "--ticks=60")
    assert played["seconds"] == pytest.approx(25, abs=0.1)
    for summary in (played, sought):
        assert math.dist(summary["player"], live["player"]) < 0.5


def test_a_replay_cut_short_plays_up_to_the_cut(sprawl, drive):
    file = drive
    cut = file.with_name("cut.replay")
    cut.write_bytes(file.read_bytes()[: file.stat().st_size * 6 // 10])
    summary = watch(sprawl, cut)
    assert summary["cut_short"]
    assert 8 < summary["seconds"] < 20
    assert summary["position"] == summary["seconds"]
    cut.write_bytes(file.read_bytes()[:20])
    assert str(cut) in sprawl.run("replay", cut, "--headless", status=1).stderr


def test_a_killed_server_leaves_a_replay_of_its_players(sprawl, tmp_path):
    world, file = shutil.copytree(STORED, tmp_path / "world"), tmp_path / "server.replay"
    with serving(sprawl, world, "--guests", "--db=none", "--record", file) as server:
        Caller(server, "Ann")
        sprawl("join", server.address, "--trust", "--headless", "--ticks=180")
    summary = watch(sprawl, file, "--seek=1000", "--ticks=0")
    assert summary["seconds"] > 2
    assert summary["players"] >= 1


def test_a_replay_of_version_1_plays(sprawl, tmp_path):
    world = shutil.copytree(STORED, tmp_path / "world")
    summary = watch(sprawl, ROOT / "tests" / "stored" / "drive-1.replay", world)
    assert (summary["seconds"], summary["players"]) == (3, 1)
    assert math.dist(summary["player"], (367.77, 5, 201.5)) < 0.1


def test_a_game_that_is_recorded_can_be_saved_too(sprawl, small_city, tmp_path):
    files = ("--record", tmp_path / "both.replay", "--save", tmp_path / "both.save")
    played = sprawl("play", small_city, "--headless", "--autopilot", "--ticks", 90, *files)
    loaded = sprawl("play", "--headless", "--ticks", 0, "--load", tmp_path / "both.save")
    assert loaded["player"] == played["player"]
