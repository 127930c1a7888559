"""A gateway: holds players' connections and accounts, and relays packets for their posts."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import _sprawl

from sprawl._cluster import parcels, tables
from sprawl._cluster.bus import Bus, Message
from sprawl._cluster.founding import find_or_make_plan
from sprawl._cluster.matchmaking import Queue
from sprawl._cluster.member import Member
from sprawl._cluster.options import ClusterOptions
from sprawl._cluster.post import OWN_NUMBERS, first_id
from sprawl._online import GUEST
from sprawl._serve.database import Database, Rows
from sprawl._serve.door import PARTING_SECONDS, Door, identity_of
from sprawl._serve.gate import FIND_BANS, Gate, Visitor
from sprawl._serve.host import AuthorityHost
from sprawl._serve.log import Log
from sprawl._simulation import TICK_SECONDS

# Seconds.
LONGEST_WAIT = 0.004  # For Valkey, before the clients' packets are read again.
BETWEEN_CHECKS = 2.0
BETWEEN_TRIES = 0.3
SENT_AWAY = "the game has sent you away"


@dataclass
class Session:
    name: str
    key: str
    number: int
    has_account: bool
    _peer: int
    _native: _sprawl.Sharing

    @property
    def ping(self) -> float:
        return self._native.round_trip(self._peer)


class Gateway(Door[Session]):
    options: ClusterOptions

    def __init__(self, options: ClusterOptions, log: Log, bus: Bus, database: Database) -> None:
        super().__init__(options, log)
        self.bus, self.database = bus, database
        identity = identity_of(options)
        self.host = host = AuthorityHost(options, log)  # It tells clients of the game's schemas.
        game_id = first_id(host.native)
        if options.vehicle:
            host.check_vehicle()
        self.member = Member(bus, options, host, database)
        self.gate = Gate(options, database, self._take_in, self.refuse)
        self.listen(host.share(), identity, game_id, options.seed)
        self.plan = find_or_make_plan(options, host, game_id, self.member, database)
        self._router = _sprawl.Router(self.native.server())
        self._queue = Queue(bus, database, self.plan, self.member.id)
        self._by_peer: dict[int, Session] = {}
        self._by_number: dict[int, Session] = {}
        self._later: list[tuple[float, Callable[[], object]]] = []
        self._seating: set[int] = set()
        self._last_number = 0
        self._next_check = 0.0
        bus.listen("gateways")
        bus.listen(f"gateway:{self.member.id}")

    @property
    def _tick(self) -> int:
        return int(self.member.tick_at(self._now))

    def step(self) -> None:
        """Does what is due, and waits a moment for more."""
        now = self._now = time.monotonic()
        for peer, address, is_local, (kind, first, second, number) in self.native.receive(now):
            if kind == "login":
                self.greet(Visitor(peer, "" if is_local else address, first, number, second))
            elif kind == "gone":
                self._see_off(peer, first)
            elif (session := self._by_peer.get(peer)) and (kind != "chat" or self.may_chat(peer)):
                fields = {"number": session.number, "first": first, "second": second}
                self.bus.tell(f"post:{self._router.post_of(session.number)}", Message(kind, fields))
        for post, batch in self._router.take_batches().items():
            self.bus.tell(f"post:{post}", Message("inputs", {}, (batch,)))
        for _, message in self.bus.take_messages():
            if self.member.is_current(message):
                self._hear(message)
        self.native.send(now)
        self.database.finish_some()
        self.gate.keep_up()
        while self._later and self._later[0][0] <= now:
            self._later.pop(0)[1]()
        if self.member.is_due(now):
            self._beat(now)
        self.bus.wait(LONGEST_WAIT)

    def _hear(self, message: Message) -> None:
        kind, fields, blobs = message
        if kind == "packets":
            self._router.pass_on(fields["from"], blobs[0])
            return
        numbers = fields.get("numbers", self._by_number)
        peers = [self._by_number[one]._peer for one in numbers if one in self._by_number]
        if kind == "call":
            self.native.call(peers, fields["method"], fields["arguments"], fields["tick"])
        elif kind == "chat":
            self.native.chat(peers, fields["speaker"], fields["text"])
        elif kind == "drop":
            for peer in peers:
                self.native.drop(peer, fields["reason"] or SENT_AWAY)
        elif kind == "evict" and (session := self.players.get(fields["key"])):
            self.dismiss(session, "someone has logged in under this name from elsewhere")
        elif kind == "match":
            for peer in filter(self._queue.remove, fields["peers"]):
                self._look_up(self.visitors[peer], fields["room"])

    def _beat(self, now: float) -> None:
        report = {"players": len(self.players), "queue": len(self._queue)}
        self.member.beat(report | {"port": self.native.port(), "database_up": self.database.is_up})
        self._send_roster()
        self._queue.keep_up(self._tick, round(self.options.room_wait / TICK_SECONDS))
        if now > self._next_check and not self.database.waiting:
            self._next_check = now + BETWEEN_CHECKS
            own = "SELECT number FROM sprawl_sessions WHERE gateway = ?", (self.member.id,)
            self.database.later([own], partial(self._check_sessions, list(self._by_number)))
            self.database.later([FIND_BANS], self._check_bans)

    def _send_roster(self) -> None:
        roster = {"gateway": self.member.id, "numbers": [*self._by_number, *self._seating]}
        self.bus.tell("workers", Message("roster", roster))

    def _check_sessions(self, numbers: list[int], rows: Rows) -> None:
        """Word that a post has let someone go may have been lost."""
        for number in set(numbers) - {number for (number,) in rows}:
            if session := self._by_number.get(number):
                self.dismiss(session, SENT_AWAY)

    def _check_bans(self, rows: Rows) -> None:
        """Those of other gateways' consoles. One that is still on its way from here must stay."""
        if not self.database.waiting:
            self.gate.take_bans(rows)
            for key in self.gate.bans.keys() & self.players.keys():
                self.dismiss(self.players[key], "you are banned from this server")

    # From a good login to a seat.

    def _take_in(self, visitor: Visitor) -> None:
        if visitor.peer not in self.visitors:
            return
        if len(self.players) + len(self._queue) >= self.options.max_players:
            self.refuse(visitor, "the server is full")
        elif self.plan.room:
            self._queue.add(visitor.peer, self._tick)
        else:
            self._look_up(visitor, None)

    def _look_up(
        self, visitor: Visitor, room: str | None, names: Iterator[str] | None = None
    ) -> None:
        if visitor.peer not in self.visitors:
            return
        if visitor.kind == GUEST:
            names = names or self.free_names(visitor.name)
            visitor.name = next(names)
        then = partial(self._seat, visitor, room, names)
        self.database.later(tables.find_account(visitor.key), then)

    def _seat(
        self, visitor: Visitor, room: str | None, names: Iterator[str] | None, rows: Rows
    ) -> None:
        """An account that is in play elsewhere must first have left, and been stored."""
        (is_playing, has_account, state), is_guest = rows[0], visitor.kind == GUEST
        if is_guest and (is_playing or has_account):
            self._look_up(visitor, room, names)
        elif is_playing:
            self.bus.tell("gateways", Message("evict", {"key": visitor.key}))
            self._later.append((self._now + BETWEEN_TRIES, partial(self._look_up, visitor, room)))
        elif (stored := self.read_stored(visitor, None if is_guest else state)) is not None:
            number = self._last_number = max(self._last_number + 1, self._tick) % OWN_NUMBERS
            self._seating.add(number)
            post = room or self._first_cell(stored.get("position"), number)
            ticket = parcels.Ticket(self.member.id, visitor.key, not is_guest, self._tick)
            parcel = parcels.for_newcomer(number, visitor.name, ticket, stored)
            steps = tables.seat(
                post, number, visitor.key, self.member.id, parcel.fields["id"], bytes(parcel)
            )
            self.database.later(steps, partial(self._admit, visitor, post, parcel))

    def _first_cell(self, position: list[float] | None, number: int) -> str:
        """Wherever the game then puts the player, that cell hands it on."""
        if position or self.options.at:
            return self.plan.cell_at(*(position[::2] if position else self.options.at or ()))
        return list(self.plan.cells)[number % len(self.plan.cells)]

    def _admit(self, visitor: Visitor, post: str, parcel: Message, rows: Rows) -> None:
        number, has_account = parcel.fields["new"]["number"], visitor.kind != GUEST
        self._seating.discard(number)
        if not rows:
            self._take_in(visitor)
            return
        self.bus.tell(f"post:{post}", parcel)
        if visitor.peer in self.visitors:
            session = Session(
                visitor.name, visitor.key, number, has_account, visitor.peer, self.native
            )
            self.players[session.key] = self._by_peer[visitor.peer] = session
            self._by_number[number] = session
            self._router.add(number, visitor.peer, post)
            self.native.admit(visitor.peer, number, parcels.record_of(number))
            self.log("joined", player=visitor.name, address=visitor.address, guest=not has_account)

    def _see_off(self, peer: int, reason: str) -> None:
        self.visitors.pop(peer, None)
        self._queue.remove(peer)
        if session := self._by_peer.pop(peer, None):
            self.log("left", player=session.name, reason=reason)
            del self._by_number[session.number]
            if self.players.get(session.key) is session:
                del self.players[session.key]
            self._router.remove(session.number)

    def save(self) -> str:
        self.bus.tell("workers", Message("save", {}))
        return ""

    def close(self) -> None:
        for peer in list(self.visitors):
            self.native.drop(peer, "the server is shutting down")
            self._see_off(peer, "the server is shutting down")
        self._send_roster()
        end = time.monotonic() + PARTING_SECONDS
        while (now := time.monotonic()) < end:
            self.native.receive(now)
            self.native.say_farewell(now)
            self.bus.exchange()
            time.sleep(0.02)
        self.gate.close()
