"""`import model`, and `info` and `cook` on what it makes."""

import json
import math
import random
import shutil
import struct
from pathlib import Path

import pytest
from model_files import RED_TGA, buffer, corners, gltf, write

STORED = Path(__file__).resolve().parents[1] / "stored"
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 2 0\nvt 0 0\nf 1/1 2/1 3/1\n"


def textured(folder, reference):
    write(folder / "thing.mtl", f"newmtl skin\nmap_Kd {reference}\n")
    return write(folder / "thing.obj", "mtllib thing.mtl\nusemtl skin\n" + TRIANGLE)


@pytest.mark.parametrize(
    ("reference", "place"),
    [
        ("maps\\Old Brick.TGA", "source/Maps/old brick.tga"),
        ("C:\\Users\\Ann\\Desktop\\brick.tga", "source/brick.tga"),
        ("/home/ann/art/brick.tga", "textures/brick.tga"),
        ("../../common/old%20brick.tga", "../common/old brick.tga"),
        ("brick.psd", "source/Textures/brick.tga"),
    ],
)
def test_a_texture_is_found_and_taken_along(sprawl, tmp_path, reference, place):
    art = tmp_path / "art" / "project"
    write(art / place, RED_TGA)
    sprawl("import", "model", textured(art / "source", reference), "-o", tmp_path / "asset")
    shutil.rmtree(tmp_path / "art")
    shutil.rmtree(tmp_path / "asset" / ".cache")
    info = sprawl("info", tmp_path / "asset")
    assert (info["textures"], info["warnings"]) == (1, [])


def test_a_missing_texture_is_a_warning_until_it_is_supplied(sprawl, tmp_path):
    asset = tmp_path / "asset"
    done = sprawl.run("import", "model", textured(tmp_path / "art", "gone.tga"), "-o", asset)
    assert "gone.tga" in done.stderr
    assert len(sprawl("info", asset)["warnings"]) == 1
    write(asset / "gone.tga", RED_TGA)
    assert sprawl("info", asset)["warnings"] == []


def test_a_file_that_is_no_image_is_not_copied_from_elsewhere(sprawl, tmp_path):
    diary = write(tmp_path / "private" / "diary.txt", "dear diary")
    sprawl("import", "model", textured(tmp_path / "art", diary), "-o", tmp_path / "asset")
    assert not list((tmp_path / "asset").rglob("diary.txt"))


def test_settings_and_other_files_survive_a_second_import(sprawl, tmp_path):
    asset, model = tmp_path / "asset", write(tmp_path / "a & b.obj", TRIANGLE)
    sprawl("import", "model", model, "-o", asset, "--scale", 3, "--facing=+z")
    write(asset / "notes.txt", "mine")
    write(model, TRIANGLE.replace("v 0 2 0", "v 0 5 0"))
    assert "--force" in sprawl.run("import", "model", model, "-o", asset, status=1).stderr
    assert corners(sprawl("info", asset)) == pytest.approx([-3, 0, 0, 0, 6, 0], abs=1e-5)
    sprawl("import", "model", model, "-o", asset, "--force")
    assert corners(sprawl("info", asset)) == pytest.approx([-3, 0, 0, 0, 15, 0], abs=1e-5)
    assert (asset / "notes.txt").read_text() == "mine"


def test_an_edit_or_a_damaged_cache_is_cooked_again(sprawl, tmp_path):
    asset = tmp_path / "asset"
    sprawl("import", "model", write(tmp_path / "a.obj", TRIANGLE), "-o", asset)
    settings = (asset / "asset.xml").read_text()
    write(asset / "asset.xml", settings.replace('scale="1"', 'scale="10"'))
    assert sprawl("info", asset)["bounds"]["max"] == [10, 20, 0]
    (pack,) = (asset / ".cache").rglob("*.pack")
    write(pack, pack.read_bytes()[:-5])
    assert sprawl("info", asset)["triangles"] == 1
    write(asset / "asset.xml", settings.replace('version="1"', 'version="2"'))
    assert "newer Sprawl" in sprawl.run("cook", asset, status=1).stderr


def test_a_folder_that_is_no_asset_is_never_replaced(sprawl, tmp_path):
    model = write(tmp_path / "a.obj", TRIANGLE)
    done = sprawl.run("import", "model", model, "-o", tmp_path, "--force", status=1)
    assert "not an asset" in done.stderr
    assert list(tmp_path.iterdir()) == [model]


def test_an_asset_of_version_1_opens(sprawl, tmp_path):
    info = sprawl("info", shutil.copytree(STORED / "asset-1", tmp_path / "asset"))
    assert corners(info) == pytest.approx([-2, 0, 0, 0, 6, 4], abs=1e-5)
    assert "collision" in info["nodes"]


def test_a_bare_file_is_read_without_writing_beside_it(sprawl, tmp_path):
    quantised = gltf(
        (0, 0, 0, 65535, 0, 0, 0, 13107, 0),
        "H",
        {"componentType": 5123, "normalized": True},
        extensionsRequired=["KHR_mesh_quantization"],
    )
    model = write(tmp_path / "small.gltf", quantised)
    assert corners(sprawl("info", model)) == pytest.approx([0, 0, 0, 1, 0.2, 0])
    assert list(tmp_path.iterdir()) == [model]


