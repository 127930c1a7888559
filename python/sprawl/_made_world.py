"""Worlds that a game makes by code: `<game world="hills.py">`."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from _sprawl import Error

from sprawl._folders import user_folder

KEPT = 4
"""Earlier versions of one script's world. Runs that are under way may be using them."""


def made_world(game: Path) -> Path | None:
    """The folder of the world that the game's script makes, if it names one. It is made once."""
    script = _script_of(game)
    if script is None:
        return None
    import hashlib

    digest = hashlib.sha256(script.read_bytes()).hexdigest()[:16]
    folder = user_folder("XDG_CACHE_HOME", ".cache") / "worlds" / script.stem / digest
    if not (folder / "world.xml").is_file():
        _make(script, folder)
    return folder


def _script_of(game: Path) -> Path | None:
    """The engine reads the file next, and reports what is wrong with it."""
    try:
        text = (game / "game.xml").read_bytes()
    except OSError:
        return None
    if b".py" not in text.replace(b"\0", b""):  # Most games start sooner without the parser.
        return None
    from xml.etree import ElementTree

    try:
        script = game / ElementTree.fromstring(text).get("world", "")
    except ElementTree.ParseError:
        return None
    if script.suffix != ".py" or script.is_dir():
        return None
    if not script.is_file():
        raise Error(f"{script}: the script that game.xml names as its world is missing")
    return script


def _make(script: Path, folder: Path) -> None:
    import runpy
    import shutil
    import tempfile

    make = runpy.run_path(str(script)).get("make_world")
    if not callable(make):
        raise Error(f"{script}: a world's script needs a function make_world(folder)")
    print(f"Making the world of {script.name}. This happens once.", file=sys.stderr)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        older = sorted(folder.parent.glob("[!.]*"), key=os.path.getmtime)[:-KEPT]
        staging = tempfile.TemporaryDirectory(prefix=".", dir=folder.parent)
    except OSError as error:
        raise Error(f"{folder.parent}: cannot write: {error.strerror}") from None
    with staging as temporary:
        (staged := Path(temporary) / "world").mkdir()
        make(staged)
        if not (staged / "world.xml").is_file():
            raise Error(f"{script}: make_world has written no world.xml")
        if not (folder / "world.xml").is_file():  # Another run may have been quicker.
            shutil.rmtree(folder, ignore_errors=True)
            staged.rename(folder)
    for old in older:
        shutil.rmtree(old, ignore_errors=True)
