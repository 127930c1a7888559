"""`./run install` and `./run dist`: one real installation, moved and used, and what they refuse."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tarfile
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
TOOLCHAIN = ROOT / ".pixi" / "envs" / "default"
INSTALLER = [TOOLCHAIN / "bin" / "python", "-B", ROOT / "scripts" / "install.py"]


def run(*command, status=0, **options):
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, timeout=600, check=False, **options
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def refusal(*arguments, status=1):
    return run(*INSTALLER, *arguments, "--no-build", status=status).stderr


def listing(folder):
    return {file: file.lstat().st_mtime_ns for file in folder.rglob("*")}


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    """Installed over a stand-in for an earlier version, then moved. No test may change it."""
    parent = tmp_path_factory.mktemp("install")
    (parent / "first" / "share" / "sprawl").mkdir(parents=True)
    (parent / "first" / "outdated").touch()
    (parent / "first" / "share" / "sprawl" / "installed_files.txt").write_text("outdated\n")
    run(*INSTALLER, "install", "first", "--force", "--no-build", cwd=parent)
    folder = (parent / "first").rename(parent / "moved to Zürich")
    before = listing(folder)
    yield folder
    assert listing(folder) == before
    shutil.rmtree(folder)


def test_it_replaces_an_earlier_installation_and_leaves_nothing_beside_it(engine):
    assert sorted(entry.name for entry in engine.iterdir()) == ["bin", "include", "lib", "share"]
    assert list(engine.parent.iterdir()) == [engine]


def test_no_file_or_link_names_the_checkout(engine):
    places = {os.fsencode(f"{path}/") for path in (ROOT, TOOLCHAIN.resolve(), engine.parent)}
    for file in engine.rglob("*"):
        assert file.resolve().is_relative_to(engine)
        if file.is_file():
            data = file.read_bytes()
            # A short path, such as /src/, may well be the tail of one in another's package.
            for place in (place for place in places if place in data):
                assert not re.search(rb"(?<![\w./-])" + re.escape(place), data), file


def test_it_comes_with_licences(engine):
    folder = engine / "share" / "doc" / "sprawl" / "licences"
    table = (folder / "README.md").read_text()
    for name in ("jolt-physics", "entt", "numpy", "libgdal-core", "font-ttf-ubuntu", "libstdcxx"):
        assert f"| {name} |" in table
        assert any(file.is_file() and file.stat().st_size for file in (folder / name).rglob("*"))


def test_it_plays_a_game_with_a_plug_in_built_against_it(engine, small_city, tmp_path):
    example = shutil.copytree(engine / "share/doc/sprawl/examples/plugin", tmp_path / "plugin")
    tools = {"PATH": f"{TOOLCHAIN / 'bin'}:/usr/bin:/bin"}
    options = ("-GNinja", f"-DCMAKE_PREFIX_PATH={engine}", "-DCMAKE_BUILD_TYPE=None")
    run("cmake", "-B", "build", *options, cwd=example, env=tools)
    run("cmake", "--build", "build", cwd=example, env=tools)

    bare = {"HOME": str(tmp_path), "LD_DEBUG": "files", "LD_DEBUG_OUTPUT": str(tmp_path / "log")}
    flags = ("--headless", "--ticks", 30, "--size", "160x90", "--screenshot", "shot.png", "--json")
    (tmp_path / "link").symlink_to(engine / "bin" / "sprawl")
    played = run(
        "./link", "play", example / "game", "--world", small_city, *flags, cwd=tmp_path, env=bare
    )
    assert json.loads(played.stdout)["ticks"] == 30
    assert (tmp_path / "shot.png").stat().st_size > 5000
    logs = "".join(log.read_text() for log in tmp_path.glob("log.*"))
    loaded = {Path(name).resolve() for name in re.findall(r"calling init: (/.*)", logs)}
    assert {engine / "lib/libvulkan_lvp.so", example / "game/plugins/windmill.so"} <= loaded
    assert not [one for one in loaded if one.is_relative_to(TOOLCHAIN.resolve())]


def test_its_python_runs_tests_with_numpy_and_has_every_module_whole(engine, tmp_path):
    (tmp_path / "test_it.py").write_text(
        "import importlib, pathlib, sys, numpy, sprawl\n"
        "def test_it():\n"
        "    assert numpy.linalg.det(numpy.eye(3) * 2) > 7.9\n"
        "    assert sprawl.Simulation().ticks_run == 0\n"
        "    for module in pathlib.Path(sys.prefix).glob('lib/python3*/lib-dynload/*.so'):\n"
        "        importlib.import_module(module.name.split('.')[0])\n"
        f"    assert numpy.__file__.startswith({str(engine)!r})\n"
    )
    done = run(engine / "bin" / "sprawl", "python", "-m", "pytest", cwd=tmp_path, env={})
    assert "1 passed" in done.stdout


def test_it_imports_a_map(engine, tmp_path):
    (tmp_path / "lane.osm").write_text(
        '<osm version="0.6"><node id="1" lat="50" lon="8"/><node id="2" lat="50.002" lon="8"/>'
        '<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/></way></osm>'
    )
    sprawl = engine / "bin" / "sprawl"
    run(sprawl, "import", "map", "lane.osm", "-o", "lane", cwd=tmp_path, env={})
    found = run(sprawl, "probe", "lane", "--lonlat=8,50.001", "--json", cwd=tmp_path, env={})
    assert json.loads(found.stdout)["points"][0]["hit"] == "road"


@pytest.mark.skipif(not shutil.which("qemu-x86_64"), reason="needs qemu-x86_64, from qemu-user")
@pytest.mark.parametrize("processor", ["core2duo", "IvyBridge"])
def test_a_processor_without_avx2_gets_a_message(engine, processor):
    emulator = (shutil.which("qemu-x86_64"), "-cpu", processor)
    python = (sys.executable, "-S", "-B", "-c", "import _sprawl")
    for command in ([engine / "bin/sprawl"], [engine / "bin/sprawl-tools"], python):
        done = run(*emulator, *command, status=1, env={"PYTHONPATH": str(engine / "lib/python")})
        assert "needs a processor with AVX2" in done.stderr


def test_an_archive_has_one_top_folder_and_keeps_links_and_modes(engine, tmp_path):
    """Of `bin` alone, since the whole takes a while to compress."""
    code = "import install, sys; install.pack(*sys.argv[1:])"
    arguments = (engine / "bin", tmp_path / "bin.tar.gz", "top")
    run(*INSTALLER[:2], "-c", code, *arguments, cwd=ROOT / "scripts")
    with tarfile.open(tmp_path / "bin.tar.gz", "r:gz") as packed:
        entries = {entry.name: entry for entry in packed}
    assert set(entries) == {"top", "top/sprawl", "top/sprawl-python", "top/sprawl-tools"}
    assert (entries["top/sprawl"].mode, entries["top/sprawl"].uname) == (0o755, "")
    assert entries["top/sprawl-python"].linkname == "sprawl"


def test_nothing_of_a_users_is_replaced(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    (tmp_path / "old.tar.gz").write_text("mine")
    before = listing(tmp_path)
    assert "is no installation of Sprawl" in refusal("install", tmp_path, "--force")
    assert "is not a folder" in refusal("install", tmp_path / "notes.txt", "--force")
    assert "is not a folder" in refusal("dist", tmp_path / "notes.txt" / "new.tar.gz")
    assert "pass --force" in refusal("dist", tmp_path / "old.tar.gz")
    assert "must end in .tar.gz" in refusal("dist", tmp_path / "notes.txt", "--force", status=2)
    assert listing(tmp_path) == before

    (tmp_path / "share" / "sprawl").mkdir(parents=True)
    (tmp_path / "share" / "sprawl" / "installed_files.txt").write_text("old.tar.gz\n")
    assert "pass --force" in refusal("install", tmp_path)
    assert "would lose notes.txt" in refusal("install", tmp_path, "--force")
    (tmp_path / "share" / "sprawl" / "installed_files.txt").write_text("notes.txt\nold.tar.gz\t0\n")
    assert "would lose old.tar.gz" in refusal("install", tmp_path, "--force")


@pytest.mark.parametrize("arguments", [("install", "engine"), ("dist", "engine.tar.gz")])
def test_an_interrupted_run_leaves_nothing(tmp_path, arguments):
    with subprocess.Popen([*INSTALLER, *arguments, "--no-build"], cwd=tmp_path) as process:
        while not any(tmp_path.glob(".*/*/lib")) and process.poll() is None:
            time.sleep(0.02)
        process.terminate()
    assert process.returncode == 128 + signal.SIGTERM
    assert not list(tmp_path.iterdir())
