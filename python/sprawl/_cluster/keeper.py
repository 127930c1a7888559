"""A post's checkpoints, and the crossings that go with them.

A crossing takes two. The first commits a draft of the parcel, while the travellers play on here.
Then they leave in the final parcel, which goes through Valkey and replaces the draft in the second.
If neither comes, the receiver fences the sender off, back to the first, and opens the draft.
"""

from __future__ import annotations

import json
import math
import time
from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING

import _sprawl

from sprawl import _lasting, _saves
from sprawl._cluster import parcels
from sprawl._cluster.bus import Message
from sprawl._cluster.parcels import Party
from sprawl._cluster.tables import Checkpoint
from sprawl._players import Player
from sprawl._serve.database import Database, Rows
from sprawl._serve.keeper import result_row

if TYPE_CHECKING:
    from sprawl._cluster.post import Post

HYSTERESIS = 16.0  # Metres past a border.
MOST_CROSSING = 400  # Trees in one checkpoint.
LONGEST_REST = 0.5  # Seconds.
REST = 8  # Times as long as a checkpoint has taken of the tick, before one that nobody awaits.
# Ticks.
BETWEEN_LOOKS = 6
PATIENCE = 120  # For the final of a draft.
REMEMBERED = 3600  # For which a parcel that was opened is known again.


