"""Loops of fire, gas and water. They are mono, since the engine places them."""

import numpy as np

from .blasts import bubble, burst
from .signals import (
    Chance,
    Signal,
    add,
    at_level,
    between,
    drift,
    edged,
    frames,
    noise,
    peaks,
    rounded,
)

LOOP = 5.0  # Seconds.


def gusting(chance: Chance, low: float, high: float, depth: float, hertz: float) -> Signal:
    """A band of noise that swells and sinks."""
    return noise(chance, LOOP, between(low, high)) * np.exp(depth * drift(chance, LOOP, hertz))


def crackle(chance: Chance, count: int) -> Signal:
    """Many faint snaps and a few loud ones."""
    track = np.zeros(frames(LOOP))
    for start in LOOP * chance.random(count):
        low = chance.uniform(600, 3000)
        snap = edged(burst(chance, 0.04, low, 3 * low, chance.uniform(0.001, 0.005)), 0.0002)
        add(track, start, snap * (0.15 + chance.random() ** 5))
    return track


def bubbles(chance: Chance, count: int) -> Signal:
    track = np.zeros(frames(LOOP))
    for start in LOOP * chance.random(count):
        add(track, start, chance.random() ** 2 * bubble(chance))
    return track


def sounds() -> dict[str, Signal]:
    chance = np.random.default_rng(6)
    roar = gusting(chance, 40, 260, 0.35, 7) + 0.16 * gusting(chance, 400, 2500, 0.4, 12)
    nozzle = noise(chance, LOOP, peaks((3800, 1.2, 1), (1500, 0.5, 0.4), floor=0.08))
    loops = {
        "fire": (roar + 4 * crackle(chance, 130), -18),
        "smoulder": (0.5 * gusting(chance, 50, 300, 0.3, 2) + 3 * crackle(chance, 40), -25),
        "hiss": (nozzle * np.exp(0.1 * drift(chance, LOOP, 9)), -20),
        "water_jet": (
            gusting(chance, 900, 6000, 0.12, 30)
            + 0.6 * gusting(chance, 90, 500, 0.2, 8)
            + 2 * bubbles(chance, 600),
            -18,
        ),
        "wake": (
            gusting(chance, 150, 1100, 0.3, 2)
            + 0.4 * gusting(chance, 1200, 5000, 0.35, 3)
            + 1.5 * bubbles(chance, 260),
            -19,
        ),
        "rocket": (
            gusting(chance, 70, 900, 0.3, 60) + 0.6 * gusting(chance, 900, 5000, 0.4, 90),
            -15,
        ),
    }
    return {name: rounded(at_level(signal, level)) for name, (signal, level) in loops.items()}
