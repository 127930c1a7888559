"""Runs the built `sprawl` as a user would: from another folder, with next to no environment."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("SPRAWL_TEST_BUILD", "build")
PROGRAM = BUILD / "bin" / "sprawl"
SANITIZED = BUILD.name in ("build-address", "build-thread")
PATIENCE = 600 if SANITIZED else 60  # Seconds; only a hang takes this long.


def generate(folder, *flags):
    subprocess.run([PROGRAM, "generate", "-o", folder, *flags], check=True, capture_output=True)
    return folder


class Sprawl:
    program = PROGRAM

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
            timeout=5 * PATIENCE,
            check=False,
        )
        assert status in (done.returncode, None), done.stderr
        return done

    def __call__(self, *arguments):
        """What the command prints with `--json`."""
        return json.loads(self.run(*arguments, "--json").stdout)
