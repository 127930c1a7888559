"""What a server and a gateway have in common: the socket, logins, and sending clients away."""

from __future__ import annotations

import json
import re
import zlib
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path
from typing import Any, Protocol

import _sprawl

from sprawl import _lasting
from sprawl._folders import user_folder
from sprawl._online import NEW_ACCOUNT
from sprawl._serve.attempts import Attempts
from sprawl._serve.gate import Gate, Visitor
from sprawl._serve.log import Log
from sprawl._serve.names import LONGEST, key_of
from sprawl._serve.options import Options

SPARE_CONNECTIONS = 200  # For those who are logging in, or being told that it is full.
PARTING_SECONDS = 0.6


def data_folder() -> Path:
    return user_folder("XDG_DATA_HOME", ".local/share")


def identity_of(options: Options) -> _sprawl.Identity:
    if options.certificate:
        return _sprawl.Identity.read(options.certificate, options.key or options.certificate)
    return _sprawl.Identity.read_or_make(data_folder() / "server.pem")


def usual_database(options: Options, game: _sprawl.Game, folder: str = "servers") -> str:
    title = " ".join(_sprawl.game_facts(game)[:2]).lower()
    named = [one.resolve() for one in (options.folder, options.world) if one]
    if named and not _sprawl.is_sealed(named[0]):  # A package may be moved or updated.
        title += f" {zlib.crc32(b''.join(map(bytes, named))):08x}"  # Names are not unique.
    return str(data_folder() / folder / f"{'-'.join(re.findall(r'\w+', title))}.db")


class Connected(Protocol):
    _peer: int

    @property
    def name(self) -> str: ...
    @property
    def has_account(self) -> bool: ...
    @property
    def ping(self) -> float: ...


class Door[P: Connected]:
    native: _sprawl.Sharing
    gate: Gate

    def __init__(self, options: Options, log: Log) -> None:
        self.options, self.log = options, log
        self.players: dict[str, P] = {}
        """Those with a client, by the keys of their names."""
        self.visitors: dict[int, Visitor] = {}
        """By peer, from the login on."""
        self.refusals = 0
        self._chatter = Attempts(burst=5, seconds_each=1)
        self._now = 0.0

    def listen(
        self, native: _sprawl.Sharing, identity: _sprawl.Identity, game_id: int, seed: int
    ) -> None:
        self.native, options = native, self.options
        room = options.max_players + SPARE_CONNECTIONS
        door = options.bind, options.port, room, options.guests, options.kilobits
        native.listen(identity, *door, game_id, seed)

    def greet(self, visitor: Visitor) -> None:
        self.visitors[visitor.peer] = visitor
        if visitor.kind == NEW_ACCOUNT and visitor.key in self.players:
            self.refuse(visitor, "that name is taken")
        else:
            self.gate.knock(visitor, self._now)

    def refuse(self, visitor: Visitor, reason: str) -> None:
        self.refusals += 1
        self.visitors.pop(visitor.peer, None)
        name = visitor.name[:LONGEST]
        self.log("refused", "warning", player=name, address=visitor.address, reason=reason)
        self.native.drop(visitor.peer, reason)

    def free_names(self, wanted: str) -> Iterator[str]:
        """For a guest."""
        for name in chain([wanted], (f"{wanted[: LONGEST - 6]} {number}" for number in count(2))):
            if key_of(name) not in self.players and key_of(name) not in self.gate.accounts:
                yield name

    def read_stored(self, visitor: Visitor, text: str | None) -> dict[str, Any] | None:
        """An account's player. If that cannot be read, the visitor is refused."""
        try:
            stored: dict[str, Any] = json.loads(text or "{}")
            if stored.get("version", 0) <= _lasting.VERSION:
                return stored
        except (ValueError, TypeError, AttributeError):
            pass
        self.refuse(visitor, "what the server has stored of this player cannot be read")
        return None

    def may_chat(self, peer: int) -> bool:
        if not (allowed := self._chatter.take(peer, self._now)):
            self.native.chat([peer], "", "You are writing too fast.")
        return allowed

    def save(self) -> str:
        """Commits soon, and gives the console's answer."""
        raise NotImplementedError

    def dismiss(self, player: P, reason: str) -> None:
        """The player leaves the game before the next tick."""
        self.native.drop(player._peer, reason)
