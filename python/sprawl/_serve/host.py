"""The host of a game that is served: what its scripts ask for goes to the clients."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from sprawl._calls import Calls
from sprawl._folders import game_and_world
from sprawl._host import Host
from sprawl._maths import Rotation, Vec3
from sprawl._online import ChatLine
from sprawl._players import Player
from sprawl._serve.attempts import Attempts
from sprawl._serve.log import Log
from sprawl._serve.options import Options
from sprawl._simulation import Simulation

if TYPE_CHECKING:
    from sprawl._serve.server import Server


class DistantCalls(Calls):
    """With clients that are not trusted."""

    def take_call(self, player: Player, name: str, arguments: str) -> None:
        try:
            data = json.loads(arguments)
            json.dumps(data, ensure_ascii=False).encode()  # Half of a character fails here.
            self.accept(player, name, data)
        except Exception as error:
            self.host.kick(player, f"the client is dropped: its call will not do: {error!s:.200}")

    def _call_for(self, player: Player, receiver: Any, name: str, arguments: list[object]) -> None:
        """One client's arguments must not stop the rules for all."""
        if not self.host.cast.try_call(receiver, name, player, *arguments):
            self.host.kick(player, f"the client is dropped: its call of {name} has failed")


class ServedCalls(DistantCalls):
    host: ServedHost

    def queue(self, players: Iterable[Player], name: str, data: Any) -> None:
        peers = [player._peer for player in players if player._peer]
        self.host.share().call(peers, name, json.dumps(data, separators=(",", ":")), self.host.now)

    def _pass_on(self, players: Iterable[Player], line: ChatLine) -> None:
        self.host.server.log("chat", player=line.speaker, text=line.text)
        self.host.share().chat([player._peer for player in players if player._peer], *line)


class AuthorityHost(Host):
    """A server's, or that of a cluster's cell or room."""

    is_online = True

    def __init__(self, options: Options, log: Log) -> None:
        self.log = log
        self._reports = Attempts(burst=3, seconds_each=60)  # An `on_tick` may fail in every tick.
        sim = Simulation.__new__(Simulation)
        game, world = game_and_world(options.folder, options.world)
        folders = game.absolute(), world and world.absolute()
        super().__init__(sim, *folders, options.seed, options.threads, side="server")
        sim._host = self
        self.vehicle = options.vehicle or self.vehicle
        self.start = Vec3(options.at[0], 0, options.at[1]) if options.at else None

    def check_vehicle(self) -> None:
        """A wrong name must not wait for the first player."""
        self.native.destroy(self.native.spawn(self.vehicle, Vec3(), Rotation(), 0))

    def print_failure(self, report: str) -> None:
        if self._reports.take(report, self.wall_time):
            self.log("script_failed", "error", error=report.rstrip())


class ServedHost(AuthorityHost):
    calls: ServedCalls

    def __init__(self, server: Server) -> None:
        self.server = server
        super().__init__(server.options, server.log)
        self.calls = ServedCalls(self)

    def ping_of(self, player: Player) -> float:
        return self.share().round_trip(player._peer)

    def hide(self, player: Player, id: int, hidden: bool) -> None:
        self.share().hide(player._peer, id, hidden)

    def kick(self, player: Player, reason: str) -> None:
        self.server.dismiss(player, reason)

    def part_with(self, player: Player) -> None:
        self.server.part_with(player)

    def record_result(self, match: str, result: str) -> None:
        if self.server.keeper:
            self.server.keeper.record_result(match, result)

    def commit(self, then: Callable[[], object]) -> None:
        if keeper := self.server.keeper:
            keeper.commit(lambda: super(ServedHost, self).commit(then))
        else:
            super().commit(then)
