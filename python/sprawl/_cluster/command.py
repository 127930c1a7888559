"""Runs one role of a cluster, or all of them, until it is told to stop."""

import gc
import json
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import closing

from _sprawl import Error

from sprawl._cluster import status
from sprawl._cluster.bus import Bus, address_of
from sprawl._cluster.gateway import Gateway
from sprawl._cluster.options import ClusterOptions, read_options
from sprawl._cluster.own_valkey import find_own
from sprawl._cluster.supervisor import SUPERVISED, Supervisor
from sprawl._cluster.worker import Worker
from sprawl._host import describe
from sprawl._serve.console import Console
from sprawl._serve.database import Database, source_of
from sprawl._serve.log import Log
from sprawl._serve.migrations import migrate


def _stop_on_signals(part: Console | Worker | Supervisor) -> None:
    def stop(number: int, frame: object) -> None:
        part.wants_stop = True
        if SUPERVISED not in os.environ:  # A part may be told by its supervisor and its group.
            signal.signal(number, signal.SIG_DFL)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)


def _timer(options: ClusterOptions) -> Callable[[], bool]:
    """Gives whether --seconds are over."""
    end = time.monotonic() + (float("inf") if options.seconds is None else options.seconds)
    return lambda: time.monotonic() >= end


def _work(options: ClusterOptions, log: Log, bus: Bus, database: Database) -> None:
    worker = Worker(options, log, bus, database)
    database.start()
    _stop_on_signals(worker)
    log("working", worker=worker.member.name)
    is_over = _timer(options)
    try:
        while not worker.is_done:
            worker.wants_stop |= is_over()
            worker.step()
    finally:
        worker.member.resign()


def _hold_the_gate(options: ClusterOptions, log: Log, bus: Bus, database: Database) -> None:
    gateway = Gateway(options, log, bus, database)
    database.start()
    console = Console(gateway)
    console.listen()
    _stop_on_signals(console)
    event = "gateway_open" if SUPERVISED in os.environ else "listening"
    door = {"port": gateway.native.port(), "fingerprint": gateway.native.fingerprint()}
    log(event, "info", address=options.bind, game=gateway.plan.game, **door)
    gc.freeze()
    is_over = _timer(options)
    with closing(gateway):
        while not (console.wants_stop or is_over()):
            gateway.step()
            console.keep_up()
    gateway.member.resign()


def _supervise(options: ClusterOptions, log: Log) -> None:
    output = os.dup(1)
    if options.json:
        os.dup2(2, 1)
    supervisor = Supervisor(options, log)
    _stop_on_signals(supervisor)
    try:
        supervisor.start()
        is_over = _timer(options)
        while not (supervisor.wants_stop or is_over()):
            supervisor.step()
        if options.json:
            supervisor.note_summary()
    finally:
        unclean = supervisor.close()
    if unclean:
        raise Error(f"these have not stopped as they should: {', '.join(unclean)}")
    if options.json:
        os.write(output, f"{json.dumps(supervisor.summary)}\n".encode())


def _connect(options: ClusterOptions, log: Log) -> Bus:
    url, file = options.valkey, options.valkey_password_file
    bus = Bus(address_of(url, file) if url else find_own(options.port), log)
    bus.connect()
    return bus


def _play_role(options: ClusterOptions, log: Log) -> None:
    assert options.db is not None
    bus = _connect(options, log)
    with closing(Database(source_of(options.db, options.db_password_file, True), log)) as database:
        migrate(database)
        (_work if options.role == "worker" else _hold_the_gate)(options, log, bus, database)
    if options.json:
        print(json.dumps({"processor_seconds": time.process_time(), "bytes_sent": bus.bytes_sent}))


def main(command: str, words: list[str]) -> int:
    options = read_options(words)
    as_json = options.log == "json" if options.log else not sys.stderr.isatty()
    log = Log(as_json, source=options.name if options.role in ("gateway", "worker") else None)
    if options.role in ("status", "drain"):
        try:
            status.run(_connect(options, log), options.role, options.name, options.json)
        except Error as error:
            print(f"error: {error}", file=sys.stderr)
            return 1
        return 0
    try:
        (_play_role if options.role else _supervise)(options, log)
    except Exception as error:
        log("failed", "error", error=str(error) if isinstance(error, Error) else describe(error))
        return 1
    log("stopped")
    return 0
