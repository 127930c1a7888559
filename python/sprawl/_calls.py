"""Calls between the server and the clients, copied and checked as a network would need."""

from __future__ import annotations

import inspect
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import sprawl
from sprawl._checks import nearest, text
from sprawl._online import ChatLine
from sprawl._plain import decode, encode, fit

if TYPE_CHECKING:
    from sprawl._behaviour import Behaviour
    from sprawl._host import Host
    from sprawl._players import Player

LONGEST_CHAT = 300
MOST_WAITING = 4096
"""For one client. A player may have none, and then the oldest are dropped."""


def _remote_methods(cls: type) -> dict[str, Callable[..., Any]]:
    members = {name: member for base in cls.__mro__[::-1] for name, member in vars(base).items()}
    return {
        name: member
        for name, member in members.items()
        if inspect.isfunction(member) and "_remote" in vars(member)
    }


def _fitted(method: Callable[..., Any], leading: int, arguments: Sequence[object]) -> list[object]:
    """The arguments as the method's annotations want them. It is given `leading` others first."""
    try:
        signature = inspect.signature(method, eval_str=True)
    except NameError:  # Such as a name that only a type checker imports.
        signature = inspect.signature(method)
    try:
        bound = signature.bind(*[None] * leading, *arguments)
    except TypeError as error:
        raise TypeError(f"{method.__qualname__}: {error}") from None
    fitted: list[object] = []
    for name, value in bound.arguments.items():
        parameter = signature.parameters[name]
        hint = Any if isinstance(parameter.annotation, str) else parameter.annotation
        for item in value if parameter.kind is parameter.VAR_POSITIONAL else [value]:
            checked = len(fitted) >= leading
            fitted.append(fit(item, hint, f"{method.__name__}'s {name}") if checked else None)
    return fitted[leading:]


def _missing(name: str, classes: Iterable[type], side: str) -> ValueError:
    names = [known for cls in classes for known in _remote_methods(cls)]
    return ValueError(f"the {side} has no @sprawl.remote method '{name}'{nearest(name, names)}")


class Calls:
    """Those on their way. None is saved."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self._to_server: list[tuple[Player, str, Any]] = []
        self._said: list[tuple[Player, str]] = []
        self._to_clients: dict[Player, deque[tuple[str, Any]]] = {}

    def to_server(self, player: Player, name: str, arguments: Sequence[object]) -> None:
        """Raises at once if no method would take it."""
        receivers = self._receivers(player._here())
        for receiver in receivers:
            if method := _remote_methods(type(receiver)).get(text(name, "a method's name")):
                data = encode(self.host, _fitted(method, 2, arguments))
                self._send_to_server(player, name, data)
                return
        raise _missing(name, map(type, receivers), "server")

    def to_clients(self, players: Iterable[Player], name: str, arguments: Sequence[object]) -> None:
        self.host.native.require_writable()
        if client := self.host.find_class(sprawl.Client):
            if (method := _remote_methods(client).get(text(name, "a method's name"))) is None:
                raise _missing(name, [client], "client")
            arguments = _fitted(method, 1, arguments)
        self.queue(players, text(name, "a method's name"), encode(self.host, list(arguments)))

    def _send_to_server(self, player: Player, name: str, data: Any) -> None:
        self._to_server.append((player, name, data))

    def queue(self, players: Iterable[Player], name: str, data: Any) -> None:
        for player in players:
            self._to_clients.setdefault(player, deque(maxlen=MOST_WAITING)).append((name, data))

    def accept(self, player: Player, name: str, data: Any) -> None:
        """From a client that is not trusted. Raises if a method would refuse the arguments.

        A name that is no remote method's is ignored: the behaviour may have only just gone.
        """
        for receiver in self._receivers(player):
            if method := _remote_methods(type(receiver)).get(name):
                if not isinstance(data, list):
                    raise TypeError("its arguments are no list")
                fitted = _fitted(method, 2, decode(self.host, data))
                self._to_server.append((player, name, encode(self.host, fitted)))
                return

    def say(self, player: Player, words: str) -> None:
        if len(words) > LONGEST_CHAT:
            raise ValueError(f"a line of chat has up to {LONGEST_CHAT} characters")
        shown = (one if one.isprintable() or one == "\u200d" else " " for one in words)
        if line := "".join(shown).strip():
            self._send_chat(player, line)

    def _send_chat(self, player: Player, words: str) -> None:
        self._said.append((player, words))

    def _hear(self, player: Player, words: str) -> None:
        hearers = self.host.sim.game.on_chat(player, words)
        self._pass_on(list(hearers or ()), ChatLine(player.name, words))

    def _pass_on(self, players: Iterable[Player], line: ChatLine) -> None:
        for player in players:
            player._chat.append(line)

    def _call_for(self, player: Player, receiver: Any, name: str, arguments: list[object]) -> None:
        self.host.cast.call(receiver, name, player, *arguments)

    def serve(self) -> None:
        """Makes the calls that clients have sent."""
        calls, self._to_server = self._to_server, []
        for player, name, data in calls:
            for receiver in self._receivers(player) if player.present else ():
                if name in _remote_methods(type(receiver)):
                    self._call_for(player, receiver, name, decode(self.host, data))
                    break
        said, self._said = self._said, []
        for player, words in said:
            if player.present:
                self.host.guard(self._hear, player, words)

    def deliver(self, player: Player, client: object) -> None:
        """Makes the calls that wait for a client. What one raises comes out."""
        waiting = self._to_clients.get(player)
        while waiting:
            name, data = waiting.popleft()
            if (method := _remote_methods(type(client)).get(name)) is None:
                raise _missing(name, [type(client)], "client")
            method(client, *_fitted(method, 1, decode(self.host, data)))

    def forget(self, player: Player) -> None:
        self._to_clients.pop(player, None)

    def _receivers(self, player: Player) -> list[Behaviour]:
        cast, id = self.host.cast, player._entity.id
        own = [cast.instance(id, name) for name in sorted(cast.classes) if cast.exists(id, name)]
        return [self.host.sim.game, *own]
