"""The queue for rooms. It lies in Valkey, and each gateway puts its own players there."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Collection
from functools import partial

from sprawl._cluster import tables
from sprawl._cluster.bus import Bus, Message
from sprawl._cluster.plan import Plan
from sprawl._serve.database import Database

# Takes a room's worth from the front of the queue, or all of it once the first has waited enough.
FORM = """
local size, due = tonumber(ARGV[1]), tonumber(ARGV[2])
local first = redis.call('ZRANGE', KEYS[1], 0, size - 1)
if #first == 0 or (#first < size and tonumber(redis.call('ZSCORE', KEYS[1], first[1])) > due) then
  return {}
end
redis.call('ZREM', KEYS[1], unpack(first))
return first
"""
BETWEEN_ENTRIES = 180  # Ticks. An entry is lost if Valkey restarts, or a gateway dies with it.


class Queue:
    def __init__(self, bus: Bus, database: Database, plan: Plan, gateway: str) -> None:
        self._bus, self._database, self._plan, self._gateway = bus, database, plan, gateway
        self._key = f"{bus.address.space}queue"
        self._is_forming = False
        self._waiting: dict[int, tuple[int, int]] = {}
        """By peer: the tick in which it came, and that in which it was last entered."""

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, peer: int, tick: int) -> None:
        self._enter(peer, tick, tick)

    def remove(self, peer: int) -> bool:
        """Says whether it was waiting."""
        if was_waiting := self._waiting.pop(peer, None) is not None:
            self._bus.ask("ZREM", self._key, f"{self._gateway} {peer}")
        return was_waiting

    def keep_up(self, tick: int, longest_wait: int) -> None:
        """Both are in ticks. A match comes to each of its gateways as the message "match"."""
        for peer, (came, entered) in list(self._waiting.items()):
            if tick > entered + BETWEEN_ENTRIES:
                self._enter(peer, came, tick)
        if self._waiting and self._database.is_up and not self._is_forming:
            due = tick - longest_wait
            self._bus.ask("EVAL", FORM, 1, self._key, self._plan.room, due, then=self._form)

    def _enter(self, peer: int, came: int, tick: int) -> None:
        self._waiting[peer] = came, tick
        self._bus.ask("ZADD", self._key, came, f"{self._gateway} {peer}")

    def _form(self, entries: Collection[bytes]) -> None:
        if entries:
            self._is_forming = True
            room = f"room-{os.urandom(6).hex()}"
            step = tables.new_post(room, self._plan.game, is_cell=False)
            self._database.later([step], partial(self._announce, room, entries))

    def _announce(self, room: str, entries: Collection[bytes], rows: object) -> None:
        self._is_forming = False
        self._bus.tell("workers", Message("room", {"room": room}))
        peers = defaultdict(list)
        for gateway, peer in (entry.decode().split() for entry in entries):
            peers[gateway].append(int(peer))
        for gateway, some in peers.items():
            self._bus.tell(f"gateway:{gateway}", Message("match", {"room": room, "peers": some}))
