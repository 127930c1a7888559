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
from program import ROOT, SANITIZED

pytestmark = pytest.mark.skipif(SANITIZED, reason="only the ordinary build is ever installed")
TOOLCHAIN = ROOT / ".pixi" / "envs" / "default"
INSTALLER = [TOOLCHAIN / "bin" / "python", "-B", ROOT / "scripts" / "install.py"]
LANE = (
    '<osm version="0.6"><node id="1" lat="50" lon="8"/><node id="2" lat="50.002" lon="8"/>'
    '<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/></way></osm>'
)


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


def built(engine, name, scratch):
    example = shutil.copytree(engine / "share/doc/sprawl/examples" / name, scratch / name)
    tools = {"PATH": f"{TOOLCHAIN / 'bin'}:/usr/bin:/bin"}
    options = ("-GNinja", f"-DCMAKE_PREFIX_PATH={engine}", "-DCMAKE_BUILD_TYPE=None")
    run("cmake", "-B", "build", *options, cwd=example, env=tools)
    run("cmake", "--build", "build", cwd=example, env=tools)
    return example


@pytest.fixture(scope="module")
def example(engine, tmp_path_factory):
    return built(engine, "plugin", tmp_path_factory.mktemp("example"))


def test_a_program_builds_against_it_and_runs(engine, tmp_path):
    printed = run(built(engine, "program", tmp_path) / "build" / "orbit", env={}).stdout
    assert printed == "After 2 s, the moon is at 0.0, 0.0, -10.0.\n"


def test_it_plays_a_game_with_a_plug_in_built_against_it(engine, example, small_city, tmp_path):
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


@pytest.fixture(scope="module")
def shipped(engine, example, tmp_path_factory):
    """A game with a model, a map, a plug-in and a Python package, whose source is then gone."""
    scratch = tmp_path_factory.mktemp("shipping")
    game, sprawl = shutil.copytree(example / "game", scratch / "game"), engine / "bin" / "sprawl"
    (scratch / "lane.osm").write_text(LANE)
    real = ROOT.parent / "shared" / "data" / "osm" / "helsinki.osm.pbf"
    run(sprawl, "import", "map", real if real.exists() else "lane.osm", "-o", "map", cwd=scratch)
    (game / "packages" / "greeter").mkdir(parents=True)
    (game / "packages" / "greeter" / "__init__.py").write_text("WORDS = 'Hello from afar'")
    with (game / "main.py").open("a") as main:
        main.write("\nimport greeter\nprint(greeter.WORDS)\n")
    (game / ".env").write_text("A_SECRET")
    (game / "players.db").write_text("A_SECRET")
    (game / "packages" / "greeter" / ".git").write_text("A_SECRET")
    (game / "screens").mkdir()
    (game / "screens" / "world.xml").write_text('<screen version="1"/>')
    broken = {"screens/late.xml": "<!-- Cut off. -->\n<screen version", "sounds/late.wav": "RIFF"}
    broken |= {"ui/late.xml": '<screen version="1"><nope/></screen>', "tests/late.xml": "<screen"}
    for name, text in (
        broken | {"effects/late.xml": '<effect version="1"><lair/></effect>'}
    ).items():
        (game / name).parent.mkdir(exist_ok=True)
        (game / name).write_text(text)
    home = {"HOME": str(scratch)}
    words = ("package", "game", "--world", "map", "-o", "out", "--json")
    report = json.loads(run(sprawl, *words, cwd=scratch, env=home).stdout)
    assert (report["game"], len(report["credits"])) == ("Windmill", 1)
    assert {Path(name).name for name in report["left_out"]} == {
        ".env",
        ".git",
        "players.db",
        "tests",
    }
    warned = [re.search(r"\w+/late\.\w+", warning)[0] for warning in report["warnings"]]
    assert warned == ["effects/late.xml", "screens/late.xml", "sounds/late.wav", "ui/late.xml"]
    assert (scratch / "out/game/screens/world.xml").exists()
    (added := scratch / "out/game/my.save").touch()
    assert "lose game/my.save" in run(sprawl, *words, "--force", cwd=scratch, status=1).stderr
    added.unlink()
    assert "pass --force" in run(sprawl, *words, cwd=scratch, env=home, status=1).stderr
    inside = ("package", "game", "--world", "map", "-o", "game/out")
    assert "is inside" in run(sprawl, *inside, cwd=scratch, env=home, status=1).stderr
    for name in ("game", "map"):
        shutil.rmtree(scratch / name)
    folder = scratch / "moved to Kraków"
    shutil.copytree(scratch / "out", folder, symlinks=True, copy_function=os.link)
    shutil.rmtree(scratch / "out")
    yield folder
    shutil.rmtree(folder)


