"""Reads the files that a game opens only when it needs them, which a short trial may never do."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import _sprawl
from _sprawl import Error

from sprawl._code import PACKAGES
from sprawl.ui import Interface

SOUNDS = (".wav", ".ogg", ".flac", ".mp3")


def _check_xml(interface: Interface, game: Path, name: Path) -> None:
    try:
        root = ElementTree.parse(game / name).getroot()
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise Error(f"{game / name}: not well-formed XML: {error}") from None
    if root.tag == "screen":
        interface.load(name).remove()


def _checks(native: _sprawl.Game, game: Path, package: Path) -> Iterator[Callable[[], object]]:
    effects, interface = _sprawl.Effects(native), Interface(game)
    for part, source in (("world", _sprawl.game_facts(native)[2].absolute()), ("game", game)):
        files = (file for file in (package / part).rglob("*") if file.is_file())
        for name in sorted(file.relative_to(package / part) for file in files):
            top, ending = name.parts[0], name.suffix.lower()
            if top == "sounds" and ending in SOUNDS:
                yield partial(_sprawl.check_sound, source / name)
            elif name.parent == Path("effects") and name.suffix == ".xml":
                yield partial(effects.check, name.stem)
            elif part == "game" and ending == ".xml" and top != PACKAGES:
                yield partial(_check_xml, interface, game, name)


def faults_of(native: _sprawl.Game, game: Path, package: Path) -> list[str]:
    """Of the sounds, effects and layouts in `package`, in terms of their sources."""
    faults = []
    for check in _checks(native, game.absolute(), package):
        try:
            check()
        except Error as error:
            faults.append(str(error))
    return list(dict.fromkeys(faults))
