"""Reads the files that a game opens only when it needs them, which a short trial may never do."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import _sprawl
from _sprawl import Error

from sprawl._code import PACKAGES
from sprawl.ui import Interface

SOUNDS = (".wav", ".ogg", ".flac", ".mp3")
# Not by a parser, since a layout that is no XML any more is the one to find.
LAYOUT = re.compile(rb"[^<]*(?:<\?.*?\?>\s*|<!--.*?-->\s*)*+<screen[\s/>]", re.DOTALL)


def _files(folder: Path) -> Iterator[Path]:
    """In order, and without the hidden ones."""
    for place, folders, files in folder.walk(follow_symlinks=True):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (place / name for name in sorted(files) if not name.startswith("."))


def _check_layout(interface: Interface, file: Path) -> None:
    interface.load(file).remove()


def _checks(native: _sprawl.Game, game: Path, world: Path) -> Iterator[Callable[[], object]]:
    effects, interface = _sprawl.Effects(native), Interface(game)
    for folder in (world, game):
        for file in _files(folder / "sounds"):
            if file.suffix.lower() in SOUNDS:
                yield partial(_sprawl.check_sound, file)
        for file in sorted((folder / "effects").glob("[!.]*.xml")):
            yield partial(effects.check, file.stem)
    for file in _files(game):
        is_own = file.suffix == ".xml" and not file.is_relative_to(game / PACKAGES)
        if is_own and LAYOUT.match(file.read_bytes()):
            yield partial(_check_layout, interface, file.relative_to(game))


def faults_of(native: _sprawl.Game, game: Path, world: Path) -> list[str]:
    """What is wrong with the sounds, effects and layouts."""
    faults = []
    for check in _checks(native, game, world):
        try:
            check()
        except Error as error:
            faults.append(str(error))
    return list(dict.fromkeys(faults))
