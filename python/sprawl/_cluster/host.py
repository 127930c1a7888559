"""The host of a cell or a room: what its scripts ask for goes to gateways and other cells."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from sprawl._cluster.mirrored import PostCast, PostCombat, PostGame
from sprawl._jobs import Job
from sprawl._online import ChatLine
from sprawl._players import Player
from sprawl._serve.host import AuthorityHost, DistantCalls
from sprawl._serve.log import Log
from sprawl._serve.options import Options

if TYPE_CHECKING:
    from sprawl._cluster.post import Post


class PostCalls(DistantCalls):
    host: PostHost

    def queue(self, players: Iterable[Player], name: str, data: Any) -> None:
        self._tell(players, "call", method=name, arguments=json.dumps(data), tick=self.host.now)

    def _hear(self, player: Player, words: str) -> None:
        post, hearers = self.host.post, self.host.sim.game.on_chat(player, words)
        self.host.log("chat", player=player.name, text=words)
        line = ChatLine(player.name, words)._asdict()
        if hearers is self.host.players and post.is_cell:
            post.tell("gateways", "chat", line)
        else:
            self._tell(hearers or (), "chat", **line)

    def _tell(self, players: Iterable[Player], kind: str, **fields: object) -> None:
        post, numbers = self.host.post, defaultdict(list)
        for player in players:
            if (ticket := post.tickets.get(player._number)) is None or ticket.gateway:
                numbers[f"gateway:{ticket.gateway}" if ticket else "gateways"].append(
                    player._number
                )
        for channel, some in numbers.items():
            post.tell(channel, kind, {"numbers": some, **fields})


class PostHost(AuthorityHost):
    """It is opened ahead of need, and then given to one post."""

    native_class = PostGame
    native: PostGame
    calls: PostCalls
    post: Post

    def __init__(self, options: Options, log: Log) -> None:
        super().__init__(options, log)
        self.raises = False
        self._committing: set[Job | None] = set()
        self.calls, self.combat = PostCalls(self), PostCombat(self)
        self.cast = PostCast(self, self._classes)

    def ping_of(self, player: Player) -> float:
        return self.post.audience.round_trip(player._number)

    def hide(self, player: Player, id: int, hidden: bool) -> None:
        if (ticket := self.post.tickets.get(player._number)) and hidden != (id in ticket.hidden):
            (ticket.hidden.append if hidden else ticket.hidden.remove)(id)
            self.post.audience.hide(player._number, id, hidden)

    def kick(self, player: Player, reason: str) -> None:
        self.post.tell("gateways", "drop", {"numbers": [player._number], "reason": reason})
        super().kick(player, reason)

    def part_with(self, player: Player) -> None:
        self.post.part_with(player)

    def commit(self, then: Callable[[], object]) -> None:
        task = self.jobs.current

        def go_on() -> None:
            self._committing.discard(task)
            then()

        self._committing.add(task)
        self.post.keeper.commit(lambda: super(PostHost, self).commit(go_on))

    def is_paying(self, job: Job) -> bool:
        """Whether it awaits a commit and is about a player. A new start would charge twice."""
        return job in self._committing and '{"player":' in json.dumps(job._call.arguments)

    def record_result(self, match: str, result: str) -> None:
        self.post.keeper.record_result(match, result)

    def reach(self, player: Player) -> Player:
        """One who is not here may be in another cell."""
        return player
