"""A game, its clients and its database, tick by tick."""

from __future__ import annotations

import time
from collections import deque
from contextlib import ExitStack
from pathlib import Path

import _sprawl
from _sprawl import Error

from sprawl._net.recording import record
from sprawl._online import GUEST
from sprawl._players import Player
from sprawl._serve.database import Database, source_of
from sprawl._serve.door import PARTING_SECONDS, Door, identity_of, usual_database
from sprawl._serve.gate import Gate, Visitor
from sprawl._serve.host import ServedHost
from sprawl._serve.keeper import Keeper
from sprawl._serve.log import Log
from sprawl._serve.migrations import migrate
from sprawl._serve.names import key_of
from sprawl._serve.options import Options
from sprawl._world_hour import apply_world_hour

JOINING_SECONDS = 0.005  # Of a tick. Each join makes a body, and may wait for the ground under it.
WIDEST_WORLD = 16_384  # Metres. Floats are too coarse for more.
SAVING_SECONDS = 20.0


def _set_aside(file: Path) -> None:
    """A server that starts again must not erase the replay of its crash."""
    if file.is_file():
        written = time.strftime("%Y%m%d-%H%M%S", time.gmtime(file.stat().st_mtime))
        try:
            file.rename(file.with_stem(f"{file.stem}-{written}"))
        except OSError as error:
            raise Error(f"{file}: cannot rename: {error.strerror}") from None


class Server(Door[Player]):
    def __init__(
        self, options: Options, log: Log, identity: _sprawl.Identity | None = None
    ) -> None:
        super().__init__(options, log)
        self._by_peer: dict[int, Player] = {}
        self._admitted: deque[Visitor] = deque()
        identity = identity or identity_of(options)
        self.host = host = ServedHost(self)
        if (span := _sprawl.world_span(host.native)) > WIDEST_WORLD:
            raise Error(
                f"the world is {span / 1000:.0f} km across, and one server holds 16 at most: "
                "use sprawl cluster"
            )
        self.database = self._open_database()
        self.keeper = Keeper(host, self.database, options.save_every) if self.database else None
        self.gate = Gate(options, self.database, self._admitted.append, self.refuse)
        self.is_resumed = bool(self.keeper and self.keeper.restore())
        if not self.is_resumed:
            host.begin()
        if options.vehicle:
            host.check_vehicle()
        host.settle()
        if not self.is_resumed:
            apply_world_hour(host)
        if options.population is not None:
            host.set_population(options.population)
        self.listen(host.share(), identity, host.game_id, host.seed)
        if options.record:
            _set_aside(options.record)
            record(host, options.record)
        if self.database:
            self.database.start()

    def _open_database(self) -> Database | None:
        if self.options.db == "none":
            return None
        name = self.options.db or usual_database(self.options, self.host.native)
        database = Database(source_of(name, self.options.db_password_file), self.log)
        migrate(database)
        return database

    def tick(self, now: float) -> None:
        """`now` is in seconds."""
        self._now = self.host.wall_time = now
        for peer, address, is_local, (kind, first, second, number) in self.native.receive(now):
            if kind == "login":
                self.greet(Visitor(peer, "" if is_local else address, first, number, second))
            elif kind == "gone":
                self._see_off(peer, first)
            elif player := self._by_peer.get(peer):
                self._hear(player, kind, first, second)
        if self.database:
            self.database.finish_some()
        self.gate.keep_up()
        deadline = time.monotonic() + JOINING_SECONDS
        while self._admitted and time.monotonic() < deadline:
            self._admit(self._admitted.popleft())
        self.host.tick()
        if self.keeper:
            self.keeper.keep_up(now)

    @property
    def is_waiting(self) -> bool:
        """For the database, or for the check of a password."""
        return self.gate.is_busy or bool(self.database and self.database.waiting)

    def _hear(self, player: Player, kind: str, first: str, second: str) -> None:
        if kind != "chat":
            self.host.calls.take_call(player, first, second)
        elif self.may_chat(player._peer):
            self.host.calls.say(player, second[:300])

    # Comings and goings.

    def _admit(self, visitor: Visitor) -> None:
        if visitor.peer not in self.visitors:
            return
        if visitor.kind == GUEST:
            visitor.name = next(self.free_names(visitor.name))
        elif earlier := self.players.get(visitor.key):
            self.dismiss(earlier, "someone has logged in under this name from elsewhere")
            self._see_off(earlier._peer, "logged in again")
        keeper = self.keeper if visitor.kind != GUEST else None
        stored = self.read_stored(
            visitor, keeper.state_of(visitor.key, visitor.stored) if keeper else None
        )
        if stored is None:
            return
        if len(self.players) >= self.options.max_players:
            self.refuse(visitor, "the server is full")
            return
        player = self.host.players._make(visitor.name, "")
        player._peer, player._stored, player._has_account = visitor.peer, stored, bool(keeper)
        self.players[visitor.key] = self._by_peer[visitor.peer] = player
        if keeper:
            keeper.follow(player, visitor.key)
        self.native.admit(visitor.peer, player._number, player._entity.id)
        self.log("joined", player=visitor.name, address=visitor.address, guest=keeper is None)
        self.host.players._greet(player)

    def _see_off(self, peer: int, reason: str) -> None:
        self.visitors.pop(peer, None)
        if player := self._by_peer.get(peer):
            self.log("left", player=player.name, reason=reason)
            self.host.players.leave(player)

    def part_with(self, player: Player) -> None:
        """Just before a player goes, whoever has decided it."""
        if self._by_peer.pop(player._peer, None):
            del self.players[key_of(player.name)]
            self.native.drop(player._peer, "the game has sent you away")
            if self.keeper:
                self.keeper.part_with(player)

    def save(self) -> str:
        if self.keeper:
            self.keeper.commit(lambda: self.log("saved"))
        return "" if self.keeper else "This server has no database."

    def close(self) -> None:
        """Sends everyone away and saves. Raises `Error` if that cannot be done."""
        with ExitStack() as endings:
            endings.callback(self.native.close)
            endings.callback(self.gate.close)
            endings.callback(self.native.finish)
            if self.database:
                endings.callback(self.database.close)
            for peer in list(self.visitors):
                self.native.drop(peer, "the server is shutting down")
                self._see_off(peer, "the server is shutting down")
            self._save_and_part()

    def _save_and_part(self) -> None:
        saved: list[bool] = [] if self.keeper else [True]
        if self.keeper:
            self.keeper.commit(lambda: saved.append(True))
        start = time.monotonic()
        while (waited := time.monotonic() - start) < SAVING_SECONDS:
            self.native.receive(self._now + waited)
            self.native.say_farewell(self._now + waited)
            if self.keeper and self.database:
                self.database.finish_some()
                self.keeper.keep_up(self._now)
            if saved and (waited > PARTING_SECONDS or not self.native.counts()["connections"]):
                return
            time.sleep(0.01)
        raise Error("the database is down, so what has happened since the last commit is lost")
