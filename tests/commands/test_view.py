"""`sprawl view` without a window, and the debug flags of `sprawl play`."""

import base64
import json
import struct

import pytest
from model_files import HEIGHT, points_up, shoot


def write_arrow(folder, size=1.0, offset=0.0):
    """A red, unlit triangle that points up and faces +Z. The clip "flip" turns it in a second."""
    corners = [offset - size, 0, 0, offset + size, 0, 0, offset, 2 * size, 0]
    data = struct.pack("<19f", *corners, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0)
    box = {"min": [offset - size, 0, 0], "max": [offset + size, 2 * size, 0]}
    accessors = [
        {"byteOffset": 0, "count": 3, "type": "VEC3"} | box,
        {"byteOffset": 36, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
        {"byteOffset": 44, "count": 2, "type": "VEC4"},
    ]
    red = {
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]},
        "extensions": {"KHR_materials_unlit": {}},
    }
    flip = {
        "name": "flip",
        "samplers": [{"input": 1, "output": 2}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}],
    }
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    document = {
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_materials_unlit"],
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "arrow", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [red],
        "animations": [flip],
        "accessors": [each | {"bufferView": 0, "componentType": 5126} for each in accessors],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"uri": uri, "byteLength": len(data)}],
    }
    path = folder / "arrow.gltf"
    path.write_text(json.dumps(document))
    return path


@pytest.mark.parametrize(("size", "offset"), [(0.001, 0), (1, 500), (3000, 0)])
def test_a_model_of_any_size_fills_the_picture(sprawl, tmp_path, size, offset):
    rows = shoot(sprawl, write_arrow(tmp_path, size, offset))
    assert len(rows) > 0.85 * HEIGHT
    assert points_up(rows)


def test_a_clip_is_shown_at_its_time(sprawl, tmp_path):
    assert points_up(shoot(sprawl, write_arrow(tmp_path), "--clip", "flip", "--time", 1)[::-1])


def test_the_view_fits_the_clip_that_is_shown(sprawl, tmp_path):
    model = write_arrow(tmp_path)
    document = json.loads(model.read_text())
    document["animations"].append({"name": "still", "samplers": [], "channels": []})
    model.write_text(json.dumps(document))
    assert len(shoot(sprawl, model, "--clip", "still")) > 0.85 * HEIGHT
    assert len(shoot(sprawl, model, "--clip", "flip")) < 0.6 * HEIGHT


def test_mistakes_are_named(sprawl, tmp_path):
    model, png = write_arrow(tmp_path), tmp_path / "no.png"
    refused = sprawl.run("view", model, "--clip", "flop", "--screenshot", png, status=1)
    assert "'flop'; it has 'flip'" in refused.stderr
    assert "--screenshot" in sprawl.run("view", model, status=1).stderr
    assert "absent" in sprawl.run("view", tmp_path / "absent", "--screenshot", png, status=1).stderr
    for flags in (("--time=-1",), ("--time", "nan"), ("--size", "3x3")):
        sprawl.run("view", model, "--screenshot", png, *flags, status=2)
    assert not png.exists()


def test_debug_render_changes_the_picture_and_not_the_game(sprawl, small_city, tmp_path):
    def play(*flags):
        picture = ("--size", "160x90", "--quality", "software", "--screenshot", tmp_path / "a.png")
        return sprawl("play", small_city, "--headless", "--ticks", 2, *picture, *flags)

    plain = play()
    debugged = play("--debug", "bounds,axes,shapes,sectors", "--hide", "buildings,objects")
    assert debugged["state_hash"] == plain["state_hash"]
    hidden = play("--hide", "buildings,objects")
    assert debugged["drawing"]["draw_calls"] == hidden["drawing"]["draw_calls"] + 2
    assert debugged["drawing"]["triangles"] < plain["drawing"]["triangles"]
    refused = sprawl.run("play", small_city, "--hide", "trees", status=2)
    assert "pedestrians" in refused.stderr
