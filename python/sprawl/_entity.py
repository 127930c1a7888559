"""Entities, and views of their components."""

from __future__ import annotations

from collections.abc import Iterator, MutableMapping
from typing import TYPE_CHECKING, Any, cast, overload

from _sprawl import DestroyedError

from sprawl import _navigation
from sprawl._built_in import _Attributes
from sprawl._checks import flag, nearest, text
from sprawl._component import Component, yield_to_components
from sprawl._maths import Colour, Point, Rotation, Vec3, colour, finite, rotation, trusted, vector
from sprawl._roads import Route, Where, located

if TYPE_CHECKING:
    from sprawl._behaviour import Behaviour
    from sprawl._combat_records import Cause
    from sprawl._host import Host
    from sprawl._navigation import Target
    from sprawl._players import Player
    from sprawl._simulation import Simulation
    from sprawl._waits import Wait

type Kind = str | type[Behaviour]
"""A component's name, or a behaviour's class."""


@yield_to_components(
    "move_to drive_to chase halt way_ahead can_see enter leave knock_down "
    "gesture seated_in vehicle_in_reach driver riders damage wrecked fire aim_for throw detonate"
)
class Entity(_Attributes):
    """A thing in a simulation. Its components are attributes, such as `entity.vehicle`.

    Two of these are equal if they name the same thing. Once it is destroyed, and while it is asleep
    with its sector, all but `id`, `alive` and `destroy` raise `DestroyedError`.
    """

    __slots__ = ("_host", "_id")

    def __init__(self, host: Host, id: int) -> None:
        self._host = host
        self._id = id

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entity) and (self._id, self._host) == (other._id, other._host)

    def __hash__(self) -> int:
        return hash(self._id)

    def __repr__(self) -> str:
        label = f"{self.name!r} at {self.position}" if self.alive else "that is gone"
        return f"<Entity {self._id} {label}>"

    @property
    def id(self) -> int:
        """The number that names it in files and saves."""
        return self._id

    @property
    def sim(self) -> Simulation:
        """The simulation that it is in."""
        return self._host.sim

    @property
    def alive(self) -> bool:
        """False once it is destroyed, and while it is asleep with its sector."""
        return self._host.native.alive(self._id)

    @property
    def name(self) -> str:
        """That of its node in the prefab. It may be empty."""
        return cast("str", self["name"].text) if self.has("name") else ""

    @name.setter
    def name(self, value: str) -> None:
        self.add("name", text=value)

    @property
    def player(self) -> Player | None:
        """The player whose body this is part of, or whose behaviours it carries."""
        owners = self._host.players._owners
        return next((owners[id] for id in self._lineage() if id in owners), None)

    def destroy(self) -> None:
        """Removes it and all below it for good. A second call does nothing."""
        self._host.cast.destroy(self._id)

    def destroyed(self) -> Wait[None]:
        """Await this to go on when it has been destroyed. Sleep does not count."""
        return self._host.cast.destruction(self._id)

    def entered(self) -> Wait[Entity]:
        """Await this for the next body to enter a trigger at or under it."""
        self._host.native.require(self._id)
        return self._host.signals.wait(("entered", self._id))

    # Where it is.

    @property
    def position(self) -> Vec3:
        """In world metres."""
        return trusted(self._host.native.position(self._id))

    @position.setter
    def position(self, value: Point) -> None:
        self._place(vector(value, "position"), None, False)

    @property
    def rotation(self) -> Rotation:
        """On the world's axes."""
        return Rotation(*self._host.native.rotation(self._id))

    @rotation.setter
    def rotation(self, value: Rotation) -> None:
        self._place(self.position, rotation(value, "rotation"), False)

    @property
    def forward(self) -> Vec3:
        """The way that it faces, which is its own -Z."""
        return self.rotation * (0.0, 0.0, -1.0)

    @forward.setter
    def forward(self, value: Point) -> None:
        self.rotation = Rotation.facing(value)

    @property
    def local_position(self) -> Vec3:
        """Relative to its parent."""
        return trusted(self._host.native.local_pose(self._id)[0])

    @local_position.setter
    def local_position(self, value: Point) -> None:
        self._change_pose(0, vector(value, "local_position"))

    @property
    def local_rotation(self) -> Rotation:
        """Relative to its parent."""
        return Rotation(*self._host.native.local_pose(self._id)[1])

    @local_rotation.setter
    def local_rotation(self, value: Rotation) -> None:
        self._change_pose(1, rotation(value, "local_rotation"))

    @property
    def scale(self) -> float:
        """Relative to its parent, and the same along every axis."""
        return self._host.native.local_pose(self._id)[2]

    @scale.setter
    def scale(self, value: float) -> None:
        self._change_pose(2, min(finite(value, "scale"), 1e9))

    @property
    def velocity(self) -> Vec3:
        """Metres a second, of the vehicle or body that it is part of. Only those can set it."""
        return trusted(self._host.native.velocity(self._id))

    @velocity.setter
    def velocity(self, value: Point) -> None:
        self._host.native.set_velocity(self._id, vector(value, "velocity"))

    def teleport(self, to: Where, facing: Point | None = None) -> None:
        """Moves it with no motion drawn between, and stops it."""
        position, facing = located(to, facing)
        self._place(position, None if facing is None else Rotation.facing(facing), True)

    def _place(self, position: Vec3, turn: Rotation | None, jump: bool) -> None:
        self._host.native.place(self._id, position, turn, jump)
        if self._id in self._host.players._owners:  # Sectors may have come and gone.
            self._host.settle()

    def _change_pose(self, part: int, value: object) -> None:
        pose: list[Any] = list(self._host.native.local_pose(self._id))
        pose[part] = value
        self._host.native.set_local_pose(self._id, *pose)

    # Going places. Each order starts at once, in place of the last, and may be awaited.

    def move_to(
        self, target: Target, *, speed: float | None = None, within: float = 1.0
    ) -> Wait[bool]:
        """Has a person walk there. Awaiting it gives whether they have arrived."""
        return _navigation.move_to(self, target, speed, within)

    def drive_to(
        self, target: Target, *, speed: float | None = None, within: float = 4.0, roads: bool = True
    ) -> Wait[bool]:
        """The same for a vehicle or its driver. Without `roads`, it goes across country."""
        return _navigation.drive_to(self, target, speed, within, roads)

    def chase(
        self,
        target: Entity | Player,
        *,
        speed: float | None = None,
        within: float | None = None,
        roads: bool = True,
        ram: bool = False,
    ) -> Wait[bool]:
        """Hurries after the target until `halt`. Awaiting it gives True when it has caught up."""
        return _navigation.chase(self, target, speed, within, roads, ram)

    def halt(self) -> None:
        """Ends any `move_to`, `drive_to` or `chase`, and brings it to rest."""
        _navigation.halt(self)

    @property
    def way_ahead(self) -> Route | None:
        """What is planned of the rest of its journey, if anything is."""
        return _navigation.way_ahead(self)

    def can_see(self, target: Target) -> bool:
        """Whether the target is within its `sight`, and nothing stands between them."""
        return _navigation.can_see(self, target)

    # The hierarchy.

    @property
    def parent(self) -> Entity | None:
        """What it moves with. Setting it leaves the entity where it is in the world."""
        lineage = self._lineage()
        return Entity(self._host, lineage[1]) if len(lineage) > 1 else None

    @parent.setter
    def parent(self, value: Entity | None) -> None:
        self._host.cast.require_ordinary(self._id, "have a parent")
        self._host.native.set_parent(self._id, 0 if value is None else self._host.id_of(value))

    @property
    def root(self) -> Entity:
        """The top of its tree, which may be itself."""
        return Entity(self._host, self._lineage()[-1])

    @property
    def children(self) -> list[Entity]:
        """Those whose parent it is, by id."""
        return [Entity(self._host, id) for id in self._host.native.children(self._id)]

    def find(self, name: str) -> Entity | None:
        """The shallowest entity of that name at or under it."""
        return self._host.entity(self._host.native.find_node(self._id, text(name, "name")))

    def _lineage(self) -> list[int]:
        self._host.native.require(self._id)
        return self._host.native.lineage(self._id)

    # People, and who sits where.

    def enter(self, vehicle: Entity, *, passenger: bool = False) -> bool:
        """Seats this person at once. A driver pulls out whoever is at the wheel.

        Returns False if the vehicle is locked or has no such seat, or the person is dead.
        """
        host = self._host
        seated = host.native.enter(self._id, host.id_of(vehicle), flag(passenger, "passenger"))
        host.players._follow_bodies()
        return seated

    def leave(self) -> bool:
        """Stands this person beside its vehicle. Returns False if it was not seated."""
        left = self._host.native.get_out(self._id)
        self._host.players._follow_bodies()
        return left

    def knock_down(self, velocity: Point = (0, 0, 0)) -> None:
        """Throws this person over, with some metres a second. It gets up unless it is dead."""
        self._host.native.knock_down(self._id, vector(velocity, "velocity"))
        self._host.players._follow_bodies()

    def gesture(self, clip: str) -> None:
        """Plays a clip once on this person's upper body, while the legs go on."""
        self._host.native.gesture(self._id, text(clip, "clip"))

    @property
    def seated_in(self) -> Entity | None:
        """The vehicle that this person sits in."""
        return self._host.entity(self._host.native.vehicle_of(self._id))

    @property
    def vehicle_in_reach(self) -> Entity | None:
        """The one that the action "enter" would take this person into."""
        return self._host.entity(self._host.native.vehicle_in_reach(self._id))

    @property
    def driver(self) -> Entity | None:
        """The person in this vehicle's driving seat."""
        return self._host.entity(self._host.native.driver_of(self._id))

    @property
    def riders(self) -> list[Entity]:
        """All who sit in this vehicle, the driver first."""
        return [Entity(self._host, id) for id in self._host.native.riders(self._id)]

    # Its look, and its notes.

    @property
    def tint(self) -> Colour | None:
        """The colour of its first mesh, if it has one. Setting it tints all at or under it."""
        found = self._host.native.tint(self._id)
        return None if found is None else Colour(*found)

    @tint.setter
    def tint(self, value: Colour | str) -> None:
        self._host.native.set_tint(self._id, colour(value, "tint"))

    def play(self, clip: str, *, fade: float = 0.2, loop: bool = True, speed: float = 1.0) -> None:
        """Starts a clip on the nearest animator, and fades over from the last for some seconds."""
        how = finite(fade, "fade"), flag(loop, "loop"), finite(speed, "speed")
        self._host.native.play(self._id, text(clip, "clip"), *how)

    @property
    def properties(self) -> MutableMapping[str, str]:
        """Its custom properties, which are saved."""
        self._host.native.require(self._id)
        return _Properties(self)

    # Combat.

    def damage(
        self, points: float, *, by: Entity | Player | None = None, cause: Cause = "other"
    ) -> float:
        """Takes points from the `health` at or above it, whatever its armour. Gives how many."""
        return self._host.combat.damage(self, points, cause, by)

    def wrecked(self) -> Wait[Entity | None]:
        """Await this to go on once it is wrecked, dead or gone, with its last attacker."""
        return self._host.combat.wreck_of(self)

    def fire(self, at: Point | None = None) -> Entity | None:
        """Fires the `weapon` at or under it: at a point, or else where it aims.

        Gives the projectile, or None if the weapon is reloading, empty or wrecked.
        """
        return self._host.combat.fire(self, at)

    def aim_for(self, point: Point) -> Vec3:
        """The direction in which its weapon hits a point, allowing for the drop."""
        return trusted(self._host.native.aim_for(self._id, vector(point, "point")))

    def throw(self, thing: str | Entity, at: Point | None = None) -> Entity:
        """Throws a projectile, or a new one from a prefab: to land at a point, or where it aims."""
        return self._host.combat.throw(self, thing, at)

    def detonate(self, delay: float = 0.0, *, by: Entity | Player | None = None) -> None:
        """Sets off its `explosive`, in the next tick or after some seconds."""
        self._host.combat.detonate(self, delay, by)

    # Components and behaviours.

    @overload
    def add[B: Behaviour](self, kind: type[B], /, **fields: object) -> B: ...
    @overload
    def add(self, kind: str, /, **fields: object) -> Component: ...
    def add(self, kind: Kind, /, **fields: object) -> Any:
        """Gives it a new component or behaviour, in place of any that it has of that kind."""
        return self._host.cast.add(self, self._host.cast.name_of(kind), fields)

    def remove(self, kind: Kind) -> None:
        """Takes a component or behaviour away, if it has one."""
        if (name := self._host.cast.name_of(kind)) == "game":
            self._host.cast.require_ordinary(self._id, "lose the Game")
        self._host.native.remove(self._id, name)
        self._host.settle()

    def has(self, kind: Kind) -> bool:
        """Whether it has that component or behaviour."""
        return self._host.native.has(self._id, self._host.cast.name_of(kind))

    __contains__ = has
    __iter__ = None

    @overload
    def get[B: Behaviour](self, kind: type[B]) -> B | None: ...
    @overload
    def get(self, kind: str) -> Component | None: ...
    def get(self, kind: Kind) -> Any:
        """That component or behaviour, or None. `entity[kind]` raises `KeyError` instead."""
        name = self._host.cast.name_of(kind)
        return self._host.cast.view(self, name) if self._host.native.has(self._id, name) else None

    @overload
    def __getitem__[B: Behaviour](self, kind: type[B]) -> B: ...
    @overload
    def __getitem__(self, kind: str) -> Component: ...
    def __getitem__(self, kind: Kind) -> Any:
        try:
            found = self.get(kind)
        except DestroyedError:
            if (found := self._host.cast.elsewhere(self, kind)) is None:
                raise
        if found is None:
            raise KeyError(f"{self!r} has no {self._host.cast.name_of(kind)}")
        return found

    if not TYPE_CHECKING:  # A checker should report a misspelt name.

        def __getattr__(self, name: str) -> Any:
            known = () if name.startswith("_") else self._host.cast.component_names()
            if name not in known:
                advice = nearest(name, [*known, *dir(Entity)])
                raise AttributeError(f"an entity has no attribute or component '{name}'{advice}")
            if (found := self.get(name)) is None:
                raise AttributeError(f"{self!r} has no {name}")
            return found


class _Properties(MutableMapping[str, str]):
    def __init__(self, entity: Entity) -> None:
        self._native, self._id = entity._host.native, entity.id

    def __repr__(self) -> str:
        return repr(self._native.properties(self._id))

    def __len__(self) -> int:
        return len(self._native.properties(self._id))

    def __iter__(self) -> Iterator[str]:
        return iter(self._native.properties(self._id))

    def __getitem__(self, key: str) -> str:
        return self._native.properties(self._id)[key]

    def __setitem__(self, key: str, value: str) -> None:
        pair = text(key, "a key"), text(value, "a property")
        self._native.set_properties(self._id, [*self._native.properties(self._id).items(), pair])

    def __delitem__(self, key: str) -> None:
        found = self._native.properties(self._id)
        del found[key]
        self._native.set_properties(self._id, list(found.items()))
