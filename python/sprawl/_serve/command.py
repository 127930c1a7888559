"""Runs a server in real time, until it is told to stop."""

import gc
import json
import os
import signal
import sys
import time

import _sprawl
from _sprawl import Error

from sprawl._host import describe
from sprawl._serve.console import Console
from sprawl._serve.governor import Governor
from sprawl._serve.log import Log
from sprawl._serve.metrics import Metrics
from sprawl._serve.options import read_options
from sprawl._serve.server import Server
from sprawl._simulation import TICK_SECONDS

LONGEST_ARREARS = 0.1  # Seconds that are made up for after slow ticks. Beyond them, the game slows.


def _run(server: Server, metrics: Metrics) -> None:
    console = Console(server)
    console.listen()

    def stop(number: int, frame: object) -> None:
        console.wants_stop = True
        signal.signal(number, signal.SIG_DFL)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    options = server.options
    game, world, _ = _sprawl.game_facts(server.host.native)
    server.log(
        "listening",
        address=options.bind,
        port=server.native.port(),
        game=game,
        world=world,
        database=server.database and server.database.source.label,
        resumed=server.is_resumed,
        fingerprint=server.native.fingerprint(),
        metrics_port=None
        if options.metrics_port is None
        else metrics.publish(options.metrics_port),
    )
    governor = None if options.no_thinning else Governor(server.native)
    gc.freeze()
    due = time.monotonic()
    end = due + (float("inf") if options.seconds is None else options.seconds)
    while not console.wants_stop and (start := time.monotonic()) < end:
        server.tick(start)
        console.keep_up()
        now = time.monotonic()
        metrics.note_tick(start, now - start)
        if governor:
            governor.note_tick(start, now - start)
            metrics.population_share = governor.share
        due = max(due + TICK_SECONDS, now - LONGEST_ARREARS)
        time.sleep(max(due - now, 0))


def main(command: str, words: list[str]) -> int:
    options = read_options(words)
    log = Log(as_json=options.log == "json" if options.log else not sys.stderr.isatty())
    output = os.dup(1)
    if options.json:
        os.dup2(2, 1)
    try:
        server = Server(options, log)
        server.host.raises = False
        metrics = Metrics(server)
        try:
            _run(server, metrics)
        except Error:  # It has come between ticks, so the game is whole.
            server.close()
            raise
        server.close()
    except Exception as error:
        log("failed", "error", error=str(error) if isinstance(error, Error) else describe(error))
        return 1
    log("stopped")
    if options.json:
        os.write(output, f"{json.dumps(metrics.summary())}\n".encode())
    return 0
