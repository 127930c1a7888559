"""A simulation's behaviours: their classes, their objects, and the calls to their handlers."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from _sprawl import Error, Rows

from sprawl._behaviour import STARTED, Behaviour
from sprawl._checks import nearest
from sprawl._component import Component
from sprawl._entity import Entity, Kind
from sprawl._fields import Field
from sprawl._waits import Resume, Undo, Wait

if TYPE_CHECKING:
    from _sprawl import ComponentTuple

    from sprawl._host import Host

AWAITED = "_awaited"
"""An empty component on an entity whose end is awaited, which puts that end in the journal."""

CREDITS = frozenset({"owner", "shooter", "last_attacker"})
"""Fields that the engine holds as ids, to outlast what they name, and scripts see as entities."""

type Key = tuple[int, str]
"""An entity's id and a component's name."""
type Classes = dict[str, type[Behaviour]]


def declaration(cls: type[Behaviour]) -> ComponentTuple:
    return cls._component, [field.declaration() for field in (*cls._fields.values(), STARTED)]


def declarations(classes: Classes) -> list[ComponentTuple]:
    return [(AWAITED, []), *(declaration(classes[name]) for name in sorted(classes))]


class Cast:
    """A behaviour with no handler gets its object only when a script asks for it."""

    def __init__(self, host: Host, classes: Classes) -> None:
        self.host = host
        self.classes = dict(classes)
        self.visitors: Classes = {}
        """Those of `classes` that are defined outside the game, as by a test."""
        self.objects: dict[int, dict[str, Behaviour]] = {}
        self._schemas: dict[str, Mapping[str, Field]] = {}
        self._meshes: set[str] = set()
        self._names: frozenset[str] = frozenset()
        self._hearers: dict[str, dict[Key, Behaviour]] = {}
        """By event; "" is the tick."""
        self._in_order: dict[str, list[Behaviour]] = {}

    # Kinds.

    def name_of(self, kind: Kind) -> str:
        """The component's name. A class from outside the game is declared on first use."""
        if isinstance(kind, str):
            return kind
        if not isinstance(kind, type) or not issubclass(kind, Behaviour) or kind is Behaviour:
            raise TypeError(f"expected a component's name or a behaviour's class, not {kind!r}")
        known = self.classes.get(kind._component)
        if known is None:
            self.host.native.declare(declaration(kind))
            self.classes[kind._component] = self.visitors[kind._component] = kind
            self._names = frozenset()
        elif known.__qualname__ != kind.__qualname__ and kind._component != "game":
            raise Error(f"{kind.__qualname__} and {known.__qualname__} have the same name in XML")
        return kind._component

    def component_names(self) -> frozenset[str]:
        """With both the full and the short name of those that have two."""
        if not self._names:
            names = self.host.native.component_names()
            self._names = frozenset([*names, *(name.removeprefix("sprawl.") for name in names)])
        return self._names

    def fields(self, name: str) -> Mapping[str, Field]:
        if name in self.classes:
            return self.classes[name]._fields
        if name not in self._schemas:
            self._schemas[name] = {
                field: Field(field, kind, default, least, most, unit, tuple(choices))
                for field, kind, default, least, most, unit, choices in self.host.native.schema(
                    name
                )
            }
            if name in ("render", "collider"):
                fields = self._schemas[name]
                self._schemas[name] = {**fields, "mesh": replace(fields["mesh"], kind="mesh")}
            for key in self._schemas[name].keys() & CREDITS:
                fields = self._schemas[name]
                if fields[key].kind == "id" and self._is_the_engines(name):
                    self._schemas[name] = {**fields, key: replace(fields[key], kind="entity")}
        return self._schemas[name]

    def _is_the_engines(self, name: str) -> bool:
        return name.startswith("sprawl.") or name not in self.host.native.component_names()

    def require_mesh(self, name: str) -> str:
        """Here the error has the script's line. In a frame it would end the game."""
        if name not in self._meshes and self.host.has_world:
            self.host.native.require_mesh(name)
            self._meshes.add(name)
        return name

    # Objects.

    def view(self, entity: Entity, name: str) -> Behaviour | Component:
        """Of a component that the entity has."""
        if name in self.classes:
            return self.instance(entity.id, name)
        return Component(self.host, entity.id, name)

    def elsewhere(self, entity: Entity, kind: Kind) -> Behaviour | None:
        """In a cluster, what takes calls for a behaviour of an entity that is not here."""
        return None

    def instance(self, id: int, name: str) -> Behaviour:
        siblings = self.objects.setdefault(id, {})
        if name not in siblings:
            made = siblings[name] = object.__new__(self.classes[name])
            made._host, made._id = self.host, id
            made.entity, made.sim = Entity(self.host, id), self.host.sim
            made._player = self.host.players._owners.get(id)
            if type(made).__init__ is not object.__init__:
                made._constructing = True
                self.call(made, "__init__")
                made._constructing = False
            return made
        return siblings[name]

    def exists(self, id: int, name: str) -> bool:
        native = self.host.native
        return name in self.classes and native.alive(id) and native.has(id, name)

    def of(self, ids: Iterable[int]) -> list[Behaviour]:
        """The objects of these entities."""
        found = (self.objects[id] for id in ids if id in self.objects)
        return [siblings[name] for siblings in found for name in sorted(siblings)]

    def hearers(self, event: str) -> list[Behaviour]:
        """In an order that a save and a load do not change."""
        if event not in self._in_order:
            group = self._hearers.get(event, {})
            order = sorted(group, key=lambda key: (key[1] != "game", key[1], key[0]))
            self._in_order[event] = [group[key] for key in order]
        return self._in_order[event]

    def call(self, behaviour: Behaviour, method: str, /, *args: Any, **kwargs: Any) -> None:
        """Runs a handler, or starts it if it is a task. An exception stops the behaviour, except on
        a server, where no reload would start it again.
        """
        failed = not self.try_call(behaviour, method, *args, **kwargs)
        if failed and not behaviour._gone and not self.host.is_online:
            behaviour._failed = True
            if not self.host.raises:
                print(f"{type(behaviour).__name__} is stopped until a reload.", file=sys.stderr)
            self.host.jobs.park((behaviour._id, behaviour._component))

    def try_call(self, behaviour: Behaviour, method: str, /, *args: Any, **kwargs: Any) -> bool:
        """The same, but an exception is only reported, and gives False."""
        if behaviour._failed or (behaviour._gone and method != "on_stop"):
            return True
        handler = getattr(behaviour, method)
        if method != "on_tick" and inspect.iscoroutinefunction(handler):
            return self.host.guard(self.host.jobs.start, handler, args, kwargs, behaviour)
        return self.host.guard(handler, *args, **kwargs)

    # Comings and goings.

    def add(self, entity: Entity, name: str, values: Mapping[str, object]) -> Any:
        fields = self.fields(name)
        if name == "game":
            raise Error("a simulation has one Game, which it makes itself")
        for key in values.keys() - fields.keys():
            raise TypeError(f"{name} has no field '{key}'{nearest(key, fields)}")
        if name == "render" and not values.get("mesh"):
            raise ValueError("a render needs a mesh, as in add('render', mesh='cube')")
        raw = {key: fields[key].store(self.host, value) for key, value in values.items()}
        self.host.native.add(entity.id, name, raw)
        if name not in self.classes:
            return Component(self.host, entity.id, name)
        self.host.native.take_journal()  # It cannot tell a replacement from a tree that wakes.
        old = self._detach((entity.id, name), for_good=True)
        made = self.instance(entity.id, name)
        if old is not None and old._awake:
            self.call(old, "on_stop")
        self._wake((entity.id, name))
        self.host.settle()
        return made

    def require_ordinary(self, id: int, fate: str) -> None:
        if id == self.host.game_id or self.host.players._is_record(id):
            raise Error(f"the entity of the Game, or of a player's behaviours, cannot {fate}")

    def destroy(self, id: int) -> None:
        native = self.host.native
        self.require_ordinary(id, "be destroyed")
        slept = native.sleeps(id)
        native.destroy(id)
        if slept:
            for name in self.classes:
                self.host.jobs.cancel_all((id, name))
            self.host.signals.fire(("destroyed", id), None)
        self.host.settle()

    def destruction(self, id: int) -> Wait[None]:
        native, signals = self.host.native, self.host.signals

        def marked() -> bool:
            if native.alive(id) and not native.has(id, AWAITED):
                native.add(id, AWAITED, {})
            return not native.sleeps(id)

        def arm(resume: Resume[None]) -> Undo:
            stop_listening = signals.listen(("destroyed", id), resume)
            stop_polling = signals.poll(marked, lambda: None if native.alive(id) else resume(None))
            return lambda: (stop_listening(), stop_polling())

        return Wait(arm)

    def settle(self) -> None:
        """Takes up what has come and gone in the engine."""
        while entries := self.host.native.take_journal():
            # A tree that wakes is made twice over, so only the last word on each counts.
            last = {(id, name): fate for name, id, fate in entries}
            stopped = [self._detach(key, fate == "removed") for key, fate in last.items()]
            for behaviour in stopped:
                if behaviour is not None and behaviour._awake:
                    self.call(behaviour, "on_stop")
            for key, fate in last.items():
                if fate == "added":
                    self._wake(key)
                elif fate == "removed" and key[1] == AWAITED:
                    self.host.signals.fire(("destroyed", key[0]), None)

    def forget_the_gone(self) -> None:
        """In place of `settle`, where no behaviour runs."""
        for name, id, _ in self.host.native.take_journal():
            if name in self.objects.get(id, ()) and not self.exists(id, name):
                self._detach((id, name), for_good=True)

    def _detach(self, key: Key, for_good: bool) -> Behaviour | None:
        siblings = self.objects.get(key[0], {})
        behaviour = siblings.pop(key[1], None)
        if behaviour is not None:
            behaviour._gone = True
            self._enlist(behaviour, False)
            if not siblings:
                del self.objects[key[0]]
        (self.host.jobs.cancel_all if for_good else self.host.jobs.park)(key)
        return behaviour

    def _enlist(self, behaviour: Behaviour, present: bool) -> None:
        key = behaviour._id, behaviour._component
        for event in (*behaviour._listeners, *([""] if "on_tick" in behaviour._handlers else [])):
            self._in_order.pop(event, None)
            if present:
                self._hearers.setdefault(event, {})[key] = behaviour
            else:
                self._hearers.get(event, {}).pop(key, None)

    def _wake(self, key: Key) -> None:
        cls = self.classes.get(key[1])
        if cls is not None and (cls._handlers or cls._listeners) and self.exists(*key):
            behaviour = self.instance(*key)
            self._enlist(behaviour, True)
            first, behaviour._awake = not behaviour._awake, True
            if "on_start" in cls._handlers and not self.host.native.read(*key, STARTED.name):
                self.host.native.write(*key, STARTED.name, 1.0)
                self.call(behaviour, "on_start")
            if first:
                self.call(behaviour, "on_wake")
        self.host.jobs.resume(key)

    def forget(self) -> None:
        """Drops every object without a word, since its scene is gone."""
        for behaviour in self.of(list(self.objects)):
            behaviour._gone = True
        self.objects.clear()

    def recast(self, classes: Classes, revive: bool = True) -> None:
        """Goes on with other classes, or in another scene. Objects keep their attributes."""
        self.host.native.take_journal()
        self.classes = self.visitors | classes
        self._meshes.clear()
        self._schemas, self._names, self._hearers, self._in_order = {}, frozenset(), {}, {}
        for behaviour in self.of(list(self.objects)):
            key = behaviour._id, behaviour._component
            if self.exists(*key):
                behaviour.__class__ = self.classes[key[1]]
                behaviour._failed &= not revive
            else:
                self._detach(key, for_good=True)
        for name in sorted(self.classes, key=lambda name: (name != "game", name)):
            if self.classes[name]._handlers or self.classes[name]._listeners:
                for id in sorted(Rows(self.host.native, [name]).ids()):
                    self._wake((id, name))
