"""Runs the built `sprawl` as a user would: from another folder, with next to no environment."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Sprawl:
    program = ROOT / "build" / "bin" / "sprawl"

    def __init__(self, home):
        self.home = home
        self.environment = {"HOME": str(home), "PATH": "/usr/bin:/bin", "ALSOFT_DRIVERS": "null"}

    def run(self, *arguments, status=0, environment=None):
        """The finished process, which must have exited with `status`, unless that is None."""
        done = subprocess.run(
            [self.program, *map(str, arguments)],
            cwd=self.home,
            env=self.environment | (environment or {}),
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )
        assert status in (done.returncode, None), done.stderr
        return done

    def __call__(self, *arguments):
        """What the command prints with `--json`."""
        return json.loads(self.run(*arguments, "--json").stdout)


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


@pytest.fixture
def display():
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
        "640x480x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        yield {"DISPLAY": f":{server.stdout.readline().strip()}"}
        server.terminate()
