"""A post is the work of one lease: a cell of the world, or a room. It is one simulation."""

from __future__ import annotations

import json
import secrets
import time
import zlib
from collections import deque
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import _sprawl

from sprawl import _saves
from sprawl._cluster import parcels
from sprawl._cluster.bus import Message
from sprawl._cluster.host import PostHost
from sprawl._cluster.keeper import HYSTERESIS, PostKeeper
from sprawl._cluster.mirrored import run_errand
from sprawl._cluster.parcels import Party, Ticket
from sprawl._cluster.plan import BEYOND, Plan
from sprawl._maths import Rotation, Vec3
from sprawl._players import Player
from sprawl._serve.database import Rows
from sprawl._serve.governor import Governor
from sprawl._world_hour import apply_world_hour

if TYPE_CHECKING:
    from sprawl._cluster.worker import Worker

MOST_HOPS = 8  # Of an errand that follows its entity.
MOVES_REMEMBERED = MOST_HELD = 10_000
OWN_NUMBERS = 2**30
# Ticks.
LONGEST_ARREARS = 12  # Beyond them, ticks are left out, so that all posts keep one clock.
HEARD_LATELY = 30
SETTLING = 120  # In which a newcomer may be moved before the client sees anything.
EMPTY_ROOM = 600


def first_id(game: _sprawl.Game) -> int:
    """Makes the first entity of a scene. Its id is the `Game`'s, in every post."""
    return game.create(Vec3(), Rotation(), 0, "")


