"""The simulation, as games and their tests see it."""

from __future__ import annotations

import json
import random
from collections.abc import Callable, Coroutine, Iterable
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self

from _sprawl import Rows, fire_wave, wind_at

from sprawl import _news, _saves
from sprawl._checks import FilePath, flag, nearest, text, whole
from sprawl._effects import Effects
from sprawl._entity import Entity, Kind
from sprawl._host import Host
from sprawl._jobs import Task, Timer
from sprawl._kerbside import Crowd, Parking
from sprawl._maths import Point, Rotation, Vec3, finite, trusted, vector
from sprawl._players import Player, Players
from sprawl._records import SURFACES, Hit
from sprawl._roads import Roads, Where, located
from sprawl._tables import Table
from sprawl._traffic import Traffic
from sprawl._waits import Resume, Undo, Wait, first_of
from sprawl._world_hour import apply_world_hour

TICK_SECONDS = 1 / 60
"""The simulated time of one tick."""

LISTS = ("building", "object", "vehicle", "pedestrian", "dummy")


def _ticks_in(seconds: float) -> int:
    if not 0 <= finite(seconds, "seconds") <= 1e12:
        raise ValueError(f"seconds must be from 0 to 1e12, not {seconds}")
    return round(seconds / TICK_SECONDS)


