"""A whole cluster on one machine: starts each part in this process group, and again if it ends."""

from __future__ import annotations

import ctypes
import dataclasses
import gc
import os
import signal
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from _sprawl import Error

from sprawl._cluster.bus import PASSWORD_VARIABLE, Bus, address_of
from sprawl._cluster.founding import cells_of
from sprawl._cluster.member import survey
from sprawl._cluster.options import ClusterOptions
from sprawl._cluster.own_valkey import OwnValkey
from sprawl._cluster.status import status
from sprawl._folders import program
from sprawl._serve.database import Database, source_of
from sprawl._serve.door import usual_database
from sprawl._serve.host import AuthorityHost
from sprawl._serve.log import Log
from sprawl._serve.migrations import migrate

SET_DEATH_SIGNAL = 1  # For prctl.
SUPERVISED = "SPRAWL_SUPERVISED"
# Seconds.
BEFORE_RESTART = 1.0
STOPPING = 25.0


def _prepare_child() -> None:
    """Ctrl+C is for the supervisor, which stops the parts in order."""
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    ctypes.CDLL(None).prctl(SET_DEATH_SIGNAL, signal.SIGTERM)


def _words_for(options: ClusterOptions) -> list[str]:
    """The flags that a part is to have too."""
    words, usual = [], ClusterOptions()
    for name in (field.name for field in dataclasses.fields(options)):
        value, flag = getattr(options, name), f"--{name.replace('_', '-')}"
        if value == getattr(usual, name) or name in ("folder", "seconds", "json", "name"):
            continue
        for one in value if isinstance(value, list) else [value]:
            text = ",".join(map(str, one)) if isinstance(one, tuple) else one
            words.append(flag if one is True else f"{flag}={text}")
    return words + ([str(options.folder.absolute())] if options.folder else [])


class Supervisor:
    def __init__(self, options: ClusterOptions, log: Log) -> None:
        self.options, self._log = options, log
        self.wants_stop = False
        self.summary: dict[str, Any] = {}
        self._parts: dict[str, subprocess.Popen[bytes]] = {}
        self._ended_at: dict[str, float] = {}
        self._own: OwnValkey | None = None

    def _check_game(self) -> None:
        """The world is cooked once, and a mistake is told of once."""
        options = self.options
        host = AuthorityHost(options, self._log)
        cells_of(options, host.native)
        options.db = options.db or usual_database(options, host.native, "clusters")
        database = Database(source_of(options.db, options.db_password_file, True), self._log)
        migrate(database)
        database.close()

    def _start(self, name: str) -> None:
        self._ended_at.pop(name, None)
        if name == "valkey" and self._own:
            streams: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
            command = self._own.command
        else:
            role = name.partition("-")[0]
            command = [str(program()), "cluster", role, f"--name={name}", *_words_for(self.options)]
            streams = {} if role == "gateway" else {"stdin": subprocess.DEVNULL}
        environment = os.environ | {SUPERVISED: "1"}
        part = subprocess.Popen(command, env=environment, preexec_fn=_prepare_child, **streams)
        self._parts[name] = part
        if part.stdin and self._own:
            with part.stdin:
                part.stdin.write(self._own.settings)

    def _await(self, condition: Callable[[], object]) -> None:
        while not self.wants_stop:
            for name, part in self._parts.items():
                if part.poll() is not None:
                    raise Error(f"the {name} could not start")
            if condition():
                return
            time.sleep(0.05)

    def start(self) -> None:
        options = self.options
        self._check_game()
        gc.collect()
        if not options.valkey:
            self._own = OwnValkey()
            options.valkey, options.valkey_password_file = self._own.url, None
            os.environ[PASSWORD_VARIABLE] = self._own.password
            self._start("valkey")
        self._bus = bus = Bus(address_of(options.valkey, options.valkey_password_file), self._log)
        if self._own:
            self._await(lambda: bus.exchange())
        else:
            bus.connect()
        for number in range(1, options.workers + 1):
            self._start(f"worker-{number}")
        # With all there before the first lease, none has to hand a cell back.
        self._await(lambda: len(self._own_reports()) == options.workers)
        self._start("gateway")
        self._await(lambda: self._port() and not status(bus)["unheld"])
        if not self.wants_stop:
            self._announce()

    def _own_reports(self) -> list[dict[str, Any]]:
        pids = {part.pid for part in self._parts.values()}
        return [one for one in survey(self._bus)[0] if one["pid"] in pids]

    def _port(self) -> int:
        return next((one["port"] for one in self._own_reports() if "port" in one), 0)

    def _announce(self) -> None:
        options, now = self.options, status(self._bus)
        options.port = self._port()  # A gateway that starts again takes the same.
        if self._own:
            self._own.leave_note(options.port)
        assert options.db is not None
        database = source_of(options.db, options.db_password_file).label
        counts = {"workers": options.workers, "cells": len(now["cells"])}
        where = {"address": options.bind, "port": options.port, "database": database}
        self._log("listening", "info", game=now["game"], **where, **counts)

    def step(self) -> None:
        now = time.monotonic()
        for name, part in list(self._parts.items()):
            if part.poll() is None or self.wants_stop:
                continue
            if name == "gateway" and part.returncode == 0:  # Its console has said so.
                self.wants_stop = True
            elif name not in self._ended_at:
                self._ended_at[name] = now
                self._log(
                    "restarting",
                    "warning" if part.returncode else "info",
                    part=name,
                    status=part.returncode,
                )
            elif now > self._ended_at[name] + BEFORE_RESTART:
                self._start(name)
        time.sleep(0.1)

    def note_summary(self) -> None:
        with suppress(Error):
            self._bus.connect()
            self.summary = status(self._bus)

    def close(self) -> list[str]:
        """Players go first, so that the last checkpoints store them. Gives any that failed."""
        running = {name: part for name, part in self._parts.items() if part.poll() is None}
        for role in ("gateway", "worker", "valkey"):
            parts = [part for name, part in running.items() if name.startswith(role)]
            for part in parts:
                part.terminate()
            for part in parts:
                try:
                    part.wait(STOPPING)
                except subprocess.TimeoutExpired:
                    part.kill()
        if self._own:
            self._own.remove_note()
        return [name for name, part in running.items() if part.wait() not in (0, -signal.SIGTERM)]