def test_a_mesh_packed_by_meshoptimizer_is_unpacked(sprawl, tmp_path):
    packed = bytes.fromhex("a00000013c000000ffff013c0000007e7d000000010c00000080").ljust(62, b"\0")
    how = {"buffer": 0, "byteLength": 62, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"}
    view = {"buffer": 1, "byteLength": 36, "extensions": {"EXT_meshopt_compression": how}}
    text = gltf(buffers=[buffer(packed), {"byteLength": 36}], bufferViews=[view])
    assert corners(sprawl("info", write(tmp_path / "a.gltf", text))) == [0, 0, 0, 1, 2, 0]


def test_a_skin_needs_no_bind_matrices(sprawl, tmp_path):
    nodes = [{"mesh": 0, "skin": 0}, {"translation": [0, 3, 0]}]
    document = json.loads(gltf(nodes=nodes, skins=[{"joints": [1]}]))
    document["buffers"].append(buffer(bytes(12) + b"\xff\0\0\0" * 3))
    document["bufferViews"].append({"buffer": 1, "byteLength": 24})
    joints = {"bufferView": 1, "componentType": 5121, "count": 3, "type": "VEC4"}
    document["accessors"] += [joints, joints | {"byteOffset": 12, "normalized": True}]
    document["meshes"][0]["primitives"][0]["attributes"] |= {"JOINTS_0": 1, "WEIGHTS_0": 2}
    info = sprawl("info", write(tmp_path / "a.gltf", json.dumps(document)))
    assert (info["joints"], corners(info)) == (1, [0, 3, 0, 1, 5, 0])


DRACO = {
    "extensionsUsed": ["KHR_draco_mesh_compression"],
    "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}],
    "meshes": [
        {
            "primitives": [
                {
                    "attributes": {"POSITION": 0},
                    "extensions": {
                        "KHR_draco_mesh_compression": {
                            "bufferView": 0,
                            "attributes": {"POSITION": 0},
                        }
                    },
                }
            ]
        }
    ],
}


def test_a_draco_file_is_read_if_it_has_plain_meshes_too(sprawl, tmp_path):
    text = gltf(extensionsUsed=DRACO["extensionsUsed"], meshes=DRACO["meshes"])
    assert corners(sprawl("info", write(tmp_path / "a.gltf", text))) == [0, 0, 0, 1, 2, 0]


BAD = {
    "empty.glb": ("", "empty"),
    "cut.gltf": (gltf()[:100], "cut off"),
    "cut.glb": (b"glTF" + struct.pack("<II", 2, 500), "cut off"),
    "cut.dae": ("<COLLADA><asset>", "cannot be read"),
    "pointer.fbx": ("version git-lfs\noid sha256:0\nsize 64780\n", "LFS"),
    "words.obj": ("# Nothing but a comment, long enough to be looked at.\n", "no triangles"),
    "scene.blend": ("BLENDER", "export it"),
    "old.gltf": (gltf(asset={"version": "1.0"}), "glTF 2"),
    "alone.gltf": (gltf(buffers=[{"uri": "gone.bin", "byteLength": 36}]), "gone.bin"),
    "loop.gltf": (gltf(nodes=[{"children": [1]}, {"mesh": 0, "children": [0]}]), "loop"),
    "deep.gltf": (gltf(nodes=[{"children": [n + 1]} for n in range(300)] + [{}]), "200 deep"),
    "crowd.gltf": (gltf(nodes=[{}] * 20_001), "20000"),
    "overrun.gltf": (gltf(accessor={"count": 300}), "outside"),
    "huge.gltf": (gltf(accessor={"count": 2**31}), "limit"),
    "nan.gltf": (gltf([math.nan] * 9), "not a number"),
    "far.gltf": (gltf(nodes=[{"mesh": 0, "translation": [1e9, 0, 0]}]), "1000 km"),
    "draco.gltf": (gltf(**DRACO), "Draco"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_refused_by_name_and_leaves_nothing(sprawl, tmp_path, name):
    contents, cause = BAD[name]
    model = write(tmp_path / name, contents)
    message = sprawl.run("import", "model", model, "-o", tmp_path / "asset", status=1).stderr
    assert cause in message.split(name + ":")[1]
    assert list(tmp_path.iterdir()) == [model]


@pytest.mark.parametrize(
    "name",
    ["gltf/BoxAnimated/BoxAnimated.glb", "collada/RiggedSimple.dae", "fbx/kaykit/car_taxi.fbx"],
)
def test_a_mutated_file_is_read_or_refused(sprawl, real_data, tmp_path, name):
    original, chance = (real_data / "models" / name).read_bytes(), random.Random(name)
    for _ in range(8):
        mutated = bytearray(original)
        for _ in range(3):
            mutated[chance.randrange(len(mutated))] = chance.choice(b"0123456789\xff")
        model = write(tmp_path / Path(name).name, bytes(mutated))
        done = sprawl.run("import", "model", model, "-o", tmp_path / "a", "--force", status=None)
        assert done.returncode == 0 or (done.returncode == 1 and model.name in done.stderr)


def test_collada_clips_keep_their_names(sprawl, real_data):
    info = sprawl("info", real_data / "models/collada/library_animation_clips.dae")
    assert info["clips"] == ["bend", "turn"]


def test_real_models_match_what_other_programs_measured(sprawl, real_data):
    for entry in json.loads((real_data / "manifest.json").read_text()):
        facts, path = entry["facts"], real_data / entry["path"]
        if entry["kind"] not in ("glb", "gltf", "collada", "obj", "fbx"):
            continue
        info = sprawl("info", path)
        assert info["triangles"] == facts["triangles"], path
        assert len(info["clips"]) == facts["animation_clips"], path
        if facts.get("skins") == 1:
            assert info["joints"] == facts["joints"], path
        box = facts.get("bbox_m") or facts.get("rest_pose_bbox_m")
        if box and "mode_points" not in facts.get("features", []):
            allowed = math.dist(box["min"], box["max"]) / 1000
            assert corners(info) == pytest.approx(box["min"] + box["max"], abs=allowed), path
