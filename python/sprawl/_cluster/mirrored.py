"""Takes what a script does to another cell's entity to that cell."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import _sprawl
from _sprawl import DestroyedError, Error

from sprawl import _news
from sprawl._behaviour import Behaviour
from sprawl._cast import Cast, Key
from sprawl._combat import Combat
from sprawl._combat_records import Damage
from sprawl._entity import Entity, Kind
from sprawl._plain import decode, encode

if TYPE_CHECKING:
    from collections.abc import Iterator

    from sprawl._cluster.host import PostHost

# Methods of `_sprawl.Game` that change the entity which they are given first, and what each gives
# here if that is elsewhere.
FORWARDED: dict[str, object] = {
    **dict.fromkeys(("add", "remove", "write", "destroy", "keep", "set_properties")),
    **dict.fromkeys(("place", "set_local_pose", "set_velocity", "set_tint", "play", "gesture")),
    **dict.fromkeys(("knock_down", "detonate")),
    "damage": 0.0,
    "fire": 0,
    "get_out": False,
}
# Those that need their entities in one cell, and the places of those among their arguments.
REFUSED = {"set_parent": (0, 1), "throw": (0, 2), "set_body": (1,), "create": (2,), "spawn": (3,)}


class PostGame(_sprawl.Game):
    send_on: Callable[[int, str, Any], bool] = staticmethod(lambda id, kind, data: False)
    """Sends an errand for an entity, and says whether that is elsewhere."""
    add_player: Callable[[], int]

    def join(self) -> int:
        return self.add_player()


def _forwarding(name: str) -> Callable[..., object]:
    method, result = getattr(_sprawl.Game, name), FORWARDED[name]

    def forward(game: PostGame, id: int, *arguments: object) -> object:
        return result if game.send_on(id, name, arguments) else method(game, id, *arguments)

    return forward


def _refusing(name: str) -> Callable[..., object]:
    method = getattr(_sprawl.Game, name)

    def refuse(game: PostGame, *arguments: Any) -> object:
        if any(_sprawl.is_foreign(game, arguments[place]) for place in REFUSED[name]):
            raise Error("the entity is only mirrored here, from another cell of the cluster")
        return method(game, *arguments)

    return refuse


for _name in (*FORWARDED, *REFUSED):
    setattr(PostGame, _name, (_forwarding if _name in FORWARDED else _refusing)(_name))


def _orders(cls: type[Behaviour]) -> Iterator[str]:
    """The game's own methods that give nothing back, and so can run elsewhere."""
    for name, member in inspect.getmembers_static(cls, inspect.isfunction):
        is_order = member.__annotations__.get("return", "") in (None, "None")
        if is_order and not name.startswith("_") and member.__module__ != Behaviour.__module__:
            yield name


class PostCast(Cast):
    host: PostHost

    def instance(self, id: int, name: str) -> Behaviour:
        is_new = name not in self.objects.get(id, ())
        made = super().instance(id, name)
        if is_new and _sprawl.is_foreign(self.host.native, id):
            self._forward_orders(made)
        return made

    def elsewhere(self, entity: Entity, kind: Kind) -> Behaviour | None:
        cls = self.classes.get(self.name_of(kind))
        if cls is None or not self.host.post.is_cell or self.host.native.sleeps(entity.id):
            return None
        made = object.__new__(cls)
        made._host, made._id, made._gone = self.host, entity.id, True
        made.entity, made.sim = entity, self.host.sim
        self._forward_orders(made)
        return made

    def _forward_orders(self, made: Behaviour) -> None:
        order = partial(self._order, made._id, made._component)
        vars(made).update({one: partial(order, one) for one in _orders(type(made))})

    def _order(self, id: int, name: str, method: str, /, *args: Any, **kwargs: Any) -> None:
        self.host.native.send_on(id, "method", [name, method, encode(self.host, [[*args], kwargs])])

    def _wake(self, key: Key) -> None:
        if not _sprawl.is_foreign(self.host.native, key[0]):
            super()._wake(key)


class PostCombat(Combat):
    """Harm is told of in its culprit's cell too, so that the game can give the credit."""

    host: PostHost

    def take_news(self) -> Iterator[tuple[str, dict[str, object]]]:
        for event, arguments in super().take_news():
            if isinstance(harm := arguments.get("damage"), Damage) and harm.attacker:
                self.host.native.send_on(
                    harm.attacker.id, "event", [event, encode(self.host, harm)]
                )
            yield event, arguments


def _as_raw(value: Any) -> Any:
    """JSON has made lists of tuples."""
    if isinstance(value, dict):
        return {key: _as_raw(item) for key, item in value.items()}
    return tuple(map(_as_raw, value)) if isinstance(value, list) else value


def run_errand(host: PostHost, id: int, kind: str, data: Any) -> None:
    """One that has come from another cell."""
    if kind in FORWARDED:
        try:
            getattr(host.native, kind)(id, *_as_raw(data))
        except (DestroyedError, KeyError):  # It, or its component, has gone meanwhile.
            return
    elif kind == "event":
        _news.announce(host, data[0], {"damage": decode(host, data[1])})
    elif host.cast.exists(id, data[0]):
        args, kwargs = decode(host, data[2])
        host.cast.call(host.cast.instance(id, data[0]), data[1], *args, **kwargs)
