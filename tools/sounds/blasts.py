"""Explosions, guns, and what is struck or dropped. Each plays once, and is mono."""

import numpy as np

from .signals import (
    Chance,
    Signal,
    add,
    at_peak,
    between,
    decay,
    drift,
    edged,
    filtered,
    noise,
    peaks,
    sine,
    times,
)
from .vehicles import ringing


def burst(chance: Chance, seconds: float, low: float, high: float, fall: float) -> Signal:
    """A band of noise that dies away."""
    return noise(chance, seconds, between(low, high)) * decay(times(seconds), fall)


def thump(seconds: float, hertz: float, fall: float) -> Signal:
    """A low tone that starts two octaves higher."""
    time = times(seconds)
    drop = fall / 5
    return sine(hertz * (time + 3 * drop * (1 - decay(time, drop)))) * decay(time, fall)


def finished(signal: Signal, drive: float, release: float, peak: float = 0.88) -> Signal:
    """Overdriven, as a microphone is by anything this loud."""
    driven = np.tanh(at_peak(edged(signal, 0.0004, release), drive))
    return at_peak(edged(filtered(driven, between(22, 14000)), 0.0004, release), peak)


def scatter(chance: Chance, track: Signal, count: int, start: float, seconds: float) -> Signal:
    """Adds grit that falls, ever more thinly, to a track."""
    for share in chance.random(count) ** 1.7:
        low = chance.uniform(300, 2200)
        grain = edged(burst(chance, 0.06, low, 3 * low, chance.uniform(0.003, 0.012)), 0.0005)
        add(track, start + share * seconds, grain * (1.05 - share) * chance.random() ** 2)
    return track


def report(chance: Chance, seconds: float, weight: float) -> Signal:
    """A crack, a body, and thunder that rolls back from far walls. `weight` slows and lowers it."""
    time = times(seconds)
    total = 1.1 * burst(chance, seconds, 900, 7000, 0.012 * weight**0.5)
    total += 0.9 * burst(chance, seconds, 180, 1500, 0.045 * weight)
    total += 1.0 * burst(chance, seconds, 45, 300, 0.07 * weight)
    total += 2.2 * thump(seconds, 105 / weight**0.55, 0.06 * weight)
    roll = np.exp(0.45 * drift(chance, seconds, 11)) * (1 - decay(time, 0.06))
    total += 0.05 * weight * roll * burst(chance, seconds, 30, 700 / weight, seconds / 5)
    total += 0.07 * roll * burst(chance, seconds, 250, 1600, seconds / 7)
    return total


def explosion(chance: Chance) -> Signal:
    total = report(chance, 4.0, 5.0)
    total += 0.2 * scatter(chance, np.zeros_like(total), 140, 0.35, 2.6)
    return finished(total, 2.6, 1.2)


def cannon(chance: Chance) -> Signal:
    total = report(chance, 2.8, 3.0)
    add(total, 0.55, 0.16 * edged(ringing(chance, 0.5, 260, 1500, 0.09), 0.001, 0.2))  # The breech.
    return finished(total, 3.0, 0.9)


def ricochet(chance: Chance) -> Signal:
    """A clang, and the falling whine of what tumbles away."""
    time = times(0.8)
    cycles = 1100 * time + 2300 * 0.22 * (1 - decay(time, 0.22))
    whine = sine(cycles) * (1 + 0.5 * sine(70 * time)) * decay(time, 0.16) * (1 - decay(time, 0.02))
    strike = burst(chance, 0.8, 1200, 7000, 0.008) + 1.6 * ringing(chance, 0.8, 900, 4500, 0.08)
    return finished(strike + 0.6 * whine, 1.0, 0.3, 0.8)


def impact(chance: Chance) -> Signal:
    total = burst(chance, 0.5, 500, 5000, 0.009) + 1.3 * thump(0.5, 130, 0.025)
    return finished(total + 0.25 * scatter(chance, np.zeros_like(total), 14, 0.03, 0.35), 1.5, 0.1)


def bounce(chance: Chance) -> Signal:
    """A small, heavy thing of metal on stone."""
    total = ringing(chance, 0.3, 700, 3600, 0.04) + 0.3 * burst(chance, 0.3, 600, 4000, 0.004)
    return finished(total + 0.7 * thump(0.3, 170, 0.018), 0.8, 0.1, 0.75)


def footstep(chance: Chance) -> Signal:
    """The heel, and then the sole."""
    total = 1.6 * thump(0.25, 85, 0.016) + 0.5 * burst(chance, 0.25, 250, 2200, 0.008)
    add(total, 0.055, 0.2 * edged(burst(chance, 0.15, 500, 4500, 0.02), 0.006))
    return finished(total, 0.6, 0.06, 0.6)


def sparks(chance: Chance) -> Signal:
    total = 0.3 * burst(chance, 0.8, 3000, 9000, 0.1)
    for start in 0.55 * chance.random(40) ** 2:
        snap = edged(burst(chance, 0.04, 1800, 9000, 0.002), 0.0002)
        add(total, start, snap * (0.6 - start) * chance.uniform(1, 4))
    return finished(total, 1.2, 0.2, 0.7)


def rubble(chance: Chance) -> Signal:
    total = edged(burst(chance, 1.4, 60, 700, 0.16), 0.02) + thump(1.4, 60, 0.07)
    return finished(total + 0.9 * scatter(chance, np.zeros_like(total), 70, 0.05, 1.1), 1.0, 0.3)


def bubble(chance: Chance) -> Signal:
    """It rings higher as it rises."""
    time = times(0.08)
    hertz = 350 * 8 ** chance.random()
    return edged(sine(hertz * (time + 4 * time**2)) * decay(time, 9 / hertz), 0.001)


def splash(chance: Chance) -> Signal:
    time = times(1.6)
    total = thump(1.6, 75, 0.06) + edged(burst(chance, 1.6, 350, 4500, 0.11), 0.012)
    fall = noise(chance, 1.6, peaks((2200, 2.2, 1))) * np.exp(-(((time - 0.6) / 0.33) ** 2))
    total += 0.22 * fall * (1 + 0.4 * drift(chance, 1.6, 40))
    for start in 1.3 * chance.random(70) ** 1.3:
        add(total, start, 0.5 * (1.4 - start) * chance.random() * bubble(chance))
    return finished(total, 0.9, 0.3, 0.8)


def ignite(chance: Chance) -> Signal:
    """Fuel that catches."""
    time = times(1.2)
    swell = time / 0.12 * decay(time, 0.16)
    roar = noise(chance, 1.2, between(50, 420)) + 0.25 * noise(chance, 1.2, between(500, 2500))
    return finished(roar * swell, 1.2, 0.4, 0.8)


def sounds() -> dict[str, Signal]:
    chance = np.random.default_rng(5)
    makers = explosion, cannon, ricochet, impact, bounce, footstep, sparks, rubble, splash, ignite
    made = {make.__name__: make(chance) for make in makers}
    return made | {"gunshot": finished(report(chance, 1.1, 0.8), 2.8, 0.4)}
