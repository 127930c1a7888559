import math
from pathlib import Path

import pytest

STORED = Path(__file__).resolve().parents[1] / "stored"


def play(sprawl, *arguments, ticks):
    return sprawl("play", *arguments, "--headless", "--ticks", ticks, "--population", 0)


def test_a_save_finds_its_world_and_the_car_drives_on(sprawl, small_city, tmp_path):
    save = tmp_path / "game.save"
    before = play(sprawl, small_city, "--autopilot", "--save", save, ticks=600)
    after = play(sprawl, "--load", save, ticks=0)
    assert after["ticks"] == 0
    assert math.dist(before["player"], after["player"]) < 0.002
    assert play(sprawl, "--load", save, "--autopilot", ticks=600)["metres_driven"] > 30


def test_a_save_is_refused_by_name_if_damaged_or_of_another_world(sprawl, small_city, tmp_path):
    save, other = tmp_path / "game.save", tmp_path / "other"
    play(sprawl, small_city, "--save", save, ticks=1)
    sprawl("generate", "--km", 0.5, "--empty", "-o", other)
    flags = ("--headless", "--ticks", 0, "--load", save)
    assert (
        "game.save: cannot start: it was saved in"
        in sprawl.run("play", other, *flags, status=1).stderr
    )
    sprawl.run("new", tmp_path / "racing", "--world", small_city)
    assert "was saved in another game" in sprawl.run("play", tmp_path / "racing", *flags).stderr
    save.write_bytes(save.read_bytes()[:-1])
    assert "game.save: cut off" in sprawl.run("play", *flags, status=1).stderr


@pytest.mark.parametrize("version", [1])
def test_a_save_of_every_version_still_loads(sprawl, tmp_path, version):
    world = tmp_path / "empty"
    sprawl("generate", "--km", 0.5, "--empty", "-o", world)
    loaded = play(sprawl, world, "--load", STORED / f"game-{version}.save", ticks=0)
    assert loaded["player"] == pytest.approx([120, 2, -80], abs=0.1)