def test_a_package_has_credits_and_licences_and_no_tools_or_source(shipped):
    assert "OpenStreetMap contributors" in (shipped / "README.txt").read_text()
    table = (shipped / "licences" / "README.md").read_text()
    assert "| jolt-physics |" in table
    assert "gdal" not in table
    names = {file.name for file in shipped.rglob("*")}
    assert not names & {"sprawl-tools", "_editor", "pytest", "map", ".env", "players.db"}
    assert not [name for name in names if re.search("gdal|assimp|geos|imgui|_editor", name)]
    assert not [name for name in names if name.endswith((".h", ".hpp", ".pyi"))]


@pytest.mark.parametrize("command", ["play", "serve", "join", "replay"])
def test_a_packages_help_offers_no_other_game_or_world(shipped, command):
    words = run(shipped / command, "--help").stdout
    assert words.startswith(f"usage: ./{command} ")
    assert "WORLD" not in words
    assert str(shipped) not in run(shipped / command, "--json", "a:1", "b", status=2).stderr


def test_a_package_is_played_by_two_clients_and_never_written_to(shipped, tmp_path):
    before = listing(shipped)
    bare = {"HOME": str(tmp_path), "PATH": "/usr/bin:/bin"}
    logged = bare | {"LD_DEBUG": "files", "LD_DEBUG_OUTPUT": str(tmp_path / "log")}
    flags = ("--clients", 2, "--headless", "--ticks", 120, "--size", "160x90", "--json")
    done = run(shipped / "play", *flags, "--screenshot", "shot.png", cwd=tmp_path, env=logged)
    assert "Hello from afar" in done.stderr
    assert all((tmp_path / name).stat().st_size > 5000 for name in ("shot.png", "shot-2.png"))
    logs = "".join(log.read_text() for log in tmp_path.glob("log.*"))
    loaded = {Path(name).resolve() for name in re.findall(r"calling init: (/.*)", logs)}
    assert shipped / "game/plugins/windmill.so" in loaded
    assert {one.parts[1] for one in loaded if not one.is_relative_to(shipped)} <= {"usr", "lib"}

    serve = [shipped / "serve", "--guests", "--port=0", "--stop-with-input", "--log=json"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(serve, env=bare, cwd=tmp_path, **pipes) as server:
        port = next(json.loads(line)["port"] for line in server.stderr if "listening" in line)
        flags = (f"127.0.0.1:{port}", "--headless", "--ticks", 30, "--json")
        joined = run(shipped / "join", *flags, cwd=tmp_path, env=bare)
        server.communicate()
    assert json.loads(joined.stdout)["players"] == 1
    assert next(tmp_path.rglob("*.db")).stem in ("windmill-helsinki", "windmill-lane")
    assert listing(shipped) == before


@pytest.mark.parametrize(
    "name", ["world/.cache/art.pack", "world/.cache/manifest.pack", "game/.cache/layer.pack"]
)
def test_a_damaged_package_says_so(shipped, tmp_path, name):
    copy = shutil.copytree(shipped, tmp_path / "copy", symlinks=True, copy_function=os.link)
    (copy / name).unlink()
    if "art" in name:
        (copy / name).write_bytes(b"junk")
    home = {"HOME": str(tmp_path), "PATH": "/usr/bin:/bin"}
    done = run(copy / "play", "--headless", "--ticks=1", env=home, status=1)
    assert "install it again" in done.stderr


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
    (tmp_path / "lane.osm").write_text(LANE)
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
    programs = "sprawl", "sprawl-python", "sprawl-tools", "valkey-server"
    assert set(entries) == {"top", *(f"top/{name}" for name in programs)}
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