class Post:
    def __init__(
        self, worker: Worker, plan: Plan, name: str, host: PostHost, rows: Rows, tick: int
    ) -> None:
        """`rows` are those of `take_post`."""
        self.worker, self.plan, self.name, self.host, self.taken_at = worker, plan, name, host, tick
        self.is_cell = name.isdigit()
        self.fence: int
        self.fence, head = next((fence, head) for kind, fence, head in rows if kind == "post")
        self.tickets: dict[int, Ticket] = {}
        self.moved: dict[int, tuple[Player, str]] = {}
        """Players who have gone to other cells, by number."""
        self.ending = ""
        self.borders: _sprawl.Borders | None = None
        self.keeper = PostKeeper(self, worker.database, worker.options.save_every)
        self._unseen: set[int] = set()
        self._held: deque[Message] = deque(maxlen=MOST_HELD)
        self._heard: dict[str, int] = {}
        self._hops = 0
        self._busy_at = tick
        host.post = self
        if head:
            self._resume(head, rows)
        else:
            self._begin()
        self.governor = None if worker.options.no_thinning else Governor(host.share())
        if worker.options.population is not None:
            host.set_population(worker.options.population)
        self.keeper.take_stored([contents for kind, _, contents in rows if kind == "parcel"])

    # Starting.

    @property
    def _salt(self) -> int:
        return ((int(self.name) if self.is_cell else 0) + 1 << 54) + (self.fence % 2**18 << 36)

    def _prepare(self, game_id: int) -> None:
        host = self.host
        host.now = self.taken_at = max(self.taken_at, host.native.ticks)
        _sprawl.set_tick(host.native, host.now)
        if self.is_cell:  # One that the plan no longer has gives everything away.
            _sprawl.make_cell(
                host.native, self.plan.cells.get(self.name, (BEYOND,) * 4), self._salt
            )
        host.native.add_player = self._add_own_player
        host.share()
        self.audience = _sprawl.Audience(host.native, game_id, self.worker.options.kilobits)

    def _open(self) -> None:
        native = self.host.native
        _sprawl.set_ids_issued(native, self._salt)
        if self.is_cell:
            self.borders = _sprawl.Borders(native)
            for name, sides in self.plan.cells.items():
                if name != self.name:
                    self.borders.add_neighbour(name, sides)
            native.send_on = self.send_on

    def _begin(self) -> None:
        """Every cell starts the same game, and keeps its own share of what that makes."""
        host = self.host
        game_id = first_id(host.native)
        host.native.add(game_id, "game", {})
        host.seed = self.plan.seed + (0 if self.is_cell else zlib.crc32(self.name.encode()))
        host.random.seed(host.seed)
        self._prepare(game_id)
        host.begin(game_id)
        host.settle()
        apply_world_hour(host)
        for root, _, _, numbers in _sprawl.find_strays(host.native, 0.0) if self.is_cell else ():
            self._see_off(numbers)
            host.cast.destroy(root)
        host.random.seed(host.seed + self._salt)
        self._open()

    def _resume(self, head: bytes, rows: Rows) -> None:
        host = self.host
        trees = [(id % 2**64, tree) for kind, id, tree in rows if kind == "tree"]
        scripts = json.loads(self.keeper.splitter.join(host.native, head, trees))
        if any(player["post"] != self.name for player in scripts["players"]):  # It is a copy.
            scripts["players"] = []
        self._prepare(scripts["game"])
        for other in (head for kind, _, head in rows if kind == "cell" and head and self.is_cell):
            _sprawl.note_destroyed(host.native, other)
        self._open()
        for data in scripts["players"]:
            parcels.seat(self, data)
        _saves.resume(host, json.dumps(scripts).encode())
        for data in scripts["players"]:
            if (player := host.players._numbered(data["number"])).present:
                parcels.equip(self, player, data)
        host.settle()

    # Players.

    @property
    def has_clients(self) -> bool:
        return any(ticket.gateway for ticket in self.tickets.values())

    def _add_own_player(self) -> int:
        """For `sim.players.join`. Gateways give the numbers below these."""
        number, native = OWN_NUMBERS + secrets.randbelow(OWN_NUMBERS), self.host.native
        native.require_writable()
        _sprawl.seat_player(native, number, _sprawl.likely_land(native), 0, b"")
        self.tickets[number] = Ticket("", "", False, self.host.now)
        return number

    def welcome(self, player: Player, inputs: bytes) -> None:
        if (ticket := self.tickets[player._number]).leg:
            self._start_leg(player._number, inputs)
        elif ticket.gateway:
            self._unseen.add(player._number)

    def _start_leg(self, number: int, inputs: bytes = b"") -> None:
        ticket = self.tickets[number]
        ticket.leg = max(ticket.leg + 1, self.host.now)
        self.audience.open(number, parcels.record_of(number), ticket.gateway, ticket.leg, inputs)
        for id in ticket.hidden:
            self.audience.hide(number, id, True)

    def _show_newcomers(self) -> None:
        """The game may have started one in another cell, where its first leg then is."""
        self._unseen &= self.tickets.keys()
        for number in list(self._unseen):
            x, _, z = self.host.native.focus(number)
            w, n, e, s = self.plan.cells.get(self.name, (-BEYOND, -BEYOND, BEYOND, BEYOND))
            is_home = max(w - x, x - e, n - z, z - s) <= HYSTERESIS
            if is_home or self.host.now > self.tickets[number].joined + SETTLING:
                self._unseen.remove(number)
                self._start_leg(number)

    def part_with(self, player: Player) -> None:
        if (number := player._number) in self.tickets:
            self.keeper.part_with(player)
            self.audience.close(number)
            self.tell("gateways", "drop", {"numbers": [number], "reason": ""})
            del self.tickets[number]

    def drop_the_absent(self) -> None:
        """Those whom their gateways no longer have."""
        self._see_off(
            number
            for number, ticket in self.tickets.items()
            if ticket.gateway
            and self.host.now > ticket.joined + SETTLING
            and not self.worker.vouches(ticket.gateway, number)
        )

    def _see_off(self, numbers: Iterable[int]) -> None:
        for player in [self.host.players._numbered(number) for number in numbers]:
            if player.present:
                self.host.players.leave(player)

    # Other posts.

    def tell(self, channel: str, kind: str, fields: dict[str, Any], *blobs: bytes) -> None:
        signed = {**fields, "from": self.name, "fence": self.fence}
        self.worker.bus.tell(channel, Message(kind, signed, blobs))

    def can_reach(self, cell: str) -> bool:
        if self.name not in self.plan.cells:
            return cell in self.worker.running()
        return self.host.now <= self._heard.get(cell, -HEARD_LATELY) + HEARD_LATELY

    def is_elsewhere(self, id: int) -> bool:
        return bool(self.borders and self.borders.owner_of(id))

    def send_on(self, id: int, kind: str, data: Any) -> bool:
        """To the entity's cell. If that is unknown, to all, which pass it no further."""
        assert self.borders is not None
        native, cells, hops = self.host.native, [self.borders.owner_of(id)], self._hops + 1
        if not cells[0]:
            if native.alive(id) or native.sleeps(id) or kind == "event" or not id:
                return False
            cells, hops = [one for one in self.plan.cells if one != self.name], MOST_HOPS
        native.require_writable()
        errand = {"entity": id, "errand": kind, "data": data, "hops": hops}
        for cell in cells if self._hops < MOST_HOPS else ():
            self.tell(f"post:{cell}", "errand", errand)
        return True

    def send_off(self, party: Party) -> Message:
        parcel = party.depart(self)
        for player in party.players:
            self.moved[player._number] = player, party.to
        while len(self.moved) > MOVES_REMEMBERED:
            del self.moved[next(iter(self.moved))]
        return parcel

    def hear(self, message: Message, now: float) -> None:
        kind, fields, blobs = message
        if kind == "inputs":
            self.audience.hear(blobs[0], now)
        elif kind == "border" and self.borders and fields["from"] in self.plan.cells:
            self._heard[fields["from"]] = self.host.now
            self.borders.hear(fields["from"], blobs[0])
        elif kind == "parcel":
            self.keeper.open(message)
        elif kind == "errand":
            self._hops, errand = (
                fields["hops"],
                (fields["entity"], fields["errand"], fields["data"]),
            )
            is_passed_on = self.send_on(*errand)
            self._hops = 0
            if not is_passed_on:
                self.host.guard(run_errand, self.host, *errand)
            self.host.players._follow_bodies()
        elif kind in ("call", "chat"):
            self._hear_client(message)

    def _hear_client(self, message: Message) -> None:
        """What a traveller asks for waits, so that it is done once and in one place."""
        fields, number = message.fields, message.fields["number"]
        player = self.host.players._numbered(number)
        if self.keeper.is_leaving(number) or (number in self.moved and self.keeper.has_unsent):
            self._held.append(message)
        elif number in self.moved:
            self.tell(f"post:{self.moved[number][1]}", message.kind, fields)
        elif player.present and message.kind == "chat":
            self.host.calls.say(player, fields["second"][:300])
        elif player.present:
            self.host.calls.take_call(player, fields["first"], fields["second"])

    # Time.

    def tick(self, due: int, now: float) -> None:
        """One tick towards that of the cluster."""
        host = self.host
        if due - host.now > LONGEST_ARREARS:
            host.now += (due - host.now - 1) // 3 * 3  # Rounds of snapshots keep their beat.
            _sprawl.set_tick(host.native, host.now)
        host.wall_time = now
        self.audience.steer()
        host.tick()
        self._show_newcomers()
        for gateway, batch in self.audience.send(time.monotonic()).items():
            self.tell(f"gateway:{gateway}", "packets", {}, batch)
        for cell, news in self.borders.send().items() if self.borders else ():
            if self.name in self.plan.cells:
                self.tell(f"post:{cell}", "border", {}, news)
        self._busy_at = host.now if self.has_clients else self._busy_at
        rest = 0 if self.is_cell else EMPTY_ROOM
        is_spare = self.name not in self.plan.cells and host.now > self._busy_at + rest
        self.keeper.keep_up(now, closes=is_spare)
        self.release_calls()

    def release_calls(self) -> None:
        for _ in range(len(self._held)):
            self._hear_client(self._held.popleft())

    def close(self, reason: str) -> None:
        self.ending = reason
        vars(self.host.native).clear()  # Python cannot see the rest of this cycle.

    def report(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "fence": self.fence,
            "players": len(self.tickets),
            "entities": _sprawl.entity_count(self.host.native),
            "checkpoints": self.keeper.commits,
            "crossings": self.keeper.crossings,
            "population_share": round(self.governor.share, 3) if self.governor else 1.0,
        }
