"""`sprawl bots`: many light clients in one process."""

import json
import resource
import statistics
import sys
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import _sprawl
from _sprawl import Error

from sprawl import _arguments as forms
from sprawl._folders import find_game, game_and_world
from sprawl._made_world import made_world
from sprawl._net.joining import Greeting, Request, finish, greet, printable

TURNS = 5  # In a snapshot's time, each for a share of the bots.
TURN_SECONDS = 0.05 / TURNS
MOST_JOINING = 24
SPARE_FILES = 64


@dataclass
class Flags:
    address: tuple[str, int] = ("", 0)
    folder: Path | None = None
    world: Path | None = None
    count: int = 10
    seconds: float = 60.0
    at: tuple[float, ...] | None = None
    lag: float = 0.0
    loss: float = 0.0
    seed: int = 1
    json: bool = False


def _read_flags(words: list[str]) -> Flags:
    parser = forms.Parser("bots", "HOST:PORT [GAME or WORLD]", "Load a server that takes guests")
    parser.value("address", "HOST:PORT", forms.address, "The server's, such as 192.0.2.7:27450")
    parser.folder("The server's, if it is on another machine and not in the default city")
    parser.value("--world", "WORLD", forms.path, "The game is played in this world")
    parser.value("--count", "N", forms.whole(1, 10_000), "From 1 to 10,000; by default, 10")
    parser.value("--seconds", "N", forms.real(0, 1e7), "To drive, once all are in; by default, 60")
    parser.value("--at", "X,Z", forms.place, "Keep near this place, in metres")
    parser.value("--seed", "N", forms.whole(0, 2**63), "Picks the routes")
    parser.link_quality()
    parser.switch("--json", "Print the report as JSON")
    return parser.read(words, Flags())


def _find_world(flags: Flags, greeting: Greeting) -> Path:
    """Bots route by the same lanes as the server has."""
    game, world = game_and_world(flags.folder, flags.world)
    if flags.folder is None:
        game = find_game(greeting.game, greeting.game_folder) or game
    world = world or greeting.world_folder or made_world(game) or _sprawl.default_city()
    if _sprawl.content_digest(game, world) != greeting.content:
        raise Error(
            f"the server plays '{greeting.game}' in the world '{greeting.world}': "
            "name the same game and world, whose roads the bots need"
        )
    return world


def _allow_sockets(count: int) -> None:
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if most != resource.RLIM_INFINITY and most < count + SPARE_FILES:
        raise Error(f"each bot needs a socket, and this process may open only {most} files")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, count + SPARE_FILES), most))


def _drive(bots: _sprawl.Bots, flags: Flags) -> None:
    added = turn = 0
    end = float("inf")
    due = time.monotonic()
    while (now := time.monotonic()) < end:
        joining = bots.step(now, turn := (turn + 1) % TURNS, TURNS)
        if added == flags.count and not joining:
            end = min(end, now + flags.seconds)
        for _ in range(min(MOST_JOINING - joining, flags.count - added)):
            added += 1
            lag, loss = flags.lag / 1000, flags.loss / 100
            bots.add(*flags.address, f"Bot {added}", lag, loss, flags.seed + added)
        due = max(due + TURN_SECONDS, now)
        time.sleep(max(due - time.monotonic(), 0))


def _report(bots: _sprawl.Bots) -> dict[str, Any]:
    reports = bots.reports()
    played = [report for report in reports if report[0]]
    rates = [8 * bytes_in / 1000 / max(seconds, 1) for *_, bytes_in, seconds, _, _ in played]

    def median(column: int) -> float:
        return float(statistics.median([report[column] for report in played] or [0]))

    return {
        "connected": len(played),
        "dropped": sum(report[1] is not None for report in played),
        "metres_median": round(median(2), 1),
        "entities_seen_median": median(3),
        "handoffs": sum(report[7] for report in played),
        "kilobits_median": round(statistics.median(rates or [0]), 1),
        "kilobits_most": round(max(rates, default=0), 1),
        "round_trip_ms_median": round(1000 * median(6)),
        "endings": Counter(printable(report[1]) for report in reports if report[1] is not None),
    }


def main(command: str, words: list[str]) -> int:
    flags = _read_flags(words)
    try:
        _allow_sockets(flags.count)
        request = Request(*flags.address, pins=False)
        link, greeting = finish(greet(request))
        link.close("")
        if not greeting.takes_guests:
            raise Error(f"{request.address} takes no guests: start it with --guests")
        bots = _sprawl.Bots(_find_world(flags, greeting), greeting.content, flags.at)
        try:
            _drive(bots, flags)
        except KeyboardInterrupt:
            print("Stopped early.", file=sys.stderr)
    except Error as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    report = _report(bots)
    bots.close()
    if flags.json:
        print(json.dumps(report))
    else:
        print(
            "{connected} connected and {dropped} dropped. The median bot drove "
            "{metres_median:.0f} m, saw {entities_seen_median:.0f} things and received "
            "{kilobits_median:.0f} kbit/s.".format(**report)
        )
    for reason, count in report["endings"].items():
        print(f"warning: {count} ended: {reason}", file=sys.stderr)
    return 0 if report["connected"] else 1
