import json
import shutil

import pytest


@pytest.mark.parametrize(("sample", "tests"), [("race", 2), ("city", 1)])
def test_a_new_game_plays_and_passes_its_own_tests(sprawl, small_city, tmp_path, sample, tests):
    game = tmp_path / "Tom & Юля's game"
    assert sprawl("new", game, "--from", sample, "--world", small_city) == {"game": str(game)}
    played = sprawl("play", game, "--headless", "--autopilot", "--ticks", 600)
    assert played["metres_driven"] > 20
    assert f"{tests} passed" in sprawl.run("python", "-m", "pytest", game).stdout


def test_a_game_and_its_save_can_move_with_their_world(sprawl, small_city, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    sprawl("new", old / "race", "--world", shutil.copytree(small_city, old / "town"))
    flags = ("--headless", "--ticks")
    before = sprawl("play", old / "race", *flags, 400, "--autopilot", "--save", old / "a.save")
    old.rename(new)
    after = sprawl("play", "--load", new / "a.save", *flags, 0)
    assert after["player"] == pytest.approx(before["player"], abs=0.01)


def test_new_replaces_nothing_and_leaves_nothing_half_made(sprawl, tmp_path):
    work = tmp_path / "mine" / "main.py"
    work.parent.mkdir()
    work.write_text("mine")
    for arguments, cause in [
        ([work.parent], "already exists"),
        ([work], "already exists"),
        ([tmp_path / "game", "--world", tmp_path / "nowhere"], "nowhere: not a world"),
        ([tmp_path / ("long" * 30)], "80 bytes"),
    ]:
        done = sprawl.run("new", *arguments, "--json", status=1)
        assert cause in json.loads(done.stdout)["error"]
    sprawl.run("new", tmp_path / "game", "--from", "chess", status=2)
    assert sorted(tmp_path.rglob("*")) == [work.parent, work]
    assert work.read_text() == "mine"
