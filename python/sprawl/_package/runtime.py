"""Copies the part of an installed engine that a game needs. The installer has listed it."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import cache_from_source
from pathlib import Path

from _sprawl import Error

from sprawl._folders import program

LIST = Path("share", "sprawl", "runtime.json")
DOCUMENTS = Path("share", "doc", "sprawl")


@contextmanager
def installation() -> Iterator[Path]:
    """This engine's. One that runs from its checkout is installed for the while."""
    if ((engine := program().parents[1]) / LIST).is_file():
        yield engine
        return
    checkout = Path(__file__).resolve().parents[3]
    python, installer = checkout / ".pixi/envs/default/bin/python", checkout / "scripts/install.py"
    if not installer.is_file():
        raise Error(f"{engine / LIST}: is missing; install the engine again")
    with tempfile.TemporaryDirectory() as scratch:
        command = [python, "-B", "-E", "-s", installer, "install", scratch, "--no-build"]
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
        if done.returncode != 0:
            print(done.stderr, file=sys.stderr)
            raise Error("the engine could not be copied from its checkout")
        yield Path(scratch)


def _listed(engine: Path, what: str) -> list[str]:
    return list(json.loads((engine / LIST).read_text())[what])


def copy_runtime(engine: Path, copy: Path) -> None:
    names = _listed(engine, "files")
    names += [cache_from_source(name) for name in names if name.endswith(".py")]
    for name in names:
        source, target = engine / name, copy / name
        if os.path.lexists(target) or (name.endswith(".pyc") and not source.exists()):
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.is_symlink():
            target.symlink_to(source.readlink())
            names.append(str(Path(name).parent / source.readlink()))
        else:
            shutil.copyfile(source, target)
            target.chmod(0o755 if source.stat().st_mode & 0o100 else 0o644)


def copy_licences(engine: Path, copy: Path) -> None:
    source, packages = engine / DOCUMENTS / "licences", _listed(engine, "packages")
    for name in packages:
        for file in (source / name).rglob("*"):
            if file.is_file():
                (target := copy / file.relative_to(source)).parent.mkdir(
                    parents=True, exist_ok=True
                )
                shutil.copyfile(file, target)
    shutil.copyfile(engine / DOCUMENTS / "LICENSE", copy / "Sprawl.txt")
    starts = tuple(f"| {name} |" for name in ("Package", *packages))
    lines = (source / "README.md").read_text().splitlines(keepends=True)
    table = (line for line in lines if not line.startswith("| ") or line.startswith(starts))
    (copy / "README.md").write_text("".join(table))
