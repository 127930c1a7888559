"""Tasks and timers. Each is a function's name and plain arguments, so that a save can hold it."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Coroutine, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from types import CoroutineType, FrameType, FunctionType, ModuleType
from typing import TYPE_CHECKING, Any, cast

from _sprawl import Error

from sprawl._behaviour import STARTED, Behaviour
from sprawl._checks import nearest
from sprawl._plain import decode, encode
from sprawl._waits import Resume, Thrown, Undo, Wait

if TYPE_CHECKING:
    from sprawl._cast import Key
    from sprawl._host import Host


@dataclass
class Call:
    function: str
    """A module's as "module:name", or else the name of a method of `owner`."""
    arguments: dict[str, Any]
    """Encoded, by name."""
    owner: Key | None


class Job:
    """What tasks and timers share. One that is not armed is parked, and starts anew later."""

    def __init__(self, jobs: Jobs, call: Call) -> None:
        self._jobs, self._call = jobs, call
        self._undo: Undo | None = None
        self._done = False
        self._starter: Task[Any] | None = None
        """The task that would start this one again, if that went back to its checkpoint."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._call.function}{' done' if self._done else ''}>"

    @property
    def done(self) -> bool:
        """Whether it has ended, or been cancelled."""
        return self._done

    def cancel(self) -> None:
        """Ends it now. A second call does nothing."""
        self._jobs.host.native.require_writable()
        self._end()
        self._jobs.host.settle()

    def _end(self) -> None:
        if not self._done:
            self._done = True
            self._jobs.drop(self)
            self._park()

    def _park(self) -> None:
        if undo := self._undo:
            self._undo = None
            undo()

    def _resume(self) -> None:
        raise NotImplementedError


class Timer(Job):
    """A call that is due later, once or again and again."""

    def __init__(self, jobs: Jobs, call: Call, ticks_left: int, period: int) -> None:
        super().__init__(jobs, call)
        self._period, self._left, self._due = period, ticks_left, 0

    def _ticks_left(self) -> int:
        return self._left if self._undo is None else max(self._due - self._jobs.host.now, 1)

    def _park(self) -> None:
        self._left = self._ticks_left()
        super()._park()

    def _resume(self) -> None:
        if self._undo is None and not self._done:
            self._due = self._jobs.host.now + self._left
            self._undo = self._jobs.host.signals.at(self._due, self._ring)

    def _ring(self) -> None:
        self._undo, self._left = None, self._period or 1
        function, host = self._jobs.function(self._call), self._jobs.host
        if function is None or not (host.guard(self._run, function) or host.is_online):
            return
        if not self._period:
            self._end()
        elif self._jobs.may_run(self._call.owner):
            self._resume()

    def _run(self, function: Callable[..., Any]) -> None:
        if inspect.iscoroutinefunction(function):
            call = Call(self._call.function, dict(self._call.arguments), self._call.owner)
            self._jobs.add(Task(self._jobs, call))._resume()
        else:
            self._jobs.invoke(function, self._call)


class Task[T](Job, Wait[T]):
    """A running `async` function. Awaiting it gives its result, or None if it was cancelled."""

    def __init__(self, jobs: Jobs, call: Call) -> None:
        Job.__init__(self, jobs, call)
        Wait.__init__(self, self._join)
        self._coroutine: Coroutine[Any, Any, T] | None = None
        self._result: T | None = None
        self._started: list[Job] = []
        """Since its checkpoint."""

    @property
    def result(self) -> T | None:
        """What the function has returned. None until then."""
        return self._result

    def _join(self, resume: Resume[T | None]) -> Undo:
        if self._done:
            resume(self._result)
            return lambda: None
        return self._jobs.host.signals.listen(self, resume)

    def _release_started(self) -> None:
        for job in self._started:
            job._starter = None
        self._started.clear()

    def _end(self) -> None:
        self._release_started()
        super()._end()
        self._jobs.host.signals.fire(self, self._result)

    def _park(self) -> None:
        super()._park()
        coroutine, self._coroutine = self._coroutine, None
        if coroutine is not None and not getattr(coroutine, "cr_running", False):
            self._jobs.host.guard(coroutine.close)
        for job in self._started[:]:
            job._end()
        self._started.clear()

    def _resume(self) -> None:
        parked = self._coroutine is None and not self._done
        if parked and (function := self._jobs.function(self._call)):
            self._jobs.host.guard(self._begin, function)

    def _begin(self, function: Callable[..., Any]) -> None:
        self._coroutine = self._jobs.invoke(function, self._call)
        self._go_on(None)

    def _go_on(self, value: object) -> None:
        Job._park(self)
        coroutine = self._coroutine
        if coroutine is None:
            return
        if not self._jobs.host.guard(self._run, coroutine, value):
            if self._coroutine is coroutine:
                self._park()
        elif self._coroutine is not coroutine:  # It has ended itself, and could not be closed.
            self._jobs.host.guard(coroutine.close)

    def _run(self, coroutine: Coroutine[Any, Any, T], value: object) -> None:
        """Until it has to wait. A wait that is over at once must not deepen the stack."""
        self._jobs.current = self
        ready = [value]
        while ready and self._coroutine is coroutine:
            value = ready.pop()
            try:
                thrown = value.error if isinstance(value, Thrown) else None
                wait = coroutine.throw(thrown) if thrown else coroutine.send(value)
            except StopIteration as stop:
                if self._coroutine is coroutine:
                    self._result = stop.value
                    self._end()
                return
            if not isinstance(wait, Wait):
                ready.append(Thrown(TypeError("a task can await only what Sprawl gives it")))
            elif self._coroutine is coroutine:
                self._wait_for(wait, ready)

    def _wait_for(self, wait: Wait[Any], ready: list[object]) -> None:
        receive: Callable[[object], None] = ready.append
        undo = wait._arm(lambda value: receive(value))
        if ready or self._coroutine is None:
            undo()
        else:
            self._undo, receive = undo, self._go_on

    def _frames(self) -> Iterator[FrameType]:
        inner: object = self._coroutine
        while isinstance(inner, CoroutineType) and inner.cr_frame is not None:
            yield inner.cr_frame
            inner = inner.cr_await


class Jobs:
    """Those of one simulation, in order of starting."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.all: dict[Job, None] = {}
        self.current: Task[Any] | None = None
        self._owned: dict[Key, dict[Job, None]] = {}
        self._started: dict[str, FunctionType] = {}

    def start(
        self,
        function: Callable[..., Any],
        args: Sequence[object],
        kwargs: Mapping[str, object],
        owner: Behaviour | None = None,
    ) -> Task[Any]:
        if inspect.iscoroutine(function):
            function.close()
            raise TypeError("pass the function and its arguments, as in start(race, 3)")
        if not inspect.iscoroutinefunction(function):
            raise TypeError(f"a task must be an async function, not {function!r}")
        return self._launch(Task(self, self._describe(function, args, kwargs, owner)))

    def timer(
        self,
        ticks: int,
        period: int,
        function: Callable[..., Any],
        args: Sequence[object],
        kwargs: Mapping[str, object],
    ) -> Timer:
        return self._launch(Timer(self, self._describe(function, args, kwargs), ticks, period))

    def checkpoint(self, values: Mapping[str, object]) -> None:
        task = self.current
        if task is None:
            raise Error("only a task can have a checkpoint")
        if function := None if task.done else self.function(task._call):
            names = list(_signature(function, task._call).parameters)
            for name in values.keys() - names:
                problem = f"{task._call.function} has no parameter '{name}'"
                raise TypeError(problem + nearest(name, names))
            task._call.arguments |= {key: encode(self.host, item) for key, item in values.items()}
            task._release_started()

    def _launch[J: Job](self, job: J) -> J:
        if starter := self.current:
            job._starter = starter
            if len(starter._started) % 64 == 63:
                starter._started[:] = [other for other in starter._started if not other.done]
            starter._started.append(job)
        self.add(job)
        if self.may_run(job._call.owner):
            job._resume()
        self.host.settle()
        return job

    def _describe(
        self,
        function: Callable[..., Any],
        args: Sequence[object],
        kwargs: Mapping[str, object],
        owner: Behaviour | None = None,
    ) -> Call:
        self.host.native.require_writable()
        holder, name = getattr(function, "__self__", None), getattr(function, "__name__", "")
        if isinstance(holder, Behaviour) and _method(holder, name):
            owner = holder
        elif isinstance(function, FunctionType) and function.__qualname__.isidentifier():
            name = f"{function.__module__}:{name}"
            self._started[name] = function
        else:
            raise TypeError(
                f"a save could not name {function!r}: "
                "use a module's function or a behaviour's method"
            )
        if owner is not None and owner._present() is not self.host:
            raise ValueError("the behaviour belongs to another simulation")
        call = Call(name, {}, None if owner is None else (owner._id, owner._component))
        try:
            bound = _signature(function, call).bind(*args, **kwargs).arguments
        except TypeError as error:
            hint = "; it is given the simulation first" if ":" in name else ""
            raise TypeError(f"{function.__qualname__}: {error}{hint}") from None
        call.arguments = {key: encode(self.host, value) for key, value in bound.items()}
        if owner is not None and "on_start" not in owner._handlers:
            # Only a changed entity is stored while it sleeps, which tells its sleep from its end.
            self.host.native.write(owner._id, owner._component, STARTED.name, 1.0)
        return call

    def function(self, call: Call) -> Callable[..., Any] | None:
        """As today's code has it. If that lacks it, the job stays parked, with a warning."""
        module, _, name = call.function.rpartition(":")
        found: Callable[..., Any] | None
        if not module:
            found = _method(self.host.cast.instance(*call.owner), name) if call.owner else None
        elif module in self.host.code.modules:
            found = _defined_in(self.host.code.modules[module], name)
        else:
            found = self._started.get(call.function) or _defined_in(_script_named(module), name)
        if found is None:
            print(f"warning: {call.function} is no longer in the game's code", file=sys.stderr)
        return found

    def invoke(self, function: Callable[..., Any], call: Call) -> Any:
        if not call.arguments and ":" not in call.function:  # Most are, and a signature is slow.
            return function()
        values = {key: decode(self.host, data) for key, data in call.arguments.items()}
        signature = _signature(function, call)
        known = {key: value for key, value in values.items() if key in signature.parameters}
        bound = inspect.BoundArguments(signature, cast("Any", known))
        bound.apply_defaults()
        leading = (self.host.sim,) if ":" in call.function else ()
        return function(*leading, *bound.args, **bound.kwargs)

    def add[J: Job](self, job: J) -> J:
        self.all[job] = None
        if job._call.owner:
            self._owned.setdefault(job._call.owner, {})[job] = None
        return job

    def drop(self, job: Job) -> None:
        self.all.pop(job, None)
        if (owner := job._call.owner) and owner in self._owned:
            self._owned[owner].pop(job, None)
            if not self._owned[owner]:
                del self._owned[owner]

    def may_run(self, owner: Key | None) -> bool:
        cast = self.host.cast
        return owner is None or (cast.exists(*owner) and not cast.instance(*owner)._failed)

    def park(self, owner: Key) -> None:
        for job in list(self._owned.get(owner, ())):
            job._park()

    def cancel_all(self, owner: Key) -> None:
        for job in list(self._owned.get(owner, ())):
            job._end()

    def resume(self, owner: Key | None = None) -> None:
        """Arms the parked jobs of one owner, or of all."""
        for job in list(self.all if owner is None else self._owned.get(owner, ())):
            if self.may_run(job._call.owner):
                job._resume()

    def park_unless(self, goes_on: Callable[[FrameType], bool]) -> None:
        """Parks each task in which a function cannot go on."""
        for job in list(self.all):
            if isinstance(job, Task) and not all(map(goes_on, job._frames())):
                job._park()

    def forget(self) -> None:
        """Drops them all. Their `finally` blocks must not touch the scene that has been loaded."""
        old, self.all, self._owned = self.all, {}, {}
        with self.host.client_side():
            for job in old:
                job._done = True
                Job._park(job)
                if isinstance(job, Task) and job._coroutine is not None:
                    with suppress(Exception):
                        job._coroutine.close()


