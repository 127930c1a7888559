"""Components with code, and the marks that their methods can carry."""

from __future__ import annotations

import inspect
import re
import sys
from collections.abc import Callable, Coroutine, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Self, get_origin

from _sprawl import DestroyedError, Error

from sprawl._checks import nearest, text
from sprawl._fields import Field, annotated_field

if TYPE_CHECKING:
    from sprawl._entity import Entity
    from sprawl._host import Host
    from sprawl._jobs import Task
    from sprawl._players import Player
    from sprawl._records import Contact
    from sprawl._simulation import Simulation

MOST_FIELDS = 31
STARTED = Field("_started", "flag", False, visible="server")
"""Hidden in every behaviour, so that `on_start` runs once, whatever saves come between."""

NEVER_ASYNC = ("on_wake", "on_tick", "on_stop", "on_quit")
HANDLERS = ("on_start", "on_enter", "on_leave", "on_contact", "on_wake", "on_tick", "on_stop")

type Outcome = Coroutine[Any, Any, object] | None
"""A handler that gives this may be `async`. It is then started as a task."""


def remote[F: Callable[..., object]](method: F) -> F:
    """Lets the other side call a method of the `Game`, of a player's behaviour or of a `Client`."""
    vars(method)["_remote"] = True
    return method


def on[F: Callable[..., object]](event: str) -> Callable[[F], F]:
    """Has a behaviour's method called on an event, with the arguments that were sent."""
    text(event, "the event's name")

    def mark(method: F) -> F:
        vars(method).setdefault("_events", []).append(event)
        return method

    return mark


class _Stored:
    """Makes an attribute a field of the behaviour's component."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.cached: tuple[object, object] = (None, None)

    def __get__(self, behaviour: Behaviour | None, owner: type) -> Any:
        if behaviour is None:
            return self.field.default
        host = behaviour._present()
        raw = host.native.read(behaviour._id, behaviour._component, self.field.name)
        if self.field.kind != "json":
            return self.field.load(host, raw)
        if self.cached[0] != (host, raw):
            try:
                value = self.field.load(host, raw)
            except (ValueError, TypeError, LookupError):  # Its annotation has been edited.
                label = f"{owner.__name__}.{self.field.name}"
                print(f"warning: {label} cannot be {raw!r:.60}, so it is reset", file=sys.stderr)
                value = self.field.default
            self.cached = (host, raw), value
        return self.cached[1]

    def __set__(self, behaviour: Behaviour, value: object) -> None:
        if behaviour._constructing:
            name = self.field.name
            raise Error(f"set {name} in on_start: __init__ runs again after each load and sleep")
        raw = self.field.store(behaviour._host, value)
        behaviour._present().native.write(behaviour._id, behaviour._component, self.field.name, raw)


class Behaviour:
    """A component with code. Its annotated attributes are fields, which XML sets and saves keep.

    Give it the handlers that it needs. Without `on_tick`, it costs nothing per tick.
    """

    _component: ClassVar[str]
    _fields: ClassVar[dict[str, Field]] = {}
    _handlers: ClassVar[frozenset[str]] = frozenset()
    _listeners: ClassVar[dict[str, list[str]]] = {}

    _host: Host
    _id: int
    _player: Player | None = None
    """For `on_stop`."""
    _constructing = False
    _gone = False
    _awake = False
    _failed = False

    entity: Entity
    """What it belongs to."""
    sim: Simulation
    """The simulation that it is in."""

    def __new__(cls, *arguments: object, **fields: object) -> Self:
        raise TypeError(f"make a behaviour with entity.add({cls.__name__})")

    def __init_subclass__(cls) -> None:
        if "__slots__" in vars(cls):
            raise TypeError(f"{cls.__name__} cannot have __slots__, which a reload could not keep")
        is_game = any(base.__qualname__ == "Game" and _is_ours(base) for base in cls.__mro__)
        words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", cls.__name__)
        cls._component = "game" if is_game else words.lower()
        cls._fields = _fields_of(cls)
        for name, field in cls._fields.items():
            setattr(cls, name, _Stored(field))
        own = {
            name: inspect.getattr_static(cls, name)
            for base in reversed(cls.__mro__)
            if not _is_ours(base)
            for name in vars(base)
        }
        cls._handlers = frozenset(name for name in HANDLERS if name in own)
        for name in NEVER_ASYNC:
            if inspect.iscoroutinefunction(own.get(name)):
                raise TypeError(f"{cls.__name__}.{name} cannot be async: have it start a task")
        _warn_of_strays(cls)
        cls._listeners = {}
        for name, member in own.items():
            for event in vars(member).get("_events", ()) if inspect.isfunction(member) else ():
                cls._listeners.setdefault(event, []).append(name)

    def __repr__(self) -> str:
        if self._gone or not self.entity.alive:
            return f"<{type(self).__name__} that is gone>"
        values = "".join(f" {name}={getattr(self, name)!r}" for name in self._fields)
        return f"<{type(self).__name__}{values}>"

    def _present(self) -> Host:
        if self._gone:
            raise DestroyedError(f"this {type(self).__name__} is removed, destroyed or asleep")
        return self._host

    @property
    def player(self) -> Player:
        """The player who has it, or on whose body it is. It raises `Error` if there is none."""
        if (found := self._player if self._gone else self.entity.player) is None:
            raise Error(f"this {type(self).__name__} belongs to no player")
        return found

    def start[T](
        self, function: Callable[..., Coroutine[Any, Any, T]], /, *args: object, **kwargs: object
    ) -> Task[T]:
        """As `sim.start`, but the task sleeps and ends with this behaviour."""
        return self._present().jobs.start(function, args, kwargs, self)

    def on_start(self) -> Outcome:
        """Runs once in its life."""
        return None

    def on_wake(self) -> None:
        """Runs after `on_start`, and whenever it comes back from a save or with its sector."""

    def on_tick(self) -> None:
        """Runs 60 times a second, after physics."""

    def on_enter(self, other: Entity) -> Outcome:
        """Runs when a body enters a trigger at or under its entity."""
        return None

    def on_leave(self, other: Entity) -> Outcome:
        """Runs when a body leaves such a trigger, perhaps by being destroyed."""
        return None

    def on_contact(self, contact: Contact) -> Outcome:
        """Runs when a vehicle, or a body with `contacts`, at or under its entity hits something."""
        return None

    def on_stop(self) -> None:
        """Runs when it has been removed, destroyed or put to sleep. Its fields are gone."""


def _is_ours(base: type) -> bool:
    return base.__module__ in (__name__, "builtins")


def _warn_of_strays(cls: type[Behaviour]) -> None:
    """A method may have any name, but one that is nearly a handler's is probably a slip."""
    known = [name for base in cls.__mro__ if _is_ours(base) for name in vars(base)]
    for name, member in vars(cls).items():
        unmarked = inspect.isfunction(member) and not vars(member)
        if name.startswith("on_") and name not in known and unmarked:
            advice = nearest(name, known)
            print(f"warning: {cls.__name__}.{name} is no handler{advice}", file=sys.stderr)


