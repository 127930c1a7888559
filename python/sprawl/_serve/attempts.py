"""Slows down whoever guesses passwords, or makes accounts by the dozen."""

from collections.abc import Hashable

MOST_REMEMBERED = 100_000


class Attempts:
    """Each key has a few attempts, and earns them back one by one."""

    def __init__(self, burst: int, seconds_each: float) -> None:
        self._burst, self._seconds_each = burst, seconds_each
        self._clear_at: dict[Hashable, float] = {}

    def take(self, key: Hashable, now: float) -> bool:
        clear_at = max(self._clear_at.get(key, now), now) + self._seconds_each
        if clear_at - now > self._burst * self._seconds_each + 1e-6:
            return False
        self._clear_at.pop(key, None)
        self._clear_at[key] = clear_at
        if len(self._clear_at) > MOST_REMEMBERED:
            del self._clear_at[next(iter(self._clear_at))]
        return True

    def give_back(self, key: Hashable) -> None:
        if key in self._clear_at:
            self._clear_at[key] -= self._seconds_each
