"""What a task can await, and the clock, conditions and signals that end a wait."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Generator, Hashable, Sequence
from functools import partial
from itertools import count
from typing import Any

type Resume[T] = Callable[[T], object]
type Undo = Callable[[], object]


class Thrown:
    """Given to `Resume` in place of a result, it raises in the waiting task."""

    def __init__(self, error: Exception) -> None:
        self.error = error


class Wait[T]:
    """Something for a task to `await`. It does nothing until then."""

    def __init__(self, arm: Callable[[Resume[Any]], Undo]) -> None:
        self._arm = arm

    def __await__(self) -> Generator[Wait[T], T, T]:
        return (yield self)


class Signals:
    """Callbacks by tick, by condition and by key. Each is called once, in the order given."""

    def __init__(self) -> None:
        self._numbers = count()
        self._agenda: list[tuple[int, int]] = []
        self._timed: dict[int, Callable[[], object]] = {}
        self._polls: dict[int, tuple[Callable[[], object], Callable[[], object]]] = {}
        self._listeners: dict[Hashable, dict[int, Resume[Any]]] = {}

    def at(self, tick: int, callback: Callable[[], object]) -> Undo:
        if len(self._agenda) > 2 * len(self._timed) + 64:
            self._agenda[:] = sorted(entry for entry in self._agenda if entry[1] in self._timed)
        number = next(self._numbers)
        heapq.heappush(self._agenda, (tick, number))
        self._timed[number] = callback
        return partial(self._timed.pop, number, None)

    def poll(self, condition: Callable[[], object], callback: Callable[[], object]) -> Undo:
        """It is asked now, and then in each tick."""
        number = next(self._numbers)
        if condition():
            callback()
        else:
            self._polls[number] = condition, callback
        return partial(self._polls.pop, number, None)

    def listen(self, key: Hashable, resume: Resume[Any]) -> Undo:
        number = next(self._numbers)
        group = self._listeners.setdefault(key, {})
        group[number] = resume

        def undo() -> None:
            if group.pop(number, None) and not group and self._listeners.get(key) is group:
                del self._listeners[key]

        return undo

    def wait(self, key: Hashable) -> Wait[Any]:
        return Wait(partial(self.listen, key))

    def fire(self, key: Hashable, value: object) -> None:
        group = self._listeners.pop(key, {})
        for number in list(group):
            if resume := group.pop(number, None):
                resume(value)

    def advance(self, tick: int) -> None:
        while self._agenda and self._agenda[0][0] <= tick:
            if callback := self._timed.pop(heapq.heappop(self._agenda)[1], None):
                callback()
        for number, (condition, callback) in list(self._polls.items()):
            if number in self._polls and condition() and self._polls.pop(number, None):
                callback()

    def until(self, condition: Callable[[], object]) -> Wait[None]:
        def arm(resume: Resume[Any]) -> Undo:
            outcome: list[Thrown | None] = [None]

            def holds() -> bool:
                try:
                    return bool(condition())
                except Exception as error:
                    outcome[0] = Thrown(error)
                    return True

            return self.poll(holds, lambda: resume(outcome[0]))

        return Wait(arm)


def first_of(waits: Sequence[Wait[Any]]) -> Wait[tuple[int, Any]]:
    def arm(resume: Resume[Any]) -> Undo:
        undos: list[Undo] = []
        won: list[int] = []

        def finish(index: int, value: object) -> None:
            if not won:
                won.append(index)
                resume(value if isinstance(value, Thrown) else (index, value))

        for index, wait in enumerate(waits):
            if not won:
                undos.append(wait._arm(partial(finish, index)))
        return lambda: [undo() for undo in undos]

    return Wait(arm)
