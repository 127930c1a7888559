"""Short signals for races and menus. Their notes suit both pieces of music."""

import numpy as np

from .instruments import Instrument, bell, hertz_of, note_named, piano
from .signals import Signal, add, at_peak, between, decay, edged, filtered, frames, sine, times


def phrase(instrument: Instrument, notes: str, step: float, last: float) -> Signal:
    """Notes `step` seconds apart, of which the last is held. `+` joins those of a chord."""
    words = notes.split()
    track = np.zeros(frames(step * len(words) + last + 0.6))
    for index, word in enumerate(words):
        for name in word.split("+"):
            seconds = last if index == len(words) - 1 else step
            add(track, index * step, instrument(note_named(name), seconds))
    return at_peak(edged(filtered(np.trim_zeros(track, "b"), between(60, 12000)), 0.001), 0.7)


def beep(note: int, seconds: float) -> Signal:
    time = times(seconds)
    cycles = hertz_of(note) * time
    tone = sine(cycles) + 0.2 * sine(2 * cycles) + 0.12 * sine(3 * cycles)
    return edged(tone * decay(time, 1.5 * seconds), 0.006, 0.4 * seconds)


def tap(note: int, seconds: float) -> Signal:
    time = times(2 * seconds)
    cycles = hertz_of(note) * time
    wood = sine(cycles) + 0.3 * sine(3 * cycles) * decay(time, 0.006)
    return edged(wood * decay(time, 0.4 * seconds), 0.002, seconds)


def sounds() -> dict[str, Signal]:
    return {
        "countdown": phrase(beep, "A4", 0, 0.28),
        "go": phrase(beep, "A5+E5", 0, 0.8),
        "checkpoint": phrase(bell, "E5 A5 E6", 0.07, 0.2),
        "finish": phrase(bell, "A4 D5 E5 A5 E5 A4+E5+A5+E6", 0.12, 1.2),
        "fail": phrase(piano, "E4 D4 C4 A2+A3", 0.2, 0.9),
        "click": phrase(tap, "E5 A5", 0.035, 0.05),
        "focus": phrase(tap, "E5", 0, 0.03),
        "back": phrase(tap, "E5 A4", 0.05, 0.06),
    }
