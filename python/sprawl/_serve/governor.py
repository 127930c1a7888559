"""Thins traffic, crowds and parked cars when the players leave a tick no time for them."""

import _sprawl

# Squares of the map that may be populated in full.
FEWEST_PLACES, FIRST_PLACES = 0.5, 2.0
# Seconds of a tick, on average.
TOO_LONG, AT_EASE = 0.0145, 0.012
REVIEW_SECONDS = 1.0
SHRINKING, GROWTH = 0.75, 1.03  # At a review. People leave only unseen, so the effect comes late.


class Governor:
    def __init__(self, native: _sprawl.Sharing) -> None:
        self._native = native
        self._places = FIRST_PLACES
        self._ticks: list[float] = []
        self._next_review = 0.0
        self.share = native.limit_places(self._places)
        """Of the usual crowds."""

    def note_tick(self, start: float, seconds: float) -> None:
        self._ticks.append(seconds)
        if start < self._next_review:
            return
        mean = sum(self._ticks) / len(self._ticks)
        if mean > TOO_LONG:
            self._places = max(self._places * SHRINKING, FEWEST_PLACES)
        elif mean < AT_EASE and self.share < 1:
            self._places *= GROWTH
        self.share = self._native.limit_places(self._places)
        self._ticks, self._next_review = [], start + REVIEW_SECONDS
