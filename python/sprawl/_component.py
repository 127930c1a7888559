"""The view of one component of one entity."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from sprawl._checks import nearest

if TYPE_CHECKING:
    from sprawl._entity import Entity
    from sprawl._fields import Field
    from sprawl._host import Host


class Component:
    """Its fields are attributes, named as in XML. `component["from"]` reaches any name."""

    __slots__ = ("_host", "_id", "_name")
    _host: Host
    _id: int
    _name: str

    def __init__(self, host: Host, id: int, name: str) -> None:
        for slot, value in zip(Component.__slots__, (host, id, name), strict=True):
            object.__setattr__(self, slot, value)

    def __dir__(self) -> list[str]:
        return list(self._host.cast.fields(self._name))

    def __repr__(self) -> str:
        values = "".join(f" {name}={self[name]!r}" for name in self._host.cast.fields(self._name))
        return f"<{self._name}{values}>"

    def __getitem__(self, name: str) -> Any:
        field = self._field(name)
        return field.load(self._host, self._host.native.read(self._id, self._name, name))

    def __setitem__(self, name: str, value: object) -> None:
        raw = self._field(name).store(self._host, value)
        self._host.native.write(self._id, self._name, name, raw)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name in Component.__slots__:
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value

    def _field(self, name: str) -> Field:
        fields = self._host.cast.fields(self._name)
        if name not in fields:
            raise AttributeError(f"{self._name} has no field '{name}'{nearest(str(name), fields)}")
        return fields[name]


class _Yielding:
    """A member of `Entity` that is hidden in a game which has a component of its name."""

    def __init__(self, name: str, member: Any) -> None:
        self.name, self.member = name, member

    def __get__(self, entity: Entity | None, owner: type) -> Any:
        if entity is not None and self.name in entity._host.cast.component_names():
            raise AttributeError(self.name)  # So `__getattr__` finds the component.
        return self.member.__get__(entity, owner)


def yield_to_components[T: type](members: str) -> Callable[[T], T]:
    """List every member that is added to `Entity`, or it would hide a component of some game."""

    def wrap(cls: T) -> T:
        for name in members.split():
            setattr(cls, name, _Yielding(name, vars(cls)[name]))
        return cls

    return wrap
