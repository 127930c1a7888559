"""A game, its clients and its database, tick by tick."""

from __future__ import annotations

import json
import re
import time
import zlib
from collections import deque
from contextlib import ExitStack
from pathlib import Path

import _sprawl
from _sprawl import Error

from sprawl import _lasting
from sprawl._folders import game_and_world, user_folder
from sprawl._maths import Rotation, Vec3
from sprawl._net.recording import record
from sprawl._online import GUEST, NEW_ACCOUNT
from sprawl._players import Player
from sprawl._serve.attempts import Attempts
from sprawl._serve.database import Database, source_of
from sprawl._serve.gate import Gate, Visitor
from sprawl._serve.host import ServedHost
from sprawl._serve.keeper import Keeper
from sprawl._serve.log import Log
from sprawl._serve.migrations import migrate
from sprawl._serve.names import LONGEST, key_of
from sprawl._serve.options import Options
from sprawl._world_hour import apply_world_hour

JOINING_SECONDS = 0.005  # Of a tick. Each join makes a body, and may wait for the ground under it.
SPARE_CONNECTIONS = 200  # For those who are logging in, or being told that it is full.
PARTING_SECONDS = 0.6
SAVING_SECONDS = 20.0


def _data_folder() -> Path:
    return user_folder("XDG_DATA_HOME", ".local/share")


def _identity(options: Options) -> _sprawl.Identity:
    if options.certificate:
        return _sprawl.Identity.read(options.certificate, options.key or options.certificate)
    return _sprawl.Identity.read_or_make(_data_folder() / "server.pem")


def _set_aside(file: Path) -> None:
    """A server that starts again must not erase the replay of its crash."""
    if file.is_file():
        written = time.strftime("%Y%m%d-%H%M%S", time.gmtime(file.stat().st_mtime))
        try:
            file.rename(file.with_stem(f"{file.stem}-{written}"))
        except OSError as error:
            raise Error(f"{file}: cannot rename: {error.strerror}") from None


class Server:
    def __init__(
        self, options: Options, log: Log, identity: _sprawl.Identity | None = None
    ) -> None:
        self.options, self.log = options, log
        self.players: dict[str, Player] = {}
        """Those with a client, by the keys of their names."""
        self.visitors: dict[int, Visitor] = {}
        """By peer, from the login on."""
        self.refusals = 0
        self._by_peer: dict[int, Player] = {}
        self._admitted: deque[Visitor] = deque()
        self._chatter = Attempts(burst=5, seconds_each=1)
        self._now = 0.0
        identity = identity or _identity(options)
        self.host = host = ServedHost(self, *game_and_world(options.folder, options.world))
        host.vehicle = options.vehicle or host.vehicle
        host.start = Vec3(options.at[0], 0, options.at[1]) if options.at else None
        if options.vehicle:  # A wrong name must not wait for the first player.
            host.native.destroy(host.native.spawn(options.vehicle, Vec3(), Rotation(), 0))
        self.database = self._open_database()
        self.keeper = self.database and Keeper(host, self.database, options.save_every)
        self.gate = Gate(options, self.database, self._admitted.append, self._refuse)
        self.is_resumed = bool(self.keeper and self.keeper.restore())
        if not self.is_resumed:
            host.begin()
        host.settle()
        if not self.is_resumed:
            apply_world_hour(host)
        if options.population is not None:
            host.set_population(options.population)
        self.native = host.share()
        room = options.max_players + SPARE_CONNECTIONS
        door = options.bind, options.port, room, options.guests, options.kilobits
        self.native.listen(identity, *door, host.game_id, host.seed)
        if options.record:
            _set_aside(options.record)
            record(host, options.record)
        if self.database:
            self.database.start()

    def _open_database(self) -> Database | None:
        name = self.options.db
        if name == "none":
            return None
        if not name:
            title = " ".join(_sprawl.game_facts(self.host.native)[:2]).lower()
            named = [one.resolve() for one in (self.options.folder, self.options.world) if one]
            if named and not _sprawl.is_sealed(named[0]):  # A package may be moved or updated.
                title += f" {zlib.crc32(b''.join(map(bytes, named))):08x}"  # Names are not unique.
            name = str(_data_folder() / "servers" / f"{'-'.join(re.findall(r'\w+', title))}.db")
        database = Database(source_of(name, self.options.db_password_file), self.log)
        migrate(database)
        return database

    def tick(self, now: float) -> None:
        """`now` is in seconds."""
        self._now = self.host.wall_time = now
        for peer, address, is_local, (kind, first, second, number) in self.native.receive(now):
            if kind == "login":
                visitor = Visitor(peer, "" if is_local else address, first, number, second)
                self.visitors[peer] = visitor
                if number == NEW_ACCOUNT and visitor.key in self.players:
                    self._refuse(visitor, "that name is taken")
                else:
                    self.gate.knock(visitor, now)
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
        if kind == "chat":
            if self._chatter.take(player._peer, self._now):
                self.host.calls.say(player, second[:300])
            else:
                self.native.chat([player._peer], "", "You are writing too fast.")
            return
        try:
            data = json.loads(second)
            json.dumps(data, ensure_ascii=False).encode()  # Half of a character fails here.
            self.host.calls.accept(player, first, data)
        except Exception as error:
            self.dismiss(player, f"the client is dropped: its call will not do: {error!s:.200}")

    # Comings and goings.

    def _refuse(self, visitor: Visitor, reason: str) -> None:
        self.refusals += 1
        self.visitors.pop(visitor.peer, None)
        name = visitor.name[:LONGEST]
        self.log("refused", "warning", player=name, address=visitor.address, reason=reason)
        self.native.drop(visitor.peer, reason)

    def _free_name(self, wanted: str) -> str:
        name, number = wanted, 1
        while key_of(name) in self.players or key_of(name) in self.gate.accounts:
            number += 1
            name = f"{wanted[: LONGEST - 6]} {number}"
        return name

    def _admit(self, visitor: Visitor) -> None:
        if visitor.peer not in self.visitors:
            return
        if visitor.kind == GUEST:
            visitor.name = self._free_name(visitor.name)
        elif earlier := self.players.get(visitor.key):
            self.dismiss(earlier, "someone has logged in under this name from elsewhere")
            self._see_off(earlier._peer, "logged in again")
        keeper = self.keeper if visitor.kind != GUEST else None
        try:
            stored = keeper.state_of(visitor.key, visitor.stored) if keeper else {}
            if stored.get("version", 0) > _lasting.VERSION:
                raise ValueError
        except (ValueError, TypeError, AttributeError):
            self._refuse(visitor, "what the server has stored of this player cannot be read")
            return
        if len(self.players) >= self.options.max_players:
            self._refuse(visitor, "the server is full")
            return
        player = self.host.players._make(visitor.name, "")
        player._peer, player._stored, player._has_account = visitor.peer, stored, bool(keeper)
        self.players[visitor.key] = self._by_peer[visitor.peer] = player
        if keeper:
            keeper.follow(player, visitor.key)
        self.native.admit(visitor.peer, player._number, player._entity.id)
        self.log("joined", player=visitor.name, address=visitor.address, guest=keeper is None)
        self.host.players._greet(player)

    def dismiss(self, player: Player, reason: str) -> None:
        """The player leaves the game before the next tick."""
        self.native.drop(player._peer, reason)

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
