"""Writes a replay of a running game."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

import _sprawl

if TYPE_CHECKING:
    from sprawl._host import Host


def record(host: Host, file: Path, player: int = 0) -> None:
    """`player` is the number of whom a viewer follows at first."""
    game, (_, _, world) = host.code.folder, _sprawl.game_facts(host.native)
    ways = [
        os.path.relpath(os.path.realpath(folder), os.path.realpath(file.absolute().parent))
        for folder in (game or ".", world)
    ]
    # A name that is not text is lost, and the viewer must then be told the folder.
    ways = [way.encode(errors="replace").decode() for way in ways]
    host.share().record(file, ways[0], ways[1], player, host.game_id, host.seed)
