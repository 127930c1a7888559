"""What runs a game's scripts: their turn in the tick, their mistakes, and reloading them."""

from __future__ import annotations

import os
import random
import sys
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import _sprawl
from _sprawl import Error

from sprawl import _news
from sprawl._calls import Calls
from sprawl._cast import Cast, declarations
from sprawl._code import GameCode
from sprawl._combat import Combat
from sprawl._entity import Entity
from sprawl._jobs import Jobs
from sprawl._made_world import made_world
from sprawl._maths import Rotation, Vec3
from sprawl._players import Player, Players
from sprawl._tables import Table
from sprawl._waits import Signals

if TYPE_CHECKING:
    from sprawl._simulation import Simulation

WATCH_SECONDS = 0.25


def describe(error: BaseException) -> str:
    """Its traceback, without the frames of this package and of `import`."""
    report = traceback.TracebackException.from_exception(error)
    hidden = (
        f"{Path(__file__).parent}{os.sep}",
        "<frozen importlib",
        f"{Path(traceback.__file__).parent}",
    )
    own = [frame for frame in report.stack if not frame.filename.startswith(hidden)]
    if own or isinstance(error, Error | SyntaxError):
        report.stack[:] = own
    return "".join(report.format())


class Host:
    """One for each `Simulation`. A server's and a distant client's are subclasses."""

    is_online = False
    native_class = _sprawl.Game

    def __init__(
        self,
        sim: Simulation,
        folder: Path | None,
        world: Path | None,
        seed: int,
        threads: int,
        side: str = "both",
    ) -> None:
        self.sim, self.seed, self.random = sim, seed, random.Random(seed)
        self.has_world = folder is not None or world is not None
        self.vehicle = "sedan"
        self.start: Vec3 | None = None
        self.raises = True
        """Whether a script's exception is raised again from the outermost call, or printed."""
        self.failures: deque[str] = deque(maxlen=100)
        self.failure_count = 0
        self.after_tick: list[Callable[[], None]] = []
        self.deferred: list[Callable[[], None]] = []
        self.code_version = self.now = self.game_id = self._depth = 0
        self._unraised: list[Exception] = []
        self._next_look = 0.0

        self.code = GameCode(folder)
        self.code.run()
        self._classes = self.code.behaviours()
        self._systems = self.code.systems()
        world = made_world(folder) if folder and not world else world
        paths = os.fsencode(folder or ""), os.fsencode(world or "")
        self.native = self.native_class(*paths, seed, threads, declarations(self._classes), side)
        self.sharing: _sprawl.Sharing | None = None
        self.wall_time = 0.0
        """Seconds, for `sharing`."""
        self.signals, self.players, self.calls = Signals(), Players(self), Calls(self)
        self.combat = Combat(self)
        self.cast, self.jobs = Cast(self, self._classes), Jobs(self)

    def begin(self, game_id: int = 0) -> None:
        """Wakes the scripts of a new scene, in which the `Game` may have an entity already."""
        if not self.cast.exists(game_id, "game"):
            game_id = self.native.create(Vec3(), Rotation(), 0, "")
            self.native.add(game_id, "game", {})
        self.game_id = game_id
        self.cast.recast(self._classes)
        self.jobs.resume()

    def entity(self, id: int) -> Entity | None:
        return Entity(self, id) if id else None

    def id_of(self, entity: Entity) -> int:
        if not isinstance(entity, Entity):
            raise TypeError(f"expected a sprawl.Entity, not {type(entity).__name__}")
        if entity._host is not self:
            raise ValueError("the entity belongs to another simulation")
        return entity.id

    def find_class[T](self, base: type[T]) -> type[T] | None:
        return self.code.find_class(base)

    def set_population(self, multiple: float) -> None:
        for holder in self.sim.entities("sprawl.population"):
            for number in ("traffic", "pedestrians", "parked"):
                holder["sprawl.population"][number] = multiple

    # Other players. These are the answers of a game that has no network.

    def share(self) -> _sprawl.Sharing:
        """Makes the game ready to be served or recorded."""
        if self.sharing is None:
            self.sharing = _sprawl.Sharing(self.native)
            for player in () if self.native.read_only else self.players:
                player._announce()
        return self.sharing

    @property
    def ending(self) -> str | None:
        """Why the connection to the server has ended. It is empty if the player has left."""
        return None

    @property
    def pace(self) -> float:
        """Seconds of the game to a real one."""
        return 1.0

    def leave(self) -> None:
        pass

    def ping_of(self, player: Player) -> float:
        return 0.0

    def hide(self, player: Player, id: int, hidden: bool) -> None:
        pass

    def kick(self, player: Player, reason: str) -> None:
        self.signals.at(
            self.now + 1, lambda: self.players.leave(player) if player.present else None
        )

    def part_with(self, player: Player) -> None:
        pass

    def commit(self, then: Callable[[], object]) -> None:
        self.signals.at(self.now + 1, then)

    def record_result(self, match: str, result: str) -> None:
        pass

    def reach(self, player: Player) -> Player:
        """Raises unless a call can get to the player's client."""
        return player._here()

    # Running scripts.

    @property
    def busy(self) -> bool:
        """Whether a script is under way."""
        return self._depth > 0 or self.native.in_tick

    def guard(self, function: Callable[..., object], /, *args: Any, **kwargs: Any) -> bool:
        """Runs a script's function. If that raises, it reports the exception and gives False."""
        outer, self.jobs.current = self.jobs.current, None
        self._depth += 1
        try:
            function(*args, **kwargs)
        except Exception as error:
            if type(error).__name__ == "BdbQuit":
                raise KeyboardInterrupt from None
            self.report(error)
            return False
        finally:
            self._depth -= 1
            self.jobs.current = outer
        return True

    def report(self, error: Exception) -> None:
        self.failures.append(describe(error))
        self.failure_count += 1
        if self.raises:
            self._unraised.append(error)
        else:
            self.print_failure(self.failures[-1])

    def print_failure(self, report: str) -> None:
        print(report, end="", file=sys.stderr, flush=True)

    def settle(self) -> None:
        """Ends a call that may have run scripts, or made work for them."""
        if not self.native.read_only:
            self.cast.settle()
        if self._unraised and not self.busy:
            first, *others = self._unraised
            self._unraised.clear()
            for other in others:
                first.add_note(f"Another script has failed too:\n{describe(other)}")
            raise first

    @contextmanager
    def client_side(self) -> Iterator[None]:
        """Within this, a change to the simulation raises."""
        before, self.native.read_only = self.native.read_only, True
        try:
            yield
        finally:
            self.native.read_only = before

    def tick(self) -> None:
        if self.busy:
            raise Error("a script cannot tick the simulation that runs it: await sim.ticks(1)")
        self.native.tick(self._take_turn)
        while self.deferred:
            self.guard(self.deferred.pop(0))
        self.finish_tick()

    def finish_tick(self) -> None:
        if self.sharing:
            try:
                self.sharing.after_tick(self.wall_time)
            except Error as error:  # Only a replay has ended.
                print(f"warning: {error}", file=sys.stderr)
        for callback in self.after_tick[:]:
            callback()
        self.settle()

    def _take_turn(self) -> None:
        self.now += 1
        self.cast.settle()
        self.calls.serve()
        _news.deliver(self)
        self.signals.advance(self.now)
        for behaviour in self.cast.hearers(""):
            self.cast.call(behaviour, "on_tick")
        for system in self._systems:
            if not self.guard(self._run_system, system):
                self._systems = [other for other in self._systems if other is not system]

    def _run_system(self, system: Callable[..., object]) -> None:
        try:
            with Table(self, vars(system)["_system"]) as table:
                if len(table) > 0:
                    system(self.sim, table)
        except Exception as error:
            error.add_note(f"In the system {system.__name__} of {system.__code__.co_filename}")
            raise

    # Reloading.

    def reload(self, content: bool) -> None:
        """Imports the code again. A failure raises, and changes nothing."""
        if self.busy:
            raise Error("a script cannot reload the simulation that runs it")
        self.native.require_writable()
        if self.is_online:
            raise Error("a server cannot reload its game: start it again")
        old, new = self.code, GameCode(self.code.folder)
        try:
            new.run()
            classes = new.behaviours()
            if content or declarations(classes) != declarations(self._classes):
                self.native.reload(declarations(classes))
        except BaseException:
            old.stamps |= new.stamps  # The mistake may be in a file that is new.
            old.install()
            raise
        self.code, self._classes, self._systems = new, classes, new.systems()
        self.code_version += 1
        self.jobs.park_unless(lambda frame: new.adopt(frame, old))
        self.begin(self.game_id)
        self.settle()

    def take_edits(self) -> str | None:
        """Takes up what has been saved, and says what. A broken edit raises `Error`, once."""
        if time.monotonic() >= self._next_look:
            self._next_look = time.monotonic() + WATCH_SECONDS
            if edited := self.code.edited():
                try:
                    self.reload(content=False)
                except Error:
                    raise
                except Exception as error:
                    raise Error(describe(error).rstrip()) from None
                return ", ".join(path.name for path in edited)
        if not self.native.take_edits():
            return None
        self.cast.recast(self._classes, revive=False)
        self.settle()
        return "the game's content"
