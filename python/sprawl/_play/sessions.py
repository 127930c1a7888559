"""Starts what a player sits in front of: a game alone, a game on a server, or a replay."""

from __future__ import annotations

import statistics
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import _sprawl
from _sprawl import Error

from sprawl._client import Client
from sprawl._folders import game_and_world, program
from sprawl._host import describe
from sprawl._net.joining import Request, Steps, finish, join
from sprawl._net.mirror import RemoteHost
from sprawl._net.replay import ReplayHost
from sprawl._play.flags import Flags
from sprawl._players import Player
from sprawl._simulation import Simulation

PLAYER_NAME = "Player"


@dataclass
class Session:
    flags: Flags
    player: Player
    client_class: type[Client] | None = None
    """In place of the game's."""
    endings: ExitStack = field(default_factory=ExitStack)
    """What must go with it, such as a server."""
    port: int | None = None
    """On which it hosts."""
    way_back: Flags | None = None
    """Of the game alone, from whose menu it was started."""
    notice: str = ""

    def figures(self) -> dict[str, Any]:
        """For the summary."""
        host = self.player._host
        if isinstance(host, RemoteHost):
            metres = sorted(host.remote.take_corrections()) or [0.0]
            return {
                "players": len(host.players),
                "round_trip_ms": round(1000 * host.link.round_trip()),
                "correction_median": round(statistics.median(metres), 4),
                "correction_p95": round(metres[int(0.95 * (len(metres) - 1))], 4),
            }
        if isinstance(host, ReplayHost):
            seconds = {"seconds": round(host.length, 2), "position": round(host.position, 2)}
            return seconds | {"players": len(host.players), "cut_short": host.is_cut_short}
        return {}


def folders_of(flags: Flags) -> tuple[Path, Path | None]:
    """The game, and the world if it is not the game's own."""
    if flags.folder is None and flags.load:
        game, world = _sprawl.folders_of_save(flags.load)
        return game or _sprawl.city_game(), flags.world or world
    game, world = game_and_world(flags.folder, flags.world)
    if flags.load:
        saved_in = _sprawl.folders_of_save(flags.load)[0] or _sprawl.city_game()
        if saved_in.is_dir() and saved_in != game.resolve():
            print(f"warning: {flags.load} was saved in another game, {saved_in}", file=sys.stderr)
    return game, world


def alone(flags: Flags) -> Session:
    """The built-in game has no mistakes to mend, so what it raises is a fault of the flags."""
    game, world = folders_of(flags)
    built_in = game == _sprawl.city_game()
    start = None if flags.at is None else (flags.at[0], flags.at[1])
    try:
        sim = Simulation._open(
            game, world, flags.seed, flags.threads, flags.load, built_in, flags.vehicle, start
        )
        saved = sorted(sim.players, key=lambda player: player.name != PLAYER_NAME)
        player = saved[0] if flags.load and saved else sim.players.join(PLAYER_NAME)
    except Exception as error:
        report = describe(error).rstrip()
        plain = isinstance(error, Error | ValueError) if built_in else "Traceback" not in report
        if plain and not isinstance(error, SyntaxError):
            raise Error(str(error)) from None
        raise Error(f"the game cannot start:\n{report}") from None
    sim._host.raises = False
    if flags.population is not None:
        sim._host.set_population(flags.population)
    return Session(flags, player)


def _named_folders(flags: Flags) -> tuple[Path | None, Path | None]:
    return game_and_world(flags.folder, flags.world) if flags.folder else (None, flags.world)


def _password(flags: Flags) -> str | None:
    import getpass

    from sprawl._serve.database import read_secret

    if not (flags.login or flags.register or flags.password_file):
        return None
    if (password := read_secret(flags.password_file, "SPRAWL_PASSWORD")) is not None:
        return password
    if not sys.stdin.isatty():
        raise Error("there is no password: set SPRAWL_PASSWORD, or use --password-file")
    return getpass.getpass(f"Password of {flags.name}: ")


def request_of(flags: Flags, host: str, port: int) -> Request:
    request = Request(host, port, flags.name, register=flags.register, trust=flags.trust)
    request.lag, request.loss, request.seed = flags.lag, flags.loss, flags.seed
    request.threads = flags.threads
    return request


def joined(flags: Flags, request: Request) -> Steps[Session]:
    player = yield from join(request)
    player._host.raises = False
    session = Session(flags, player)
    session.endings.callback(player._host.leave)
    return session


def hosted(flags: Flags, door: list[str], others: int = 0) -> Steps[Session]:
    """Starts a server with these further flags, and joins it with that many other clients."""
    from sprawl._net.hosting import HostedServer

    game, world = folders_of(flags)
    for name in ("seed", "vehicle", "population", "at"):
        if (value := getattr(flags, name)) is not None:
            door = [*door, f"--{name}={','.join(map(str, value)) if name == 'at' else value}"]
    with ExitStack() as endings:
        server = HostedServer(game, world, door)
        endings.callback(server.close)
        yield from server.started()
        request = request_of(flags, "127.0.0.1", server.port)
        request.game, request.world, request.pins = game, world, False
        session = yield from joined(flags, request)
        for number in range(2, 2 + others):
            endings.callback(_end_client, _start_client(flags, request, number), flags.headless)
        endings.enter_context(session.endings)
        session.endings, session.port = endings.pop_all(), server.port
    return session


def _start_client(flags: Flags, request: Request, number: int) -> subprocess.Popen[bytes]:
    words = [
        request.address,
        f"--name=Player {number}",
        f"--seed={(flags.seed + number) % 2**64}",
        "--trust",
    ]
    words += [f"--lag={flags.lag}", f"--loss={flags.loss}", "--size={}x{}".format(*flags.size)]
    words += [f"--{name}" for name in ("headless", "autopilot", "hud") if getattr(flags, name)]
    words += [] if flags.ticks is None else [f"--ticks={flags.ticks}"]
    words += [] if flags.quality is None else [f"--quality={flags.quality.name}"]
    if flags.screenshot:
        words.append(
            f"--screenshot={flags.screenshot.with_stem(f'{flags.screenshot.stem}-{number}')}"
        )
    return subprocess.Popen(
        [program(), "join", *words], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL
    )


def _end_client(client: subprocess.Popen[bytes], ends_by_itself: bool) -> None:
    if not ends_by_itself:
        client.terminate()
    client.wait()


def begin(flags: Flags) -> Session:
    if flags.replay:
        from sprawl._play.replay_view import ReplayView

        host = ReplayHost(flags.replay, *_named_folders(flags), flags.threads)
        host.seek(flags.seek)
        host.speed, host.raises = flags.speed, False
        if flags.headless and flags.ticks is None:
            flags.ticks = round(60 * (host.length - host.position))
        return Session(flags, host.spectator, ReplayView)
    if not (flags.address or flags.clients):
        return alone(flags)
    if flags.address:
        request = request_of(flags, *flags.address)
        request.game, request.world = _named_folders(flags)
        request.password = _password(flags)
        return finish(joined(flags, request))
    return finish(hosted(flags, ["--port=0"], (flags.clients or 1) - 1))
