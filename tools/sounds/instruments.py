"""One note or beat of each instrument. A note is a MIDI number, so 69 is the A of 440 Hz."""

import re
from collections.abc import Callable
from functools import cache

import numpy as np

from .signals import Signal, at_peak, between, decay, edged, noise, sine, times

type Instrument = Callable[[int, float], Signal]
"""Gives a note that is held for so many seconds."""


def note_named(name: str) -> int:
    """Such as `F#4`."""
    if not (parts := re.fullmatch(r"([A-G])(#?)(\d)", name)):
        raise ValueError(f"{name} is not a note")
    return "C D EF G A B".index(parts[1]) + len(parts[2]) + 12 * (int(parts[3]) + 1)


def hertz_of(note: int) -> float:
    return float(440 * 2 ** ((note - 69) / 12))


def sawtooth(cycles: Signal, hertz: float, cutoff: Signal | float) -> Signal:
    """Built from its harmonics, so that it has no aliasing, and dulled above `cutoff`."""
    total = np.zeros_like(cycles)
    for harmonic in range(1, min(24, int(3 * np.max(cutoff) / hertz)) + 1):
        total += sine(harmonic * cycles) / harmonic / (1 + (harmonic * hertz / cutoff) ** 3)
    return total


@cache
def piano(note: int, seconds: float) -> Signal:
    """An electric one: a tine whose bark soon mellows."""
    time = times(seconds + 0.15)
    cycles = hertz_of(note) * time
    tine = sine(cycles + (0.07 + 0.17 * decay(time, 0.35)) * sine(cycles))
    strike = 0.05 * sine(7 * cycles) * decay(time, 0.04)
    return edged((tine + strike) * decay(time, 1.3), 0.004, 0.15)


@cache
def bell(note: int, seconds: float) -> Signal:
    """A vibraphone's bar, which rings on after it is let go."""
    time = times(seconds + 0.6)
    cycles = hertz_of(note) * time
    bar = sine(cycles) + 0.12 * sine(2 * cycles) * decay(time, 0.3)
    bar += 0.2 * sine(4 * cycles) * decay(time, 0.09)
    return edged(bar * decay(time, 0.25 + 0.5 * seconds), 0.003, 0.4)


@cache
def round_bass(note: int, seconds: float) -> Signal:
    time = times(seconds)
    cycles = hertz_of(note) * time
    overtones = (0.45 * sine(2 * cycles) + 0.18 * sine(3 * cycles)) * decay(time, 0.5)
    return edged((sine(cycles) + overtones) * decay(time, 1.2), 0.008, 0.06)


@cache
def driving_bass(note: int, seconds: float) -> Signal:
    time, hertz = times(seconds), hertz_of(note)
    return edged(sawtooth(hertz * time, hertz, 260 + 900 * decay(time, 0.06)), 0.004, 0.05)


@cache
def pluck(note: int, seconds: float) -> Signal:
    time, hertz = times(seconds + 0.2), hertz_of(note)
    string = sawtooth(hertz * time, hertz, hertz + 3000 * decay(time, 0.06))
    return edged(string * decay(time, 0.12), 0.002, 0.1)


@cache
def pad(note: int, seconds: float) -> Signal:
    """Two strings a little out of tune, which swell slowly."""
    time, hertz = times(seconds + 0.5), hertz_of(note)
    lower = sawtooth(0.9975 * hertz * time, hertz, 1000)
    return edged(lower + 0.7 * sawtooth(1.0025 * hertz * time + 0.3, hertz, 1000), 0.45, 0.7)


@cache
def lead(note: int, seconds: float) -> Signal:
    time, hertz = times(seconds + 0.05), hertz_of(note)
    vibrato = 0.00013 * sine(5.5 * time) * (1 - decay(time, 0.35))
    voice = sawtooth(hertz * (time + vibrato), hertz, 1700 + 1200 * decay(time, 0.15))
    return edged(voice * (0.7 + 0.3 * decay(time, 0.15)), 0.012, 0.09)


def kick() -> Signal:
    time = times(0.3)
    return edged(sine(50 * time + 2.4 * (1 - decay(time, 0.025))) * decay(time, 0.09), 0.002, 0.1)


def snare(ring: float) -> Signal:
    time = times(0.3)
    wires = noise(np.random.default_rng(3), 0.3, between(900, 6000)) * decay(time, ring)
    return at_peak(edged(0.5 * wires + sine(185 * time) * decay(time, 0.035), 0.001, 0.1), 1)


def hat(ring: float) -> Signal:
    hiss = noise(np.random.default_rng(4), 6 * ring, between(6500, 11000, 3))
    return at_peak(edged(hiss * decay(times(6 * ring), ring), 0.001, ring), 1)
