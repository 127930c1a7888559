"""Works a database on a thread of its own, and rides out its outages."""

import os
import queue
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

import _sprawl
from _sprawl import Error

from sprawl._serve.log import Log

type Statement = tuple[str, tuple[Any, ...]]
type Rows = list[tuple[Any, ...]]

# Seconds.
HEARTBEAT = 1.0
PARTING = 3.0
FIRST_RETRY, LONGEST_RETRY = 0.25, 4.0


@dataclass(frozen=True)
class Source:
    label: str
    """For messages."""
    is_mysql: bool
    connect: Callable[[], _sprawl.Database]


def read_secret(file: Path | None, variable: str) -> str | None:
    """The file's first line, or else the variable of the environment."""
    try:
        lines = file.read_text("utf-8-sig").splitlines() if file else None
    except (OSError, UnicodeDecodeError) as error:
        raise Error(
            f"{file}: cannot read: {getattr(error, 'strerror', 'it is not text')}"
        ) from None
    return os.environ.get(variable) if lines is None else "".join(lines[:1])


def source_of(name: str, password_file: Path | None, shared: bool = False) -> Source:
    """`shared` is for the processes of a cluster."""
    if "://" not in name:
        return Source(name, False, partial(_sprawl.open_sqlite, Path(name), shared))
    form = "--db takes a file, or mysql://USER@HOST:PORT/DATABASE, perhaps with ?ca=FILE"
    try:
        url = urlsplit(name)
        port, extras = url.port or 3306, parse_qs(url.query)
    except ValueError:
        raise Error(form) from None
    if url.password is not None:
        raise Error(
            "--db must not hold a password, since any user can read a command line: "
            "put it in SPRAWL_DB_PASSWORD, or use --db-password-file"
        )
    database = unquote(url.path[1:])
    if url.scheme != "mysql" or not (url.hostname and url.username and database):
        raise Error(form)
    if extras.keys() - {"ca"} or url.fragment:
        raise Error(form)
    password = read_secret(password_file, "SPRAWL_DB_PASSWORD") or ""
    login = url.hostname, port, unquote(url.username), password, database
    connect = partial(_sprawl.open_mysql, *login, extras.get("ca", [""])[0], shared)
    return Source(f"mysql://{url.hostname}:{port}/{database}", True, connect)


def signed(id: int) -> int:
    """As a BIGINT holds it."""
    return id - 2**64 if id >= 2**63 else id


class Database:
    """Transactions run in the order given. One that fails is tried again, so each must be safe to
    repeat. Callbacks run in `finish_some`, on the caller's thread.
    """

    def __init__(self, source: Source, log: Log) -> None:
        self.source, self._log = source, log
        self.is_up = True
        self.outages = self.waiting = 0
        self._connection: _sprawl.Database | None = None
        self._work: queue.SimpleQueue[tuple[Sequence[Statement], Callable[[Rows], object]] | None]
        self._work = queue.SimpleQueue()
        self._done: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True, name="database")

    def now(self, *statements: Statement) -> Rows:
        """Waits, and raises `Error`. It is for the time before `start`."""
        try:
            self._connection = self._connection or self.source.connect()
            return self._connection.transact(statements)
        except Error as error:
            self._connection = None
            raise Error(f"{self.source.label}: {error}") from None

    def start(self) -> None:
        self._thread.start()

    def later(self, statements: Sequence[Statement], then: Callable[[Rows], object]) -> None:
        self.waiting += 1
        self._work.put((statements, then))

    def finish_some(self) -> None:
        while not self._done.empty():
            self.waiting -= 1
            self._done.get()()

    def close(self) -> None:
        """Abandons what is waiting."""
        self._closing.set()
        self._work.put(None)
        if self._thread.is_alive():
            self._thread.join(PARTING)
        self._connection = None

    def _serve(self) -> None:
        while not self._closing.is_set():
            try:
                job = self._work.get(timeout=HEARTBEAT)
            except queue.Empty:
                self._persist([("SELECT 1", ())])
                continue
            if job is not None and (rows := self._persist(job[0])) is not None:
                self._done.put(partial(job[1], rows))

    def _persist(self, statements: Sequence[Statement]) -> Rows | None:
        pause = FIRST_RETRY
        while not self._closing.is_set():
            try:
                rows = self.now(*statements)
            except Error as error:
                if self.is_up:
                    self.is_up, self.outages = False, self.outages + 1
                    self._log("database_down", "error", error=str(error))
                self._closing.wait(pause)
                pause = min(2 * pause, LONGEST_RETRY)
                continue
            if not self.is_up:
                self.is_up = True
                self._log("database_up")
            return rows
        return None
