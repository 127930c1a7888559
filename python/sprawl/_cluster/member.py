"""A gateway's or a worker's place in Valkey: its report, its leases, the plan and the clock."""

from __future__ import annotations

import json
import math
import os
import socket
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import _sprawl
from _sprawl import Error

from sprawl._cluster.bus import Bus, Message
from sprawl._cluster.options import ClusterOptions
from sprawl._cluster.plan import Plan
from sprawl._cluster.tables import identity_of
from sprawl._host import Host
from sprawl._serve.database import Database
from sprawl._serve.log import Log
from sprawl._simulation import TICK_SECONDS

BEAT_SECONDS = 0.25
DRIFT = 1e-4  # Seconds by which clocks may part in a beat.

READ = """
local space, reports = ARGV[1], {}
for _, id in ipairs(redis.call('SMEMBERS', space .. 'members')) do
  local report = redis.call('GET', space .. 'member:' .. id)
  if report then table.insert(reports, report) else redis.call('SREM', space .. 'members', id) end
end
"""
SURVEY = READ + "return {reports, redis.call('GET', space .. 'plan') or ''}"
BEAT = (
    """
local id, lease, plan, held, wanted = ARGV[2], ARGV[3], ARGV[5], ARGV[6], ARGV[7]
redis.call('SET', ARGV[1] .. 'member:' .. id, ARGV[4], 'PX', lease)
redis.call('SADD', ARGV[1] .. 'members', id)
"""
    + READ
    + """
if plan ~= '' and (redis.call('GET', space .. 'plan') or plan) == plan then
  redis.call('SET', space .. 'plan', plan, 'PX', lease)
end
local lost, free = {}, {}
for post in held:gmatch('%S+') do
  if (redis.call('GET', space .. 'lease:' .. post) or id) == id then
    redis.call('SET', space .. 'lease:' .. post, id, 'PX', lease)
  else table.insert(lost, post) end
end
for post in wanted:gmatch('%S+') do
  if redis.call('EXISTS', space .. 'lease:' .. post) == 0 then table.insert(free, post) end
end
return {reports, redis.call('GET', space .. 'plan') or '', redis.call('TIME'), lost, free}
"""
)
GIVE_UP = "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end"


RESIGN = (
    "redis.call('DEL', ARGV[1] .. 'member:' .. ARGV[2])"
    + READ
    + "if #reports == 0 then redis.call('DEL', space .. 'plan') end"
)


def content_of(host: Host) -> str:
    assert host.code.folder is not None
    digest = _sprawl.content_digest(host.code.folder, _sprawl.game_facts(host.native)[2])
    return f"{_sprawl.PROTOCOL}:{digest:x}:{_sprawl.game_facts(host.native)[0]}"


def survey(bus: Bus) -> tuple[list[dict[str, Any]], Plan | None]:
    """The members' reports, and the plan."""
    reports, plan = bus.call("EVAL", SURVEY, 0, bus.address.space)
    return [json.loads(one) for one in reports], Plan.read(plan) if plan else None


class Member:
    def __init__(self, bus: Bus, options: ClusterOptions, host: Host, database: Database) -> None:
        self.bus, self._role, self._lease = bus, options.role, options.lease
        self.content, self.database = content_of(host), identity_of(database)
        self.name = options.name or f"{socket.gethostname():.30}-{os.getpid()}"
        self.id = f"{self.name}-{os.urandom(4).hex()}"
        """Another process of the same name has another."""
        self.plan: Plan | None = None
        self.reports: list[dict[str, Any]] = []
        self.free: list[str] = []
        """Posts that nobody held at the last beat."""
        self.lost: list[str] = []
        self.leased_until = 0.0
        self._next_beat = 0.0
        self._is_beating = False
        self._offset = math.inf
        self._outages = 0
        self._fences: dict[str, int] = {}
        self._started = time.monotonic(), time.process_time()

    def tick_at(self, now: float) -> float:
        """The whole cluster's, so that one number means one moment in every cell."""
        assert self.plan is not None
        return (now + self._offset - self.plan.epoch) / TICK_SECONDS

    def is_due(self, now: float) -> bool:
        if self._outages != self.bus.outages:
            self._outages, self._is_beating = self.bus.outages, False
        return self.bus.is_up and now >= self._next_beat and not self._is_beating

    def beat(
        self, report: dict[str, Any], held: Collection[str] = (), wanted: Collection[str] = ()
    ) -> None:
        """Renews the leases that are `held`, and asks which of the `wanted` are free."""
        now = time.monotonic()
        self._next_beat, self._is_beating = now + BEAT_SECONDS, True
        self.bus.ask(*self._words(report, held, wanted), then=partial(self._hear, now))
        self.bus.exchange()

    @contextmanager
    def beating(self, report: dict[str, Any], held: Collection[str]) -> Iterator[None]:
        """Keeps the leases from another thread, through a long piece of work."""
        words, done = self._words(report, held, ()), threading.Event()

        def keep_on() -> None:
            bus = Bus(self.bus.address, Log(as_json=True))
            with suppress(Error):
                while not done.wait(BEAT_SECONDS):
                    bus.connect()
                    bus.call(*words)

        thread = threading.Thread(target=keep_on, name="leases")
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def _words(
        self, report: dict[str, Any], held: Collection[str], wanted: Collection[str]
    ) -> list[str | int]:
        own = {
            "id": self.id,
            "name": self.name,
            "role": self._role,
            "pid": os.getpid(),
            "seconds": round(time.monotonic() - self._started[0], 2),
            "processor_seconds": round(time.process_time() - self._started[1], 2),
            "bytes_sent": self.bus.bytes_sent,
        }
        words = self.id, round(1000 * self._lease), json.dumps(own | report), str(self.plan or "")
        return ["EVAL", BEAT, 0, self.bus.address.space, *words, " ".join(held), " ".join(wanted)]

    def _hear(self, sent: float, reply: list[Any]) -> None:
        reports, plan, (seconds, micros), lost, free = reply
        self._is_beating, self.leased_until = False, sent + self._lease
        told = int(seconds) + int(micros) / 1e6  # At some moment since `sent`.
        self._offset = max(min(self._offset + DRIFT, told - sent), told - time.monotonic())
        self.reports = [json.loads(one) for one in reports]
        self.lost += [name.decode() for name in lost]
        self.free = [name.decode() for name in free]
        if plan:
            self.adopt(Plan.read(plan))

    def adopt(self, plan: Plan) -> None:
        if plan.content != self.content:
            raise Error(
                f"the cluster plays '{plan.game}', and this has another game, world or engine"
            )
        if plan.database != self.database:
            raise Error("the cluster has another database than this --db")
        if self.plan not in (None, plan):
            raise Error("the cluster has started again without this process")
        self.plan = plan

    def give_up(self, post: str) -> None:
        self.bus.ask("EVAL", GIVE_UP, 1, f"{self.bus.address.space}lease:{post}", self.id)

    def resign(self) -> None:
        self.bus.ask("EVAL", RESIGN, 0, self.bus.address.space, self.id)
        self.bus.exchange()

    def is_current(self, message: Message) -> bool:
        """False if it is from a post that has since had a later holder."""
        if "fence" not in message.fields:
            return True
        post, fence = message.fields["from"], message.fields["fence"]
        if len(self._fences) > 100_000:
            self._fences.clear()
        self._fences[post] = max(self._fences.get(post, 0), fence)
        return bool(fence == self._fences[post])
