"""Builds the engine under sanitizers, runs the tests, and fails on any report; see
docs/contributing.md."""

import argparse
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PRESETS = ("address", "thread")
SUITES = ("tests/commands", "tests/python")
# The driver's own leaks can be told by its name only while it is loaded.
SEEKING_LEAKS = {
    "ASAN_OPTIONS": "detect_leaks=1",
    "VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING": "1",
}


def succeeds(*words: object, **environment: str) -> bool:
    done = subprocess.run(
        list(map(str, words)), cwd=ROOT, env=os.environ | environment, check=False
    )
    return done.returncode == 0


def pytest_passes(build: Path, arguments: list[str]) -> bool:
    # Only a program that was built with a sanitizer can load the modules.
    pytest = build / "bin" / "sprawl", "python", "-m", "pytest"
    paths = f"pythonpath={build.name}/lib/python {' '.join(SUITES)}"
    return succeeds(*pytest, "-o", paths, "-rfEs", *arguments, SPRAWL_TEST_BUILD=build.name)


def passes(preset: str, tests: list[str]) -> bool:
    build = ROOT / f"build-{preset}"
    if not (
        succeeds("cmake", "--preset", preset, "--log-level=WARNING")
        and succeeds("cmake", "--build", build, "--target", "programs", "tests")
    ):
        return False
    reports = build / "reports"
    shutil.rmtree(reports, ignore_errors=True)
    reports.mkdir()
    results = []
    in_python = [test for test in tests if test != "engine"]
    if not tests or "engine" in tests:
        ctest = "ctest", "--test-dir", build, "--output-on-failure", "--parallel", 2
        results.append(succeeds(*ctest, **SEEKING_LEAKS))
    if not tests or in_python:
        runs = [in_python] if in_python else [[suite] for suite in SUITES]
        with ThreadPoolExecutor() as side_by_side:
            results += side_by_side.map(partial(pytest_passes, build), runs)
    found = sorted(reports.iterdir())
    for report in found:
        print(f"{report}:\n{report.read_text(errors='replace')}", file=sys.stderr)
    print(f"{preset}: {len(found)} reports, and the tests {'passed' if all(results) else 'failed'}")
    return all(results) and not found


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run sanitize", description=__doc__)
    parser.add_argument("kind", nargs="?", choices=PRESETS, help="both, unless one is named")
    parser.add_argument(
        "tests", nargs=argparse.REMAINDER, help="'engine' for the C++ tests, and pytest's arguments"
    )
    options = parser.parse_args()
    results = [passes(one, options.tests) for one in PRESETS if options.kind in (None, one)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