class Simulation:
    """A game in motion, which needs no window. It starts with no player.

    `game` is a game's folder, and `world` replaces the game's own. With neither there is no ground.
    `load` starts it from a save. The number of `threads` never changes a result; 0 is one a core.
    """

    def __init__(
        self,
        game: FilePath | None = None,
        *,
        world: FilePath | None = None,
        seed: int = 1,
        threads: int = 0,
        load: FilePath | None = None,
    ) -> None:
        self._prepare(game, world, seed, threads)
        self._begin(load)

    @classmethod
    def _open(
        cls,
        game: FilePath | None,
        world: FilePath | None,
        seed: int,
        threads: int,
        load: FilePath | None,
        raises: bool = False,
        vehicle: str | None = None,
        start: tuple[float, float] | None = None,
    ) -> Self:
        sim = cls.__new__(cls)
        sim._prepare(game, world, seed, threads)
        sim._host.raises, sim._host.vehicle = raises, vehicle or sim._host.vehicle
        sim._host.start = None if start is None else Vec3(start[0], 0, start[1])
        sim._begin(load)
        return sim

    def _prepare(
        self, game: FilePath | None, world: FilePath | None, seed: int, threads: int
    ) -> None:
        if not 0 <= whole(threads, "threads") <= 256:
            raise ValueError(f"threads must be from 0 to 256, not {threads}")
        folders = [None if path is None else Path(path).absolute() for path in (game, world)]
        self._host = Host(self, folders[0], folders[1], whole(seed, "seed") % 2**64, threads)

    def _begin(self, load: FilePath | None) -> None:
        if load is None:
            self._host.begin()
        else:
            _saves.load(self._host, load)
        self._host.settle()
        if load is None:
            apply_world_hour(self._host)

    @property
    def game(self) -> Any:
        """The game's `Game`."""
        return self._host.cast.instance(self._host.game_id, "game")

    @property
    def players(self) -> Players:
        """Those present."""
        return self._host.players

    @property
    def crowd(self) -> Crowd:
        """The people who walk about by themselves."""
        return Crowd(self._host.native)

    @property
    def parking(self) -> Parking:
        """The map's parking bays and moorings."""
        return Parking(self._host.native)

    @property
    def roads(self) -> Roads:
        """The road network."""
        return Roads(self._host.native)

    @property
    def traffic(self) -> Traffic:
        """The vehicles that drive about by themselves, and their lights."""
        return Traffic(self._host.native)

    @property
    def seed(self) -> int:
        """What `random` and the players' first places follow."""
        return self._host.seed

    @property
    def random(self) -> random.Random:
        """The server's source of chance, which is saved."""
        self._host.native.require_writable()
        return self._host.random

    @property
    def online(self) -> bool:
        """Whether the game runs on a server, and not for a single player."""
        return self._host.is_online

    # Time.

    @property
    def ticks_run(self) -> int:
        """Since the game began, counting one that is under way."""
        return self._host.now

    @property
    def time(self) -> float:
        """The same in seconds."""
        return self._host.now / round(1 / TICK_SECONDS)

    @property
    def state_hash(self) -> int:
        """A digest of all entities, components and players, for comparing runs."""
        return self._host.native.state_hash()

    def tick(self, count: int = 1) -> None:
        """Runs ticks. An exception in a script is raised again from here."""
        for _ in range(whole(count, "count")):
            self._host.tick()

    def run(self, seconds: float = 60.0, *, until: Callable[[], object] | None = None) -> None:
        """Ticks for some simulated time, or until a condition holds, or else `TimeoutError`."""
        for _ in range(_ticks_in(seconds)):
            if until is not None and until():
                return
            self._host.tick()
        if until is not None and not until():
            raise TimeoutError(f"the condition did not hold within {seconds:g} s")

    # Entities.

    def create(
        self,
        at: Where | None = None,
        facing: Point | None = None,
        *,
        parent: Entity | None = None,
        name: str = "",
    ) -> Entity:
        """Makes an empty entity in world metres, or else at its parent. It never sleeps."""
        above = 0 if parent is None else self._host.id_of(parent)
        pose = _pose(at, facing, parent)
        return Entity(self._host, self._host.native.create(*pose, above, text(name, "name")))

    def spawn(
        self,
        prefab: str,
        at: Where | None = None,
        facing: Point | None = None,
        *,
        parent: Entity | None = None,
    ) -> Entity:
        """Makes a prefab likewise. It sleeps and wakes with its sector, or else with its parent."""
        above = 0 if parent is None else self._host.id_of(parent)
        id = self._host.native.spawn(text(prefab, "prefab"), *_pose(at, facing, parent), above)
        self._host.settle()
        return Entity(self._host, id)

    def find(self, id: int) -> Entity | None:
        """The entity with that id, such as one from a sector's file, if it is awake."""
        exists = 0 <= whole(id, "id") < 2**64 and self._host.native.alive(id)
        return Entity(self._host, id) if exists else None

    def entities(self, *kinds: Kind) -> list[Entity]:
        """Those that are awake and have all these components or behaviours, by id."""
        rows = Rows(self._host.native, [self._host.cast.name_of(kind) for kind in kinds])
        return [Entity(self._host, id) for id in sorted(rows.ids())]

    def table(self, *kinds: Kind) -> Table:
        """The same as NumPy arrays. Changes are written back at the end of a `with` block."""
        return Table(self._host, kinds)

    # Effects.

    def play_effect(
        self, name: str, at: Point | Entity, direction: Point | None = None, *, scale: float = 1.0
    ) -> None:
        """Plays a particle effect once, with its light and sound, at a point or on an entity."""
        self._effects.play(name, at, direction, scale)

    @cached_property
    def _effects(self) -> Effects:
        return Effects(self._host)

    def wind_at(self, point: Point) -> Vec3:
        """The wind there now, with its gusts, in metres a second. Waves do not count."""
        return Vec3(*wind_at(self._host.native, vector(point, "point")))

    def fire_wave(
        self, at: Point, radius: float = 60.0, *, strength: float = 30.0, speed: float = 70.0
    ) -> None:
        """Sends out a front that shakes trees, foliage and smoke, and does no harm."""
        numbers = finite(radius, "radius"), finite(strength, "strength"), finite(speed, "speed")
        fire_wave(self._host.native, vector(at, "at"), *numbers)

    def explode(
        self,
        at: Point,
        radius: float = 8.0,
        *,
        damage: float = 500.0,
        push: float = 9.0,
        by: Entity | Player | None = None,
    ) -> None:
        """A blast in the next tick. Its points and metres a second fade to none at `radius`."""
        self._host.combat.explode(at, radius, damage, push, by)

    # Queries.

    def near(self, point: Point, radius: float, kinds: str | Iterable[str] = LISTS) -> list[Entity]:
        """The entities in some sector lists whose bounds reach within `radius`, nearest first."""
        bits = 0
        for kind in [kinds] if isinstance(kinds, str) else kinds:
            if text(kind, "a kind") not in LISTS:
                raise ValueError(f"there is no sector list '{kind}'{nearest(kind, LISTS)}")
            bits |= 1 << LISTS.index(kind)
        ids = self._host.native.near(vector(point, "point"), finite(radius, "radius"), bits)
        return [Entity(self._host, id) for id in ids]

    def ray(
        self,
        start: Point,
        end: Point,
        *,
        ignore: Entity | None = None,
        moving: bool = True,
        water: bool = False,
    ) -> Hit | None:
        """The first surface between two points. `moving` takes in vehicles and loose bodies."""
        ignored = 0 if ignore is None else self._host.id_of(ignore)
        ends = vector(start, "start"), vector(end, "end")
        found = self._host.native.ray(*ends, ignored, flag(moving, "moving"), flag(water, "water"))
        if found is None:
            return None
        position, normal, surface, id, distance = found
        entity = self._host.entity(id)
        return Hit(trusted(position), trusted(normal), SURFACES[surface], entity, distance)

    def water_height(self, x: float, z: float) -> float | None:
        """That of the wave there now. None where no water is, and outside the active sectors."""
        return self._host.native.water_height(vector((x, 0, z), "place"))

    def ground(self, x: float, z: float) -> Hit | None:
        """The highest fixed surface or water there. None outside the active sectors."""
        rough = self.ray((x, 10_000, z), (x, -12_000, z), moving=False, water=True)
        if rough is None:
            return None
        near = rough.position + Vec3(0, 1, 0), rough.position - Vec3(0, 1, 0)
        return self.ray(*near, moving=False, water=True) or rough  # A long ray is coarse.

    # Tasks, timers and events.

    def start[T](
        self, function: Callable[..., Coroutine[Any, Any, T]], /, *args: object, **kwargs: object
    ) -> Task[T]:
        """Runs an `async` function up to its first wait, and then on simulation time.

        A module's function is given the simulation first. A behaviour's method sleeps and ends
        with the behaviour. The arguments are copied, and must be plain values.
        """
        return self._host.jobs.start(function, args, kwargs)

    def checkpoint(self, **arguments: object) -> None:
        """Sets arguments with which the running task starts again, after a load or a reload."""
        self._host.jobs.checkpoint(arguments)

    def after(
        self, seconds: float, function: Callable[..., object], /, *args: object, **kwargs: object
    ) -> Timer:
        """Calls a function later. It is named and called as by `start`, and may be `async`."""
        return self._host.jobs.timer(_ticks_in(seconds) or 1, 0, function, args, kwargs)

    def every(
        self, seconds: float, function: Callable[..., object], /, *args: object, **kwargs: object
    ) -> Timer:
        """Likewise, again and again."""
        ticks = _ticks_in(seconds) or 1
        return self._host.jobs.timer(ticks, ticks, function, args, kwargs)

    def send(self, event: str, /, **arguments: object) -> None:
        """Tells `@on` methods and waiting tasks at once, and then the scene's actions."""
        self._host.native.send(text(event, "event"))
        _news.announce(self._host, event, arguments)
        self._host.settle()

    def ticks(self, count: int = 1) -> Wait[None]:
        """Await this to go on after some ticks, and after one at least."""
        host, count = self._host, max(whole(count, "count"), 1)
        return Wait(lambda resume: host.signals.at(host.now + count, partial(resume, None)))

    def seconds(self, seconds: float) -> Wait[None]:
        """Await this to go on after some simulated time."""
        return self.ticks(_ticks_in(seconds))

    def until(self, condition: Callable[[], object]) -> Wait[None]:
        """Await this to go on when a function gives true. It is asked now, and in each tick."""
        if not callable(condition):
            raise TypeError("until takes a function, as in sim.until(lambda: score > 3)")
        return self._host.signals.until(condition)

    def event(self, name: str) -> Wait[dict[str, Any]]:
        """Await this for the arguments of the next event of that name."""
        return self._host.signals.wait(("event", text(name, "name")))

    def first(self, *waits: Wait[Any]) -> Wait[tuple[int, Any]]:
        """Await this for the number, from 0, and the result of whichever ends first."""
        if not waits or not all(isinstance(wait, Wait) for wait in waits):
            raise TypeError("first takes waits and tasks; give an async function to start first")
        return first_of(waits)

    # Saves and edits.

    def save(self, path: FilePath) -> None:
        """Writes the whole game. Called by a script, it waits for the end of the tick."""
        self._when_idle(_saves.save, path)

    def load(self, path: FilePath) -> None:
        """Goes on from a save, likewise. A failure changes nothing."""
        self._when_idle(_saves.load, path)

    def commit(self) -> Wait[None]:
        """Await this to go on once a server's database holds all that has happened so far."""
        self._host.native.require_writable()

        def arm(resume: Resume[None]) -> Undo:
            waiting = [resume]
            self._host.commit(lambda: waiting and waiting.pop()(None))
            return waiting.clear

        return Wait(arm)

    def record_result(self, match: str | int, result: object) -> None:
        """Has a server store what JSON can hold, once for each `match` in a room."""
        self._host.native.require_writable()
        key = match if isinstance(match, str) else str(whole(match, "match"))
        stored = json.dumps(result, ensure_ascii=False, allow_nan=False)
        (key + stored).encode()  # Half of a character fails here.
        self._host.record_result(key, stored)

    def reload(self) -> None:
        """Takes up edits of the game's code and content, as a window does by itself."""
        self._host.reload(content=True)

    def _when_idle(self, work: Callable[[Host, Path], None], path: FilePath) -> None:
        self._host.native.require_writable()
        job = partial(work, self._host, Path(path))
        if self._host.busy:
            self._host.deferred.append(job)
        else:
            job()
            self._host.settle()


def _pose(at: Where | None, facing: Point | None, parent: Entity | None) -> tuple[Vec3, Rotation]:
    home = Vec3() if parent is None else parent.position
    position, facing = located(home if at is None else at, facing)
    if facing is not None:
        return position, Rotation.facing(facing)
    return position, Rotation() if parent is None else parent.rotation
