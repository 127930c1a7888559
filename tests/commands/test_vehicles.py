"""A user's vehicles and colliders, through the command line."""

import json
import re
import shutil
from pathlib import Path

import pytest

GUIDE = Path(__file__).resolve().parents[2] / "docs" / "vehicles.md"


@pytest.fixture
def town(small_city, tmp_path):
    world = tmp_path / "town"
    shutil.copytree(small_city, world)
    for folder in ("prefabs", "sectors"):
        (world / folder).mkdir(exist_ok=True)
    return world


def test_the_guides_truck_tours_the_city(sprawl, town, real_data, tmp_path):
    shutil.copytree(real_data / "kit" / "kenney-racing", town / "models")
    example = re.search(r"<prefab .*?</prefab>", GUIDE.read_text(), re.DOTALL)
    assert example
    (town / "prefabs" / "truck.xml").write_text(example[0])
    trace = tmp_path / "trace.jsonl"
    drive = ("play", town, "--vehicle", "truck", "--headless", "--autopilot", "--ticks", 2400)
    drive += ("--population", 0)
    summary = sprawl(*drive, "--trace", trace, "--threads", 1)
    assert summary["metres_driven"] > 250
    assert (summary["resets"], summary["times_stuck"]) == (0, 0)
    cars = [json.loads(line)["entities"][0] for line in trace.read_text().splitlines()]
    assert min(car["up"][1] for car in cars) > 0.9
    places = (f"--at={car['position'][0]},{car['position'][2]}" for car in cars)
    for car, below in zip(cars, sprawl("probe", town, *places)["points"], strict=True):
        assert below["hit"] == "road"
        assert car["position"][1] == pytest.approx(below["position"][1], abs=0.1)
    assert sprawl(*drive, "--threads", 4)["state_hash"] == summary["state_hash"]


def test_a_vehicle_that_cannot_drive_is_refused_with_the_cause(sprawl, town):
    (town / "prefabs" / "odd.xml").write_text(
        '<prefab version="1" prefab="sedan"><gearbox ratios="1,2"/></prefab>'
    )
    for name, cause in (("odd", "gearbox.ratios"), ("tree", "wheels"), ("none", "prefabs/")):
        done = sprawl.run("play", town, "--vehicle", name, "--headless", "--ticks", 1, status=1)
        assert name in done.stderr
        assert cause in done.stderr


def test_an_action_cannot_destroy_the_players_vehicle(sprawl, town):
    (town / "prefabs" / "bomb.xml").write_text(
        '<prefab version="1" prefab="sedan"><action on="added" do="destroy"/></prefab>'
    )
    done = sprawl.run("play", town, "--vehicle", "bomb", "--headless", "--ticks", 5)
    assert "the action of node 'bomb'" in done.stderr


def test_a_car_that_has_lost_a_wheel_is_saved_and_drives_on(sprawl, town, tmp_path):
    (town / "prefabs" / "lame.xml").write_text(
        '<prefab version="1" prefab="sedan">'
        '<action on="added" do="destroy" target="wheel_rear_left"/></prefab>'
    )
    save = tmp_path / "game.save"
    sprawl("play", town, "--vehicle", "lame", "--headless", "--ticks", 5, "--save", save)
    loaded = sprawl("play", "--load", save, "--headless", "--autopilot", "--ticks", 300)
    assert loaded["metres_driven"] > 10


def test_probe_and_the_road_check_see_static_colliders_only(sprawl, town):
    x, y, z = sprawl("play", town, "--headless", "--ticks", 0)["player"]
    clear = sprawl("info", town, "--check-roads")["road_check"]["clear"]
    (town / "sectors" / f"{x // 128:.0f}_{z // 128:.0f}.xml").write_text(
        f"""<sector version="1">
          <entity position="{x},{y},{z}"><collider size="3,4,3"/></entity>
          <entity position="{x},{y + 9},{z}"><body/><collider/></entity>
        </sector>"""
    )
    point = sprawl("probe", town, f"--at={x},{z}")["points"][0]
    assert point["hit"] == "object"
    assert point["position"][1] == pytest.approx(y + 2, abs=0.01)
    assert sprawl("info", town, "--check-roads")["road_check"]["clear"] < clear


def test_a_body_with_no_collider_is_pointed_out(sprawl, town):
    (town / "sectors" / "0_0.xml").write_text(
        '<sector version="1"><entity name="ghost" at="5,6"><body/></entity></sector>'
    )
    done = sprawl.run("play", town, "--at=0,0", "--headless", "--ticks", 2)
    assert "'ghost' at 5,6 gets no body: there is no collider" in done.stderr
