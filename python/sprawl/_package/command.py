"""The command line, and the order of the work."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import _sprawl
from _sprawl import Error

from sprawl import _arguments as forms
from sprawl._folders import game_and_world, program
from sprawl._package import content, runtime, texts
from sprawl._package.faults import faults_of
from sprawl._play.flags import Flags as PlayFlags
from sprawl._play.sessions import alone

LIST = Path("engine", "files.txt")
TRIAL = ("--headless", "--ticks=60")


@dataclass
class Flags:
    game: Path = Path()
    output: Path | None = None
    world: Path | None = None
    force: bool = False
    json: bool = False


def read_flags(words: list[str]) -> Flags:
    parser = forms.Parser("package", "GAME -o FOLDER", "Make a folder that plays it on any machine")
    parser.value("game", "GAME", Path, "A game, or a world to play with the city game")
    parser.add_argument("-o", "--output", metavar="FOLDER", type=forms.path, help="A new folder")
    parser.value("--world", "WORLD", forms.path, "Take this world instead of the game's own")
    parser.switch("--force", "Replace an earlier package")
    parser.switch("--json", "Print the report as JSON")
    flags = parser.read(words, Flags())
    if flags.output is None:
        parser.error("-o FOLDER is required")
    return flags


def _files_of(folder: Path) -> list[str]:
    files = (file for file in folder.rglob("*") if not file.is_dir())
    return [ascii(str(file.relative_to(folder)))[1:-1] for file in files]


def _check_destination(folder: Path, force: bool) -> None:
    if Path.cwd().is_relative_to(folder):
        raise Error(f"{folder}: holds the current folder, which cannot be replaced; name a new one")
    if not os.path.lexists(folder) or (folder.is_dir() and not any(folder.iterdir())):
        return
    if not (folder / LIST).is_file():
        raise Error(f"{folder}: exists and is no package, so not even --force replaces it")
    if not force:
        raise Error(f"{folder}: exists; pass --force to replace it")
    if added := sorted(set(_files_of(folder)) - set((folder / LIST).read_text().splitlines())):
        raise Error(f"{folder}: replacing it would lose {added[0]}; move that away first")


def _run(*command: object, failure: str) -> None:
    if subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=False).returncode:
        raise Error(failure)


def _assemble(game: Path, native: _sprawl.Game, folder: Path) -> dict[str, Any]:
    name, _, world = _sprawl.game_facts(native)
    _run(program(), "bake", world, failure=f"{world}: could not be baked")
    left_out = content.copy_world(world, folder / "world")
    left_out += content.copy_game(native, game, folder / "game")
    with runtime.installation() as engine:
        runtime.copy_runtime(engine, folder / "engine")
        runtime.copy_licences(engine, folder / "licences")
    credits = _sprawl.world_credits(native)
    texts.write_texts(folder, name, credits)
    _run(folder / "play", *TRIAL, failure="the game runs from its source, but not from the package")
    (folder / LIST).touch()
    (folder / LIST).write_text("\n".join(_files_of(folder)) + "\n")
    size = sum(file.lstat().st_size for file in folder.rglob("*") if not file.is_dir())
    facts = {"game": name, "bytes": size, "credits": credits, "left_out": list(map(str, left_out))}
    return facts | {"warnings": faults_of(native, game, folder)}


def _package(flags: Flags, output: Path) -> dict[str, Any]:
    _check_destination(output, flags.force)
    game, _ = game_and_world(flags.game, flags.world)
    if _sprawl.is_sealed(game):
        raise Error(f"{game}: is packaged already")
    world = ["--world", flags.world.absolute()] if flags.world else []
    source = program(), "play", flags.game.absolute(), *world
    _run(*source, *TRIAL, failure=f"{flags.game}: does not play, so it is not packaged")
    native = alone(PlayFlags(flags.game, flags.world)).player._host.native
    for one in (game, _sprawl.game_facts(native)[2]):
        if output.is_relative_to(one.resolve()):
            raise Error(f"{flags.output}: is inside {one}; choose a folder beside it")
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{output.name}-", dir=output.parent) as staging:
        (folder := Path(staging, "new")).mkdir()
        facts = _assemble(game, native, folder)
        _check_destination(output, flags.force)
        if output.exists():
            output.rename(Path(staging, "old"))
        folder.rename(output)
    return facts


def main(command: str, words: list[str]) -> int:
    flags = read_flags(words)
    assert flags.output is not None
    for ending in (signal.SIGTERM, signal.SIGHUP):  # Unwind, so that nothing is left half made.
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    report = os.dup(1)
    os.dup2(2, 1)  # What the game's modules print must stay out of the report.
    try:
        facts: dict[str, Any] = {"package": str(flags.output)} | _package(
            flags, flags.output.resolve()
        )
    except (Error, OSError) as error:
        cause = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) else error
        print(f"error: {cause}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    for warning in facts["warnings"]:
        print(f"warning: {warning}", file=sys.stderr)
    lines = [f"Left out {name}" for name in facts["left_out"]]
    size, start = f"{facts['bytes'] / 1e6:.0f} MB", flags.output / "play"
    lines.append(f"{facts['game']} is packaged in {size}. Run {start}.")
    os.write(report, os.fsencode((json.dumps(facts) if flags.json else "\n".join(lines)) + "\n"))
    return 0
