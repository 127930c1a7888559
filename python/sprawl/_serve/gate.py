"""Decides who may play: guests, accounts and bans. Nothing here holds up a tick."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from sprawl._online import ACCOUNT, GUEST, NEW_ACCOUNT
from sprawl._serve import passwords
from sprawl._serve.attempts import Attempts
from sprawl._serve.database import Database, Rows
from sprawl._serve.names import LONGEST, is_name, key_of
from sprawl._serve.options import Options

MOST_CHECKS = 200  # Of passwords, under way at once.
FIND_ACCOUNT = (
    "SELECT name, password, state FROM sprawl_accounts"
    " LEFT JOIN sprawl_players USING (name_key) WHERE name_key = ?"
)
ADD_ACCOUNT = (
    "INSERT INTO sprawl_accounts SELECT ?, ?, ? FROM (SELECT 1) AS one"
    " WHERE NOT EXISTS (SELECT 1 FROM sprawl_accounts WHERE name_key = ?)"
)
FIND_BANS = "SELECT name_key, address, reason FROM sprawl_bans", ()


@dataclass
class Visitor:
    peer: int
    address: str
    """Empty on loopback, which is neither limited nor banned."""
    name: str
    kind: int
    password: str = field(repr=False)
    stored: str | None = None
    """An account's player."""

    @property
    def key(self) -> str:
        return key_of(self.name)


class Gate:
    def __init__(
        self,
        options: Options,
        database: Database | None,
        admit: Callable[[Visitor], None],
        refuse: Callable[[Visitor, str], None],
    ) -> None:
        self._options, self._database, self._admit, self._refuse = options, database, admit, refuse
        self.accounts: set[str] = set()
        self.bans: dict[str, tuple[str, str]] = {}
        """An address, which may be empty, and a reason, by the key of a name."""
        if database:
            self.accounts = {
                row[0] for row in database.now(("SELECT name_key FROM sprawl_accounts", ()))
            }
            self.take_bans(database.now(FIND_BANS))
        self._guesses = Attempts(burst=5, seconds_each=30)
        self._guesses_from_anywhere = Attempts(burst=30, seconds_each=5)
        self._from_address = Attempts(burst=20, seconds_each=10)
        self._registrations = Attempts(burst=5, seconds_each=600)
        self._hasher = ThreadPoolExecutor(1, "passwords")
        self._hashing: list[tuple[Future[Any], Callable[[Any], object]]] = []

    def take_bans(self, rows: Rows) -> None:
        self.bans = {key: (address, reason) for key, address, reason in rows}

    def knock(self, visitor: Visitor, now: float) -> None:
        reason = self._objection(visitor) or (
            self._account_objection(visitor, now) if visitor.kind != GUEST else None
        )
        if reason:
            self._refuse(visitor, reason)
        elif visitor.kind == GUEST:
            self._admit(visitor)
        elif visitor.kind == NEW_ACCOUNT:
            self.accounts.add(visitor.key)
            self._hash(partial(self._register, visitor), passwords.hashed, visitor.password)
        elif self._database:
            self._database.later([(FIND_ACCOUNT, (visitor.key,))], partial(self._check, visitor))

    def ban_of(self, visitor: Visitor) -> str | None:
        for key, (address, reason) in self.bans.items():
            if key == visitor.key or (address and address == visitor.address):
                return f"you are banned from this server{reason and ': '}{reason}"
        return None

    def _objection(self, visitor: Visitor) -> str | None:
        if not is_name(visitor.name):
            return f"a name has 1 to {LONGEST} printable characters, with no space at an end"
        if visitor.kind == GUEST and not self._options.guests:
            return "this server takes no guests: log in with a name and a password"
        return self.ban_of(visitor)

    def _account_objection(self, visitor: Visitor, now: float) -> str | None:
        if self._database is None:
            return "this server keeps no accounts: join without a password"
        if not self._database.is_up or len(self._hashing) + self._database.waiting > MOST_CHECKS:
            return "the server cannot check accounts just now: try again soon"
        if not (
            (not visitor.address or self._from_address.take(visitor.address, now))
            and self._guesses.take((visitor.key, visitor.address), now)
            and self._guesses_from_anywhere.take(visitor.key, now)
        ):
            return "there have been too many attempts: wait a minute"
        if visitor.kind == ACCOUNT:
            return None
        if self._options.no_registration:
            return "this server makes no new accounts"
        if not passwords.SHORTEST <= len(visitor.password) <= passwords.LONGEST:
            return f"a password has {passwords.SHORTEST} to {passwords.LONGEST} characters"
        if visitor.key in self.accounts:
            return "that name is taken"
        if visitor.address and not self._registrations.take(visitor.address, now):
            return "too many accounts have been made from this address: wait ten minutes"
        return None

    def _hash(
        self, then: Callable[[Any], object], work: Callable[..., object], *given: object
    ) -> None:
        self._hashing.append((self._hasher.submit(work, *given), then))

    def _register(self, visitor: Visitor, hashed: str) -> None:
        assert self._database is not None

        def confirm(rows: Rows) -> None:
            if rows[0][1] == hashed:
                self._judge(visitor, True)
            else:  # Another gateway has been quicker.
                self._refuse(visitor, "that name is taken")

        row = ADD_ACCOUNT, (visitor.key, visitor.name, hashed, visitor.key)
        self._database.later([row, (FIND_ACCOUNT, (visitor.key,))], confirm)

    def _check(self, visitor: Visitor, rows: Rows) -> None:
        visitor.name, hashed, visitor.stored = rows[0] if rows else (visitor.name, None, None)
        self._hash(partial(self._judge, visitor), passwords.matches, visitor.password, hashed)

    def _judge(self, visitor: Visitor, is_right: bool) -> None:
        visitor.password = ""
        if reason := self.ban_of(visitor) if is_right else "the name or the password is wrong":
            self._refuse(visitor, reason)
            return
        self._guesses.give_back((visitor.key, visitor.address))
        self._guesses_from_anywhere.give_back(visitor.key)
        self._from_address.give_back(visitor.address)
        self._admit(visitor)

    @property
    def is_busy(self) -> bool:
        return bool(self._hashing)

    def keep_up(self) -> None:
        while self._hashing and self._hashing[0][0].done():
            future, then = self._hashing.pop(0)
            then(future.result())

    def ban(self, name: str, address: str, reason: str) -> None:
        self.bans[key_of(name)] = address, reason
        self._store("REPLACE INTO sprawl_bans VALUES (?, ?, ?)", key_of(name), address, reason)

    def unban(self, name: str) -> bool:
        self._store("DELETE FROM sprawl_bans WHERE name_key = ?", key_of(name))
        return self.bans.pop(key_of(name), None) is not None

    def _store(self, sql: str, *values: str) -> None:
        if self._database:
            self._database.later([(sql, values)], lambda _: None)

    def close(self) -> None:
        self._hasher.shutdown(cancel_futures=True)