def _fields_of(cls: type[Behaviour]) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    for base in reversed(cls.__mro__[1:]):
        fields |= vars(base).get("_fields", {})
    # A default alone overrides an inherited one.
    annotations = {name: old.annotation for name, old in fields.items() if name in vars(cls)}
    mixins = [base for base in cls.__mro__[::-1] if not issubclass(base, Behaviour)]
    defaults = {name: value for base in (*mixins, cls) for name, value in vars(base).items()}
    written = {
        name: hint
        for base in (*mixins, cls)
        for name, hint in inspect.get_annotations(base).items()
        if name[0] != "_" and (base is cls or (name in vars(base) and name not in fields))
    }
    for name, hint in (annotations | written).items():
        try:
            annotation = _evaluated(hint, cls)
            if ClassVar in (annotation, get_origin(annotation)):
                continue
            if name in ("entity", "sim", "start"):
                raise TypeError("every behaviour has an attribute of that name")
            if name not in defaults:
                raise TypeError("a field needs a default")
            fields[name] = annotated_field(name, annotation, defaults[name])
        except (TypeError, ValueError, NameError) as error:
            raise TypeError(f"{cls.__name__}.{name}: {error}") from None
    if len(fields) > MOST_FIELDS:
        raise TypeError(f"{cls.__name__} has {len(fields)} fields; the limit is {MOST_FIELDS}")
    return fields


def _evaluated(hint: Any, cls: type) -> Any:
    if isinstance(hint, str):
        hint = eval(hint, vars(inspect.getmodule(cls) or inspect))
    return getattr(hint, "__value__", hint)


class Game(Behaviour):
    """A game's rules. A simulation has one, as `sim.game`."""

    def on_join(self, player: Player) -> Outcome:
        """Runs when a player joins, who has no body yet. By default, it gives the player a car."""
        if self._host.has_world:
            player.respawn()
        return None

    def on_respawn(self, player: Player) -> Outcome:
        """Runs when a player has been given a new body."""
        return None

    def on_quit(self, player: Player) -> None:
        """Runs just before a player leaves."""

    def on_chat(self, player: Player, text: str) -> Iterable[Player]:
        """Gives those who hear a line of chat. By default, all do."""
        return self.sim.players
