"""Runs clang-format, clang-tidy, ruff and mypy over the checkout, or over the paths given.

clang-tidy is slow, so a file that passed is not checked again until it, a header that it uses, its
flags, the checks or clang-tidy change. It takes the files in the build's batches.
"""

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import type_names

ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "sprawl" / "lint"
PREFIX = ROOT / ".pixi" / "envs" / "default"
INCLUDE = re.compile(rb'^\s*#\s*include\s+"([^"]+)"', re.MULTILINE)


@dataclass(frozen=True)
class Unit:
    """A source file or a batch of them, and the flags that the build compiles it with."""

    source: Path
    flags: tuple[str, ...]

    def project_files(self) -> list[Path]:
        """The source and every header of the project that it reaches."""
        folders = [Path(flag[2:]) for flag in self.flags if flag.startswith("-I")]
        found = [self.source]
        for file in found:
            for name in INCLUDE.findall(contents(file)):
                places = (folder / name.decode() for folder in (file.parent, *folders))
                header = next((place.resolve() for place in places if place.is_file()), None)
                if header and header not in found:
                    found.append(header)
        return found

    def key(self) -> str:
        digest = hashlib.sha256(" ".join(self.flags).replace(str(ROOT), "").encode())
        digest.update(tidy_version())
        for file in (ROOT / ".clang-tidy", *self.project_files()):
            digest.update(hashlib.sha256(contents(file)).digest())
        return digest.hexdigest()


@cache
def contents(file: Path) -> bytes:
    return file.read_bytes() if file.exists() else b""  # The build writes some sources later.


@cache
def tidy_version() -> bytes:
    return subprocess.check_output(["clang-tidy", "--version"]).splitlines()[1]


@cache
def toolchain_flags() -> list[str]:
    """Shows Clang the headers that GCC finds without being told. GCC gives the warnings."""

    def ask_gcc(flag: str) -> Path:
        return Path(subprocess.check_output([PREFIX / "bin" / "g++", flag], text=True).strip())

    return [
        f"--gcc-install-dir={ask_gcc('-print-libgcc-file-name').parent}",
        f"--sysroot={ask_gcc('-print-sysroot')}",
        f"-isystem{PREFIX / 'include'}",
        "-w",
    ]


def succeeds(*command: str | Path) -> bool:
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(done.stdout + done.stderr, end="", flush=True)
    return done.returncode == 0


def checkout_files(paths: list[str]) -> list[Path]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *paths]
    names = subprocess.check_output(command, cwd=ROOT, text=True).split("\0")
    return [ROOT / name for name in names if (ROOT / name).is_file()]


def compiled_units() -> dict[Path, Unit]:
    """The unit that each source file is compiled in."""
    units: dict[Path, Unit] = {}
    for entry in json.loads((ROOT / "build" / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        unit = Unit(Path(entry["file"]), tuple(words[1 : words.index("-o")]))
        units |= {file: unit for file in unit.project_files() if file.suffix == ".cpp"}
    return units


def is_tidy(unit: Unit) -> bool:
    command: list[str | Path] = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
    if not succeeds(*command, unit.source, "--", *unit.flags, *toolchain_flags()):
        return False
    (PASSED / unit.key()).touch()
    return True


def check_tidiness(sources: list[Path]) -> bool:
    units = compiled_units()
    unbuilt = [source for source in sources if source not in units]
    for source in unbuilt:
        print(f"{source.relative_to(ROOT)}: no target compiles it")
    PASSED.mkdir(parents=True, exist_ok=True)
    asked = dict.fromkeys(units[source] for source in sources if source in units)
    waiting = [unit for unit in asked if not (PASSED / unit.key()).exists()]
    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        return all(list(pool.map(is_tidy, waiting))) and not unbuilt


def check_types(files: list[Path]) -> bool:
    """Each game by itself, since all have a module called `main`."""
    groups: dict[Path, list[Path]] = {}
    for file in files:
        game = next((folder for folder in file.parents if (folder / "game.xml").exists()), ROOT)
        groups.setdefault(game, []).append(file)
    results = [succeeds("mypy", *group) for group in groups.values()]
    return all(results)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", help="files or folders; everything by default")
    parser.add_argument("--fix", action="store_true", help="reformat instead of complaining")
    options = parser.parse_args()

    files = checkout_files(options.paths)
    cpp = [file for file in files if file.suffix in {".cpp", ".hpp"}]
    python = [file for file in files if file.suffix in {".py", ".pyi"}]
    typed = [file for file in python if not file.is_relative_to(ROOT / "tests")]
    results = {}
    if python:
        mode = [] if options.fix else ["--diff"]
        results["ruff format"] = succeeds("ruff", "format", *mode, *python)
        results["ruff check"] = succeeds("ruff", "check", *python)
    if typed:
        results["mypy"] = check_types(typed)
    if cpp:
        mode = ["-i"] if options.fix else ["--dry-run", "--Werror"]
        results["clang-format"] = succeeds("clang-format", *mode, *cpp)
        results["type names"] = type_names.are_distinct(cpp)
        results["clang-tidy"] = check_tidiness([file for file in cpp if file.suffix == ".cpp"])
    for tool, passed in results.items():
        print(f"{tool}: {'clean' if passed else 'FAILED'}")
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
