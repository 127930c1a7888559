"""A process's link to Valkey: commands, and messages on channels. It connects again by itself."""

from __future__ import annotations

import json
import select
import time
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import _sprawl
from _sprawl import Error

from sprawl._serve.database import read_secret
from sprawl._serve.log import Log

PASSWORD_VARIABLE = "SPRAWL_VALKEY_PASSWORD"
WRONG_PASSWORD = f"it wants another password in {PASSWORD_VARIABLE} or --valkey-password-file"
# Seconds.
PATIENCE = 5.0
RETRY = 0.2


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    user: str
    password: str | None = field(repr=False)
    space: str
    """What keys and channels begin with, so that clusters can share a Valkey."""

    @property
    def label(self) -> str:
        return f"Valkey at {self.host}:{self.port}"


def address_of(url: str, password_file: Path | None) -> Address:
    form = "--valkey takes valkey://HOST:PORT, perhaps with USER@ before and /NAME after"
    try:
        parts = urlsplit(url)
        port = parts.port or 6379
    except ValueError:
        raise Error(form) from None
    if parts.password is not None:
        raise Error(
            "--valkey must not hold a password, since any user can read a command line: "
            f"put it in {PASSWORD_VARIABLE}, or use --valkey-password-file"
        )
    if parts.scheme not in ("valkey", "redis") or not parts.hostname or parts.query:
        raise Error(form)
    password = read_secret(password_file, PASSWORD_VARIABLE) or None
    space = f"sprawl:{parts.path.strip('/')}:"
    return Address(parts.hostname, port, unquote(parts.username or "default"), password, space)


class Message(NamedTuple):
    """On the wire and in a database, a line of JSON and then the blobs."""

    kind: str
    fields: dict[str, Any]
    blobs: tuple[bytes, ...] = ()

    def __bytes__(self) -> bytes:
        head = [self.kind, self.fields, [len(blob) for blob in self.blobs]]
        return b"".join([json.dumps(head, separators=(",", ":")).encode(), b"\n", *self.blobs])

    @classmethod
    def read(cls, data: bytes) -> Message:
        start = data.index(b"\n") + 1
        kind, fields, sizes = json.loads(data[:start])
        return cls(kind, fields, tuple(data[start : (start := start + size)] for size in sizes))


def _send(link: _sprawl.Valkey, *words: str | bytes | int) -> None:
    link.send([one if isinstance(one, bytes) else str(one).encode() for one in words])


class Bus:
    """Nothing here waits, but for `connect` and `call`. What is sent in an outage is lost."""

    def __init__(self, address: Address, log: Log) -> None:
        self.address, self._log = address, log
        self.is_up = False
        self.up_since = 0.0
        self.outages = 0
        self.bytes_sent: Counter[str] = Counter()
        """By the kind of message."""
        self._links: list[_sprawl.Valkey] = []
        """For commands, and for listening. On one, Valkey 9.1 can garble a message to oneself."""
        self._pending: deque[tuple[float, Callable[[Any], object] | None]] = deque()
        self._channels: set[str] = set()
        self._inbox: list[tuple[str, Message]] = []
        self._retry_at = 0.0
        self._fault = ""

    def connect(self) -> None:
        """Raises `Error` if the first try fails."""
        while not self.is_up:
            self.exchange()
            if self._fault:
                raise Error(f"{self.address.label}: {self._fault}")
            self.wait(0.01)

    def ask(self, *words: str | bytes | int, then: Callable[[Any], object] | None = None) -> None:
        if self.is_up:
            _send(self._links[0], *words)
            self._pending.append((time.monotonic(), then))

    def call(self, *words: str | bytes | int) -> Any:
        replies: list[Any] = []
        self.ask(*words, then=replies.append)
        while self.exchange() and not replies:
            self.wait(0.01)
        if not replies:
            raise Error(f"{self.address.label}: {self._fault}")
        return replies[0]

    def listen(self, channel: str, listens: bool = True) -> None:
        (self._channels.add if listens else self._channels.discard)(channel)
        if self.is_up:
            verb = "SUBSCRIBE" if listens else "UNSUBSCRIBE"
            _send(self._links[1], verb, self.address.space + channel)

    def tell(self, channel: str, message: Message) -> None:
        data = bytes(message)
        self.bytes_sent[message.kind] += len(data)
        self.ask("PUBLISH", self.address.space + channel, data)

    def take_messages(self) -> list[tuple[str, Message]]:
        """Each with its channel."""
        self.exchange()
        messages, self._inbox = self._inbox, []
        return messages

    def wait(self, seconds: float) -> None:
        """Or until something comes."""
        select.select(self._links, [], [], max(seconds, 0))

    def exchange(self) -> bool:
        """Writes and reads what it can, and says whether Valkey is there."""
        if not self._links and time.monotonic() < self._retry_at:
            return False
        try:
            replies, news = (link.exchange() for link in self._links or self._dial())
            if not replies and self._pending and time.monotonic() > self._pending[0][0] + PATIENCE:
                raise Error("it does not answer")
            if refusal := next((one for one in replies + news if isinstance(one, str)), None):
                raise Error(WRONG_PASSWORD if refusal.startswith(("NOAUTH", "WRONGP")) else refusal)
        except Error as error:
            self._break(str(error))
            return False
        for reply in replies:
            if then := self._pending.popleft()[1]:
                then(reply)
        for push in news:
            if push[0] == b"message":
                self._take(push[1].decode().removeprefix(self.address.space), push[2])
        return self.is_up

    def _dial(self) -> list[_sprawl.Valkey]:
        address = self.address
        self._links = [_sprawl.Valkey.open(address.host, address.port) for _ in range(2)]
        login = ("AUTH", address.user, address.password) if address.password else ()
        for link in self._links:
            _send(link, "HELLO", 3, *login)
        self._pending.append((time.monotonic(), self._greeted))
        return self._links

    def _greeted(self, reply: object) -> None:
        self.is_up, self.up_since, self._fault = True, time.monotonic(), ""
        for channel in list(self._channels):
            self.listen(channel)
        if self.outages:
            self._log("valkey_up")

    def _break(self, cause: str) -> None:
        if self.is_up:
            self.outages += 1
            self._log("valkey_down", "error", error=cause)
        self.is_up, self._links, self._fault = False, [], cause
        self._pending.clear()
        self._retry_at = time.monotonic() + RETRY

    def _take(self, channel: str, data: bytes) -> None:
        try:
            self._inbox.append((channel, Message.read(data)))
        except (ValueError, TypeError):
            self._log("message_damaged", "warning", channel=channel)
