"""A server and its clients in one process, for a game's tests.

`from sprawl.testing import network` gives a test file the pytest fixture of that name.
"""

from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from time import sleep
from typing import Any, Self

import _sprawl
import pytest

from sprawl._checks import FilePath
from sprawl._client import Client
from sprawl._net.joining import Request, join
from sprawl._net.mirror import RemoteHost
from sprawl._players import Player
from sprawl._seat import Seat
from sprawl._serve.log import Log
from sprawl._serve.options import Options
from sprawl._serve.server import Server
from sprawl._simulation import TICK_SECONDS, Simulation

__all__ = ["Network", "network"]


class Network:
    """A real server and real clients, over loopback, which tick together as fast as they can.

    `lag` is milliseconds there and back, and `loss` is the percentage of packets lost each way.
    `db` is what `--db` takes; by default, nothing is kept. A script's exception is raised again.
    """

    def __init__(
        self,
        game: FilePath,
        *,
        world: FilePath | None = None,
        seed: int = 1,
        lag: float = 0.0,
        loss: float = 0.0,
        db: FilePath = "none",
    ) -> None:
        folders = Path(game), None if world is None else Path(world)
        options = Options(*folders, port=0, guests=True, db=str(db), seed=seed, threads=1)
        self._server = Server(options, Log(as_json=False), _sprawl.Identity.make())
        self._quality = lag, loss
        self._seeds = count(seed)
        self._seats: list[Seat] = []
        self._now = 0.0
        self._is_open = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def sim(self) -> Simulation:
        """The server's, which a test may change."""
        return self._server.host.sim

    def join(
        self, name: str = "Player", password: str | None = None, register: bool = False
    ) -> Any:
        """Starts the game's `Client`, and ticks until it is in. A refusal raises `sprawl.Error`."""
        request = Request("127.0.0.1", self._server.native.port(), name, password, register)
        request.lag, request.loss = self._quality
        request.pins, request.threads, request.seed = False, 1, next(self._seeds)
        request.clock = lambda: self._now
        steps = join(request)
        try:
            while True:
                next(steps)
                self.tick()
        except StopIteration as stop:
            seat = Seat(stop.value)
        self._seats.append(seat)
        seat.start()
        return seat.client

    def player(self, client: Client) -> Player:
        """The client's player, as the server has it."""
        return self._server.host.players._numbered(client.player._number)

    def hold(self, client: Client, *actions: str) -> None:
        """Holds these actions from now on, and lets go of the others."""
        client._seat.held = list(actions)

    def ending(self, client: Client) -> str | None:
        """Why its connection has ended, if it has."""
        return client._seat.host.ending

    def corrections(self, client: Client) -> list[float]:
        """Metres by which each snapshot since the last call has moved its predicted body."""
        host = client._seat.host
        assert isinstance(host, RemoteHost)
        return host.remote.take_corrections()

    def tick(self, count: int = 1) -> None:
        """Runs ticks of the server and of every client."""
        for _ in range(count):
            self._now += TICK_SECONDS
            self._server.tick(self._now)
            if self._server.is_waiting:
                sleep(TICK_SECONDS / 4)  # Databases and passwords take real time.
            for seat in self._seats:
                if seat.host.ending is None:
                    seat.tick_with_controls()

    def run(self, seconds: float = 60.0, *, until: Callable[[], object] | None = None) -> None:
        """As `Simulation.run`."""
        for _ in range(round(seconds / TICK_SECONDS)):
            if until is not None and until():
                return
            self.tick()
        if until is not None and not until():
            raise TimeoutError(f"the condition did not hold within {seconds:g} s")

    def close(self) -> None:
        """The clients leave, and the server saves and stops."""
        if self._is_open:
            self._is_open = False
            for seat in self._seats:
                seat.host.leave()
            self._server.close()


@pytest.fixture
def network() -> Iterator[Callable[..., Network]]:
    """A function that takes the arguments of `Network`. What it makes is closed after the test."""
    made: list[Network] = []

    def make(*arguments: Any, **options: Any) -> Network:
        made.append(Network(*arguments, **options))
        return made[-1]

    yield make
    for one in made:
        one.close()
