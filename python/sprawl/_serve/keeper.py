"""Keeps the world and the accounts' players in the database, and confirms commits."""

from __future__ import annotations

import hashlib
import json
import math
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

import _sprawl
from _sprawl import Error

from sprawl import _lasting, _saves
from sprawl._serve.database import Database, Rows, Statement, signed

if TYPE_CHECKING:
    from sprawl._host import Host
    from sprawl._players import Player

AFTER_LEAVING = 1.0  # Seconds within which one who has left is stored.


def result_row(room: str, match: str, result: str) -> tuple[object, ...]:
    """For `sprawl_results`. A task that runs again gives the same id."""
    return hashlib.sha256(f"{room}:{match}".encode()).hexdigest(), room, int(time.time()), result


class Keeper:
    """Each commit is one transaction, so the world and its players always agree."""

    def __init__(self, host: Host, database: Database, interval: float) -> None:
        self._host, self._database, self._interval = host, database, interval
        self._game = _sprawl.game_facts(host.native)[0]
        self._splitter = _sprawl.WorldSplitter()
        self._keys: dict[Player, str] = {}
        self._states: dict[str, str] = {}
        """The latest of each account that has played since the start."""
        self._unstored: set[str] = set()
        self._waiters: list[Callable[[], object]] = []
        self._results: list[tuple[object, ...]] = []
        self._due: float | None = None
        self._now = 0.0
        self.is_busy = False
        self.commits = 0

    def restore(self) -> bool:
        """Goes on with the stored game, if there is one."""
        if self._database.now(("SELECT name FROM sprawl_posts WHERE is_cell = 1", ())):
            raise Error(f"{self._database.source.label}: its world is now a cluster's")
        heads = self._database.now(("SELECT game, head FROM sprawl_world", ()))
        if not heads:
            return False
        rows = self._database.now(("SELECT id, tree FROM sprawl_entities ORDER BY id", ()))
        try:
            if heads[0][0] != self._game:
                raise Error(f"it holds the game '{heads[0][0]}', not '{self._game}'")
            trees = [(id % 2**64, tree) for id, tree in rows]
            _saves.resume(self._host, self._splitter.join(self._host.native, heads[0][1], trees))
        except Error as error:
            raise Error(f"{self._database.source.label}: {error}") from None
        return True

    def state_of(self, key: str, stored: str | None) -> str | None:
        """`stored` may be older than what is on its way to the database."""
        return self._states.get(key) or stored

    def follow(self, player: Player, key: str) -> None:
        self._keys[player] = key

    def part_with(self, player: Player) -> None:
        if player in self._keys:
            self._note(player)
            del self._keys[player]
            self._due = min(self._due or math.inf, self._now + AFTER_LEAVING)

    def commit(self, then: Callable[[], object]) -> None:
        self._waiters.append(then)

    def record_result(self, match: str, result: str) -> None:
        self._results.append(result_row("", match, result))
        self.commit(lambda: None)

    def _note(self, player: Player) -> None:
        key, state = self._keys[player], json.dumps(_lasting.state_of(player), ensure_ascii=False)
        if self._states.get(key) != state:
            self._states[key] = state
            self._unstored.add(key)

    def keep_up(self, now: float) -> None:
        """Between ticks."""
        self._now = now
        self._due = now + self._interval if self._due is None else self._due
        if self.is_busy or not (self._waiters or now >= self._due):
            return
        self._due, self.is_busy = now + self._interval, True
        waiters, self._waiters = self._waiters, []

        def confirm(rows: Rows) -> None:
            self.is_busy, self.commits = False, self.commits + 1
            for waiter in waiters:
                waiter()

        self._database.later(self._changes(), confirm)

    def _changes(self) -> list[Statement]:
        host = self._host
        for player in self._keys:
            self._note(player)
        unstored, self._unstored = self._unstored, set()
        results, self._results = self._results, []
        records = [player._entity.id for player in host.players]
        head, trees, removed = self._splitter.split(
            host.native, records, _saves.without_players(host)
        )
        return [
            ("REPLACE INTO sprawl_world VALUES (1, ?, ?)", (self._game, head)),
            *(
                ("REPLACE INTO sprawl_players VALUES (?, ?)", (key, self._states[key]))
                for key in unstored
            ),
            *(
                ("REPLACE INTO sprawl_entities VALUES (?, ?)", (signed(id), tree))
                for id, tree in trees
            ),
            *(("DELETE FROM sprawl_entities WHERE id = ?", (signed(id),)) for id in removed),
            *(("REPLACE INTO sprawl_results VALUES (?, ?, ?, ?)", row) for row in results),
        ]