class PostKeeper:
    """One transaction is under way at a time."""

    def __init__(self, post: Post, database: Database, interval: float) -> None:
        self._post, self._database, self._interval = post, database, interval
        self.splitter = _sprawl.WorldSplitter()
        self.commits = self.crossings = 0
        self.is_busy = False
        self.parties: list[Party] = []
        """Whose parcels are being committed."""
        self._next = Checkpoint()
        self._waiters: list[Callable[[], object]] = []
        self._states: dict[int, str] = {}
        self._opened: dict[str, int] = {}
        self._drafts: dict[str, int] = {}
        """For this post, each with the tick in which it was first seen."""
        self._unsent: list[tuple[str, Message]] = []
        self._due = self._rested = 0.0
        self._next_look = self._confirmed_at = 0

    def commit(self, then: Callable[[], object]) -> None:
        self._waiters.append(then)

    def record_result(self, match: str, result: str) -> None:
        self._next.results.append(result_row(self._post.name, match, result))
        self._due = 0

    def part_with(self, player: Player) -> None:
        self._note_account(player)
        self._states.pop(player._number, None)
        self._next.ended.append(player._number)
        self._due = 0

    def is_leaving(self, number: int) -> bool:
        return any(one._number == number for party in self.parties for one in party.players)

    def open(self, parcel: Message, is_stored: bool = False) -> None:
        """Once, whichever copy comes first. One from before this holder's time is left to the
        database, since an earlier holder may have opened it.
        """
        post, id, made = self._post, parcel.fields["id"], parcel.fields["made"]
        is_recent = max(post.taken_at, post.host.now - REMEMBERED // 2) <= made
        if id not in self._opened and (is_stored or is_recent):
            self._opened[id] = post.host.now
            self._next.opened.append(id)
            parcels.unpack(post, parcel)

    def take_stored(self, stored: list[bytes], forced: Collection[str] = ()) -> None:
        """All the parcels that the database has for this post."""
        now, drafts = self._post.host.now, {}
        found = {(parcel := Message.read(one)).fields["id"]: parcel for one in stored}
        self._opened = {
            id: at for id, at in self._opened.items() if at > now - REMEMBERED or id in found
        }
        for id, parcel in found.items():
            if not parcel.fields.get("is_draft") or id in forced:
                self.open(parcel, is_stored=True)
            elif id not in self._opened:
                drafts[id] = self._drafts.get(id, now)
        self._drafts = drafts

    def keep_up(self, now: float, closes: bool = False) -> None:
        """After each tick. `closes` asks for the post's end, if nothing is left in it."""
        post = self._post
        if self.is_busy:
            return
        if self.parties and post.host.now > self._confirmed_at:  # Tasks have had their answers.
            self.send_off()
        if self.parties or not (self._waiters or now >= self._rested):
            return
        is_empty = False
        if post.host.now >= self._next_look:
            self._next_look = post.host.now + BETWEEN_LOOKS
            post.drop_the_absent()
            is_empty = not self._choose_parties() and not post.has_clients
        if self._waiters or self.parties or now >= self._due or (closes and is_empty):
            self._next.closes = closes and is_empty
            self.write()

    def send_off(self) -> None:
        for party in self.parties:
            self.crossings += len(party.roots)
            members = party.members
            parcel = self._post.send_off(party)
            self._next.finals.append((party.to, party.id, bytes(parcel)))
            if party.members == members:
                self._post.tell(f"post:{party.to}", parcel.kind, parcel.fields, *parcel.blobs)
            else:  # The last checkpoint has someone here who is now in the parcel.
                self._unsent.append((party.to, parcel))
            self._due, self._rested = 0, 0 if self._unsent else self._rested
            for player in party.players:
                self._states.pop(player._number, None)
        self.parties = []

    def _choose_parties(self) -> bool:
        """Says whether there is anything outside the cell."""
        post, host = self._post, self._post.host
        if post.borders is None:
            return False
        parties: dict[str, Party] = {}

        def party_for(cell: str) -> Party:
            id = f"{post.name}:{post.fence}:{self.commits}"
            return parties.setdefault(cell, Party(id, cell, host.now))

        strays = _sprawl.find_strays(host.native, HYSTERESIS)
        taken: set[int] = set()
        for root, x, z, numbers in strays:
            if len(taken) < MOST_CROSSING and post.can_reach(cell := post.plan.cell_at(x, z)):
                taken.add(root)
                party_for(cell).roots |= {root} - {0}
                party_for(cell).players += map(host.players._numbered, numbers)
        for vehicle, person, cell in post.borders.take_wishes():
            if (
                vehicle not in taken
                and host.native.alive(vehicle)
                and not post.is_elsewhere(vehicle)
            ):
                taken.add(vehicle)
                party_for(cell).roots.add(vehicle)
                party_for(cell).boardings.append((person, vehicle))
        self.parties = list(parties.values())
        for party in self.parties:
            party.regroup(post)
        return bool(strays)

    def _note_account(self, player: Player) -> None:
        if player.has_account:
            state = json.dumps(_lasting.state_of(player), ensure_ascii=False)
            if self._states.get(player._number) != state:
                key = self._post.tickets[player._number].key
                self._states[player._number] = self._next.accounts[key] = state

    def write(self, is_last: bool = False) -> None:
        post, host, start = self._post, self._post.host, time.process_time()
        for player in host.players:
            self._note_account(player)
        checkpoint, self._next = self._next, Checkpoint()
        checkpoint.parcels = [(one.to, one.id, bytes(one.draft(post))) for one in self.parties]
        checkpoint.forced = [id for id, at in self._drafts.items() if host.now > at + PATIENCE]
        checkpoint.next_due = 0 if is_last else math.ceil(time.time() + self._interval)
        gone = {job for party in self.parties for job in party.jobs(post)}
        jobs = [
            job for job in _saves.saved_jobs(host) if job not in gone and not host.is_paying(job)
        ]
        players = [
            parcels.player_data(post, player) | {"post": post.name}
            for player in host.players
            if not self.is_leaving(player._number)
        ]
        left_out = [id for party in self.parties for id in party.trees()]
        head, checkpoint.trees, checkpoint.removed = _sprawl.split_post(
            self.splitter, host.native, left_out, _saves.scripts_text(host, players, jobs)
        )
        waiters, self._waiters, self.is_busy = self._waiters, [], True
        statements = checkpoint.statements(post.name, post.fence, self.commits, host.now, head)
        self._database.later(statements, partial(self._confirm, checkpoint, waiters))
        now = time.monotonic()
        self._due, self._rested = (
            now + self._interval,
            now + min(REST * (time.process_time() - start), LONGEST_REST),
        )

    def _confirm(
        self, checkpoint: Checkpoint, waiters: list[Callable[[], object]], rows: Rows
    ) -> None:
        post = self._post
        if not rows or rows[0][0] != post.fence:
            post.ending = post.ending or ("fenced" if rows else "closed")
        if post.ending:
            return
        self.is_busy, self.commits, self._confirmed_at = False, self.commits + 1, post.host.now
        while self._unsent:
            to, parcel = self._unsent.pop()
            post.tell(f"post:{to}", parcel.kind, parcel.fields, *parcel.blobs)
        stored = [contents for _, contents in rows if contents]
        post.worker.guard(post.name, self.take_stored, stored, checkpoint.forced)
        for waiter in waiters:
            waiter()

    @property
    def has_unsent(self) -> bool:
        return bool(self._unsent)
