"""A worker: takes leases on posts, ticks them by the cluster's clock, and hands them back."""

from __future__ import annotations

import gc
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from _sprawl import Error

from sprawl._cluster import tables
from sprawl._cluster.bus import Bus, Message
from sprawl._cluster.host import PostHost
from sprawl._cluster.member import Member
from sprawl._cluster.options import ClusterOptions
from sprawl._cluster.post import Post
from sprawl._host import describe
from sprawl._serve.database import Database, Rows
from sprawl._serve.log import Log
from sprawl._simulation import TICK_SECONDS

# Seconds.
BETWEEN_LISTS = 1.0
SILENT_GATEWAY = 10.0
SAVING = 20.0
SHUNNING = 10.0
UNCLAIMED = 1.5  # That each less loaded worker is given to take a free post.
SETTLED = 5.0  # For which loads must have been uneven before a cell is moved.


def _load(report: dict[str, Any]) -> tuple[int, int, str]:
    """Cells are spread first, since their players come and go."""
    players = sum(post["players"] for post in report["posts"])
    return report["cells"], players + report["leases"], report["id"]


class Worker:
    def __init__(self, options: ClusterOptions, log: Log, bus: Bus, database: Database) -> None:
        self.options, self.log, self.bus, self.database = options, log, bus, database
        self._spare: PostHost | None = PostHost(options, log)
        self.member = Member(bus, options, self._spare, database)
        self.posts: dict[str, Post] = {}
        self.wants_stop = False
        self._leases: set[str] = set()
        """Those of `posts`, and of posts that are being loaded."""
        self._parting: dict[str, bool] = {}
        """Posts that are being handed back, and whether the last checkpoint has been sent."""
        self._open_posts: list[str] = []
        self._shunned: dict[str, float] = {}
        self._rosters: dict[str, tuple[set[int], float]] = {}
        self._listed_at = self._even_at = self._all_held_at = self._stored_at = (
            self._awake_since
        ) = time.monotonic()
        self._stop_by = float("inf")
        self._is_claiming = self._has_litter = False
        self._busy = 0.0
        """Seconds of a tick, smoothed."""
        bus.listen("workers")
        self._list_posts()

    def vouches(self, gateway: str, number: int) -> bool:
        """Whether that gateway still has the player, as far as is known."""
        numbers, heard_at = self._rosters.get(gateway, (None, 0.0))
        since = max(heard_at, self.bus.up_since, self._awake_since)
        return time.monotonic() < since + SILENT_GATEWAY and (numbers is None or number in numbers)

    def guard(self, name: str, work: Callable[..., object], *arguments: object) -> None:
        """A post that fails is dropped, and left to others for a while. The rest go on."""
        if (post := self.posts.get(name)) and post.ending:
            return
        try:
            work(*arguments)
        except Exception as error:
            cause = str(error) if isinstance(error, Error) else describe(error)
            self.log("post_failed", "error", post=name, error=cause)
            self._shunned[name] = time.monotonic() + SHUNNING
            self._drop(name, "failed")

    def running(self) -> set[str]:
        return {post["name"] for one in self.member.reports for post in one.get("posts", ())}

    @property
    def is_done(self) -> bool:
        return self.wants_stop and not self._leases

    def step(self) -> None:
        """Does what is due, and sleeps until the next tick."""
        start = time.monotonic()
        self.database.finish_some()
        self._look_after_leases(start)
        messages = self.bus.take_messages()
        if start < self.member.leased_until:
            for channel, message in messages:
                self._hear(channel, message, start)
            self._tick_posts(start)
        else:  # Others may have its posts by now.
            self._awake_since = start
        self.bus.exchange()
        if self._has_litter:  # A simulation and its scripts refer to each other.
            self._has_litter = False
            gc.collect()
        self._sleep()

    def _sleep(self) -> None:
        now, ticking = time.monotonic(), [one for one in self.posts if one not in self._parting]
        if ticking and now < self.member.leased_until:
            next_tick = min(self.posts[name].host.now for name in ticking) + 1
            time.sleep(min(max(next_tick - self.member.tick_at(now), 0), 1) * TICK_SECONDS)
        else:
            self.bus.wait(TICK_SECONDS / 2)

    def _hear(self, channel: str, message: Message, now: float) -> None:
        name = channel.removeprefix("post:")
        if name in self.posts and name not in self._parting and self.member.is_current(message):
            self.guard(name, self.posts[name].hear, message, now)
        elif message.kind == "roster":
            self._rosters[message.fields["gateway"]] = set(message.fields["numbers"]), now
        elif message.kind == "save":
            for post in self.posts.values():
                post.keeper.commit(partial(self.log, "saved", post=post.name))
        elif message.kind == "room":
            self._open_posts.append(message.fields["room"])
        elif message.kind == "drain" and message.fields["worker"] == self.member.id:
            self.log("draining")
            self.wants_stop = True

    def _tick_posts(self, start: float) -> None:
        due = int(self.member.tick_at(time.monotonic())) if self.posts else 0
        ticking = [
            post
            for post in self.posts.values()
            if post.host.now < due and post.name not in self._parting and not post.ending
        ]
        for post in ticking:
            self.guard(post.name, post.tick, due, start)
        seconds = time.monotonic() - start
        for post in ticking:
            self._busy += (seconds - self._busy) / 60 / len(ticking)
            if post.governor:
                post.governor.note_tick(start, seconds)

    # Leases.

    def _look_after_leases(self, now: float) -> None:
        member = self.member
        while member.lost:
            self._drop(member.lost.pop(), "fenced")
        for post in list(self.posts.values()):
            if post.ending:
                self._drop(post.name, post.ending)
            elif self.wants_stop or post.name in self._parting:
                self.guard(post.name, self._hand_back, post)
        if self.wants_stop and now > (deadline := min(self._stop_by, now + SAVING)):
            raise Error(
                "the database is down, so what has happened since the last checkpoint is lost"
            )
        self._stop_by = deadline if self.wants_stop else self._stop_by
        if now > self._listed_at + BETWEEN_LISTS and not self.database.waiting > len(self.posts):
            self._list_posts()
        if member.plan and not self.wants_stop:
            self._share_the_work(now)
        if member.is_due(now):
            self._shunned = {name: end for name, end in self._shunned.items() if end > now}
            wanted = set(self._open_posts) - self._leases - self._shunned.keys()
            member.beat(self._report(), self._leases, wanted)

    def _report(self) -> dict[str, Any]:
        return {
            "posts": [post.report() for post in self.posts.values()],
            "leases": len(self._leases),
            "cells": sum(name.isdigit() for name in self._leases),
            "draining": self.wants_stop,
            "tick_ms": round(1000 * self._busy, 2) if self.posts else 0.0,
            "database_up": self.database.is_up,
        }

    def _list_posts(self) -> None:
        def take(rows: Rows) -> None:
            self._open_posts = [name for (name,) in rows]

        self._listed_at = time.monotonic()
        self.database.later([tables.OPEN_POSTS], take)

    def _share_the_work(self, now: float) -> None:
        member, own = self.member, _load(self._report() | {"id": self.member.id})
        able = (one for one in member.reports if one["role"] == "worker" and one["database_up"])
        others = [_load(one) for one in able if not one["draining"] and one["id"] != member.id]
        self._stored_at = now if self.database.is_up or not others else self._stored_at
        if now > self._stored_at + SHUNNING:  # It alone cannot reach the database.
            for name in list(self._leases):
                self._drop(name, "no database")
        # After an outage, the holders must have time to come back.
        is_sure = not self.bus.outages or now > self.bus.up_since + self.options.lease
        self._all_held_at = self._all_held_at if member.free and is_sure else now
        self._is_claiming &= self.bus.is_up
        is_next = all(own < one for one in others) or (
            now > self._all_held_at + UNCLAIMED * (1 + sum(one < own for one in others))
        )
        if member.free and is_sure and is_next and self.database.is_up and not self._is_claiming:
            name, member.free, self._is_claiming = min(member.free), [], True
            key, lease = f"{self.bus.address.space}lease:{name}", round(1000 * self.options.lease)
            self.bus.ask("SET", key, member.id, "NX", "PX", lease, then=partial(self._claim, name))
        if member.free or self._parting or all(own[0] < one[0] + 2 for one in others):
            self._even_at = now
        elif now > self._even_at + SETTLED and self.posts:
            self._parting[min(self.posts.values(), key=lambda post: len(post.tickets)).name] = False

    def _claim(self, name: str, granted: object) -> None:
        self._is_claiming = False
        if granted:
            self._leases.add(name)
            self.bus.listen(f"post:{name}")
            self.database.later(tables.take_post(name), partial(self.guard, name, self._load, name))

    def _load(self, name: str, rows: Rows) -> None:
        plan = self.member.plan
        if name not in self._leases or name in self.posts:
            return
        if self.wants_stop or plan is None or not any(row[0] == "post" for row in rows):
            self._drop(name, "closed")
            return
        with self.member.beating(self._report(), self._leases):
            host, self._spare = self._spare or PostHost(self.options, self.log), None
            tick = int(self.member.tick_at(time.monotonic()))
            post = self.posts[name] = Post(self, plan, name, host, rows, tick)
        self.log("took", post=name, fence=post.fence, players=len(post.tickets))

    def _hand_back(self, post: Post) -> None:
        """It stops, finishes any crossing, and writes a last checkpoint."""
        has_written = self._parting.setdefault(post.name, False)
        if post.keeper.is_busy:
            return
        if has_written:
            self._drop(post.name, "handed back")
            return
        post.keeper.send_off()
        post.release_calls()
        post.keeper.write(is_last=True)
        self._parting[post.name] = True

    def _drop(self, name: str, reason: str) -> None:
        if post := self.posts.pop(name, None):
            self.log(
                "dropped", "warning" if reason == "fenced" else "info", post=name, reason=reason
            )
            post.close(reason)
        if reason == "closed" and name in self._open_posts:
            self._open_posts.remove(name)
        self._leases.discard(name)
        self._parting.pop(name, None)
        self.bus.listen(f"post:{name}", False)
        self.member.give_up(name)
        self._has_litter = True