def _script_named(name: str) -> ModuleType | None:
    """A module that is loaded and uses Sprawl, such as a test's. A save can reach no other."""
    module = None if name.partition(".")[0] == "sprawl" else sys.modules.get(name)
    return module if "sprawl" in getattr(module, "__dict__", ()) else None


def _defined_in(module: ModuleType | None, name: str) -> FunctionType | None:
    members = {} if module is None else vars(module)
    found = members.get(name)
    is_own = isinstance(found, FunctionType) and found.__module__ == members["__name__"]
    return found if is_own else None


def _method(behaviour: Behaviour, name: str) -> Callable[..., Any] | None:
    """If it is one that the game has written."""
    member = next((vars(cls)[name] for cls in type(behaviour).__mro__ if name in vars(cls)), None)
    is_own = isinstance(member, FunctionType) and member.__module__ != Behaviour.__module__
    return cast("Callable[..., Any]", getattr(behaviour, name)) if is_own else None


def _signature(function: Callable[..., Any], call: Call) -> inspect.Signature:
    """Without the simulation, which a module's function is given first."""
    signature = inspect.signature(function)
    if ":" not in call.function:
        return signature
    if not signature.parameters:
        raise TypeError("it takes no parameter")
    return signature.replace(parameters=list(signature.parameters.values())[1:])
