"""The command line, and the order of the work."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import _sprawl
from _sprawl import Error

from sprawl import _arguments as forms
from sprawl._folders import game_and_world, program
from sprawl._package import content, runtime, texts
from sprawl._play.flags import Flags as PlayFlags
from sprawl._play.sessions import alone

MARK = Path("game", ".cache", "sealed")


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


def _check_destination(folder: Path, force: bool) -> None:
    if not os.path.lexists(folder) or (folder.is_dir() and not any(folder.iterdir())):
        return
    if not (folder / MARK).is_file():
        raise Error(f"{folder}: exists and is no package, so not even --force replaces it")
    if not force:
        raise Error(f"{folder}: exists; pass --force to replace it")
    if added := sorted({entry.name for entry in folder.iterdir()} - texts.TOP_NAMES):
        raise Error(f"{folder}: replacing it would lose {added[0]}; move that away first")


def _run(*command: object, failure: str) -> None:
    if subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=False).returncode:
        raise Error(failure)


def _assemble(flags: Flags, folder: Path, output: Path) -> tuple[str, list[str]]:
    """Gives the game's name and the world's credits."""
    game, _ = game_and_world(flags.game, flags.world)
    if (game / ".cache" / "sealed").exists():
        raise Error(f"{game}: is packaged already")
    native = alone(PlayFlags(flags.game, flags.world)).player._host.native
    name, _, world = _sprawl.game_facts(native)
    for source in (game, world):
        if output.is_relative_to(source.resolve()):
            raise Error(f"{flags.output}: is inside {source}; choose a folder beside it")
    _run(program(), "bake", world, failure=f"{world}: could not be baked")
    content.copy_world(world, folder / "world")
    content.copy_game(native, game, folder / "game")
    with runtime.installation() as engine:
        runtime.copy_runtime(engine, folder / "engine")
        runtime.copy_licences(engine, folder / "licences")
    credits = _sprawl.world_credits(native)
    texts.write_texts(folder, name, credits)
    trial = folder / "play", "--headless", "--ticks=1"
    _run(*trial, failure="the game runs from its source, but not from the package")
    return name, credits


def _package(flags: Flags, output: Path) -> tuple[str, list[str]]:
    _check_destination(output, flags.force)
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{output.name}-", dir=output.parent) as staging:
        (folder := Path(staging, "new")).mkdir()
        facts = _assemble(flags, folder, output)
        _check_destination(output, flags.force)
        if output.exists():
            output.rename(Path(staging, "old"))
        folder.rename(output)
    return facts


def main(command: str, words: list[str]) -> int:
    flags = read_flags(words)
    assert flags.output is not None
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    report = os.dup(1)
    os.dup2(2, 1)  # What the game's modules print must stay out of the report.
    try:
        name, credits = _package(flags, flags.output.resolve())
    except (Error, OSError, shutil.Error) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    size = sum(file.lstat().st_size for file in flags.output.rglob("*") if not file.is_dir())
    facts = {"package": str(flags.output), "game": name, "bytes": size, "credits": credits}
    words_for_it = f"{name} is packaged in {size / 1e6:.0f} MB. Run {flags.output / 'play'}."
    os.write(report, os.fsencode(f"{json.dumps(facts) if flags.json else words_for_it}\n"))
    return 0
