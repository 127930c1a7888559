"""From an address to a player in a server's game, in steps that do not wait for the network."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import _sprawl
from _sprawl import Error

from sprawl._arguments import address_text
from sprawl._folders import find_game, name_of_game
from sprawl._net.mirror import RemoteHost
from sprawl._net.pins import check_pin
from sprawl._online import ACCOUNT, GUEST, NEW_ACCOUNT
from sprawl._players import Player
from sprawl._simulation import Simulation

ARRIVAL_SECONDS = 60

type Steps[T] = Generator[None, None, T]


class Greeting(NamedTuple):
    game: str
    world: str
    game_folder: Path | None
    world_folder: Path | None
    content: int
    takes_guests: bool


@dataclass
class Request:
    host: str
    port: int
    name: str = "Player"
    password: str | None = field(default=None, repr=False)
    register: bool = False
    game: Path | None = None
    world: Path | None = None
    likely_world: Path | None = None
    """For when neither `world` nor the server names one."""
    pins: bool = True
    trust: bool = False
    lag: float = 0.0
    """Milliseconds."""
    loss: float = 0.0
    """Percent."""
    seed: int = 1
    threads: int = 0
    clock: Callable[[], float] = time.monotonic

    @property
    def address(self) -> str:
        return address_text(self.host, self.port)


def finish[T](steps: Steps[T]) -> T:
    try:
        while True:
            next(steps)
            time.sleep(1 / 60)
    except StopIteration as stop:
        return stop.value  # type: ignore[no-any-return]


def _await(link: _sprawl.Link, request: Request, condition: Callable[[], object]) -> Steps[None]:
    while True:
        link.poll(request.clock())
        if (reason := link.ending()) is not None:
            raise Error(f"{request.address}: {printable(reason)}")
        if condition():
            return
        yield


def printable(words: str) -> str:
    """A server's words must not work a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in words[:500])


def _own_folder(path: bytes, marker: str) -> Path | None:
    """A server on this machine may name a folder, but not one that another user could have made."""
    try:
        owner = os.stat(os.path.join(path, marker.encode())).st_uid if path else None
    except (OSError, ValueError):
        return None
    return Path(os.fsdecode(path)) if owner in (0, os.getuid()) else None


def greet(request: Request) -> Steps[tuple[_sprawl.Link, Greeting]]:
    quality = request.lag / 1000, request.loss / 100, request.seed
    link = _sprawl.Link(request.host, request.port, *quality, _sprawl.PROTOCOL)
    yield from _await(link, request, link.greeting)
    if request.pins:
        check_pin(request.address, link.fingerprint(), request.trust)
    told = link.greeting()
    assert told is not None
    game, world, game_folder, world_folder, content, takes_guests = told
    folders = _own_folder(game_folder, "game.xml"), _own_folder(world_folder, "world.xml")
    near = folders if link.is_local() else (None, None)
    return link, Greeting(printable(game), printable(world), *near, content, takes_guests)


def _open_game(request: Request, greeting: Greeting) -> RemoteHost:
    game = request.game or find_game(greeting.game, greeting.game_folder)
    if game is None or name_of_game(game) not in (greeting.game, None):
        advice = "name your copy of it" if not find_game(greeting.game, None) else "name no game"
        raise Error(f"{request.address} plays the game '{greeting.game}': {advice}")
    world = request.world or greeting.world_folder or request.likely_world
    sim = Simulation.__new__(Simulation)
    host = sim._host = RemoteHost(sim, game.absolute(), world and world.absolute(), request.threads)
    _, world_name, world_folder = _sprawl.game_facts(host.native)
    if _sprawl.content_digest(game, world_folder) != greeting.content:
        own = "a copy that differs from its" if world_name == greeting.world else f"'{world_name}'"
        raise Error(
            f"{request.address} plays '{greeting.game}' in the world '{greeting.world}', "
            f"and this is {own}: both need the same world and prefabs"
        )
    return host


def join(request: Request) -> Steps[Player]:
    """Call `next` on it sixty times a second. It raises `Error` with the reason for a refusal."""
    link, greeting = yield from greet(request)
    link.close("")  # Opening a game may take longer than a server waits.
    if request.password is None and not greeting.takes_guests:
        raise Error(f"{request.address} takes no guests: log in with a name and a password")
    host = _open_game(request, greeting)
    link, greeting = yield from greet(request)
    kind = GUEST if request.password is None else NEW_ACCOUNT if request.register else ACCOUNT
    link.log_in(kind, request.name, request.password or "", greeting.content)
    yield from _await(link, request, link.welcome)
    host.attach(link, request.clock)
    deadline = request.clock() + ARRIVAL_SECONDS

    def has_arrived() -> bool:
        host.tick()
        if request.clock() > deadline:
            raise Error(f"{request.address}: the server has not sent the game")
        return host.is_ready

    yield from _await(link, request, has_arrived)
    return host.players.own
