"""Hosts whose simulations only show a game that runs, or ran, elsewhere. They run no rules."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import _sprawl

from sprawl._calls import Calls
from sprawl._host import Host
from sprawl._net.roster import Roster
from sprawl._online import ChatLine
from sprawl._players import Player

if TYPE_CHECKING:
    from sprawl._simulation import Simulation


class MirrorHost(Host):
    players: Roster

    def __init__(self, sim: Simulation, game: Path, world: Path | None, threads: int) -> None:
        super().__init__(sim, game, world, 1, threads, side="client")
        self.native.read_only = True
        self.players = Roster(self)

    def prepare_tick(self) -> None:
        raise NotImplementedError

    def tick(self) -> None:
        if self.busy:
            raise _sprawl.Error("a client cannot tick the simulation")
        self.prepare_tick()
        self.native.tick_mirror()
        self.now = self.native.ticks
        self.players.grow_stale()
        self.cast.forget_the_gone()
        self.finish_tick()

    def take_edits(self) -> str | None:
        return None


class RemoteCalls(Calls):
    host: RemoteHost

    def _send_to_server(self, player: Player, name: str, data: Any) -> None:
        self.host.link.call(name, json.dumps(data, separators=(",", ":")))

    def _send_chat(self, player: Player, words: str) -> None:
        self.host.link.say(words)


class RemoteHost(MirrorHost):
    is_online = True
    link: _sprawl.Link
    remote: _sprawl.RemoteGame

    def attach(self, link: _sprawl.Link, clock: Callable[[], float]) -> None:
        welcome = link.welcome()
        assert welcome is not None
        number, record, self.game_id, self.seed = welcome
        self.link, self.clock, self.calls = link, clock, RemoteCalls(self)
        self.remote = _sprawl.RemoteGame.open(self.native, link)
        self.players.adopt(number, record)

    @property
    def is_ready(self) -> bool:
        return self.remote.is_ready()

    @property
    def ending(self) -> str | None:
        return self.link.ending()

    @property
    def pace(self) -> float:
        return self.link.pace()

    def ping_of(self, player: Player) -> float:
        return self.link.round_trip() if player is self.players.own else 0.0

    def leave(self) -> None:
        self.link.flush(self.clock())
        self.link.close("")

    def prepare_tick(self) -> None:
        self.remote.prepare_tick(self.clock())
        for kind, first, second, _ in self.remote.take_messages():
            if kind == "chat":
                self.players.own._chat.append(ChatLine(first, second))
            elif kind == "call":
                try:
                    self.calls.queue([self.players.own], first, json.loads(second))
                except (ValueError, RecursionError):
                    self.link.close("the server has sent a damaged call")
