"""Plays a replay."""

from __future__ import annotations

import os
import sys
from pathlib import Path

import _sprawl
from _sprawl import Error

from sprawl._folders import find_game
from sprawl._maths import Vec3
from sprawl._net.joining import printable
from sprawl._net.mirror import MirrorHost
from sprawl._net.roster import MirroredPlayer
from sprawl._players import Player
from sprawl._simulation import TICK_SECONDS, Simulation


class Spectator(Player):
    """The scene's one player, who is none of the game's."""

    __slots__ = ()

    @property
    def present(self) -> bool:
        return True


class ReplayHost(MirrorHost):
    def __init__(self, file: Path, game: Path | None, world: Path | None, threads: int) -> None:
        recorded = _sprawl.ReplayFile(file)
        name, world_name, game_way, world_way, content, _ = recorded.greeting()
        game = game or find_game(name, file.parent / os.fsdecode(game_way.replace(b"\0", b"")))
        if game is None:
            raise Error(f"{file}: it is of the game '{printable(name)}': name that game's folder")
        likely = file.parent / os.fsdecode(world_way.replace(b"\0", b""))
        world = world or (likely if (likely / "world.xml").is_file() else None)
        sim = Simulation.__new__(Simulation)
        super().__init__(sim, game.absolute(), world and world.absolute(), threads)
        sim._host = self
        _, own_name, folder = _sprawl.game_facts(self.native)
        if own_name != world_name:
            raise Error(
                f"{file}: it is of the world '{printable(world_name)}': name it with --world"
            )
        if _sprawl.content_digest(game, folder) != content:
            print(f"warning: the world or its prefabs have changed since {file}", file=sys.stderr)
        self.is_cut_short = recorded.is_cut_short()
        if self.is_cut_short:
            print(f"warning: {file} is cut short, and plays up to there", file=sys.stderr)
        self.followed, _, self.game_id, self.seed = recorded.welcome()
        self.replay = _sprawl.Replay(self.native, recorded)
        self.spectator = Spectator(self, 0)
        self.eye: Vec3 | None = None
        """Of a free camera, round which the world is then shown."""
        self.speed = 1.0
        self._ticks_due = 1

    @property
    def pace(self) -> float:
        return self.speed

    @property
    def length(self) -> float:
        first, last = self.replay.span()
        return (last - first) * TICK_SECONDS

    @property
    def position(self) -> float:
        """Seconds from its start."""
        return (self.replay.time() - self.replay.span()[0]) * TICK_SECONDS

    def seek(self, seconds: float) -> None:
        time = self.replay.span()[0] + round(seconds / TICK_SECONDS)
        for _ in range(2):  # The first tells where the player is, and so what to show.
            self.replay.seek(time)
            self._follow()
        self._ticks_due = 0
        self.tick()

    def follow_next(self) -> None:
        numbers = sorted(_sprawl.presences(self.native))
        self.followed = next((n for n in numbers if n > self.followed), min(numbers, default=0))

    @property
    def followed_name(self) -> str:
        found = _sprawl.presences(self.native).get(self.followed)
        return MirroredPlayer(self, self.followed, found[0]).name if found else ""

    def _follow(self) -> None:
        presences = _sprawl.presences(self.native)
        self.followed = self.followed if self.followed in presences else min(presences, default=0)
        body = presences.get(self.followed, (0, 0))[1] if self.eye is None else 0
        self.replay.follow(body, self.eye or self.native.focus(0))

    def prepare_tick(self) -> None:
        self.replay.advance(self._ticks_due)
        self._ticks_due = 1
        self._follow()
