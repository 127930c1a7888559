"""What the tests of commands share."""

import shutil
import subprocess

import pytest
from program import ROOT, Sprawl
from servers import MYSQLD, MySql


@pytest.fixture(scope="session")
def sprawl(tmp_path_factory):
    return Sprawl(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def small_city(sprawl, tmp_path_factory):
    """Shared by all tests, so copy it before changing it."""
    world = tmp_path_factory.mktemp("worlds") / "city"
    sprawl("generate", "-o", world, "--km", 1, "--seed", 1)
    return world


@pytest.fixture(scope="session")
def real_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip(f"there are no real maps in {folder}")
    return folder


@pytest.fixture(scope="module")
def mysql(tmp_path_factory):
    if not MYSQLD.exists():
        pytest.skip("MySQL is not installed: ./run test installs it")
    server = MySql(tmp_path_factory.mktemp("mysql"))
    server.start()
    yield server
    server.kill()


def virtual_display(size="640x480"):
    for program in ("Xvfb", "xdotool"):
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-noreset",
        "-screen",
        "0",
        f"{size}x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        yield {"DISPLAY": f":{server.stdout.readline().strip()}"}
        server.terminate()


@pytest.fixture
def display():
    yield from virtual_display()


@pytest.fixture
def large_display():
    yield from virtual_display("1100x700")


@pytest.fixture
def second_display():
    yield from virtual_display()
