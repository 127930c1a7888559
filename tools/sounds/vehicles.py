"""Engines, tyres, wind, blows and a horn. They are mono, since the engine places them."""

import numpy as np

from .signals import (
    Chance,
    Signal,
    add,
    at_level,
    at_peak,
    between,
    decay,
    drift,
    edged,
    filtered,
    frames,
    looping_cycles,
    noise,
    peaks,
    rounded,
    sine,
    times,
)

LOOP = 4.0  # Seconds. Each engine turns a whole number of cycles in it.

# No two cylinders are alike, and that puts the growl between the harmonics of the firing rate.
CYLINDER_STRENGTHS = np.array([1.0, 0.72, 0.93, 0.8, 1.08, 0.68])
CYLINDER_DELAYS = np.array([0.0, 0.07, -0.03, 0.09, -0.02, 0.04])  # Shares of a firing.


def engine(chance: Chance, rpm: float, load: float) -> Signal:
    """A four-stroke six: pulses through an exhaust pipe, and gas that hisses with each."""
    count = round(rpm / 120 * LOOP) * 6
    starts = np.arange(count) + np.resize(CYLINDER_DELAYS, count) + chance.normal(0, 0.012, count)
    strengths = np.resize(CYLINDER_STRENGTHS, count) * chance.normal(1, 0.07, count)
    width = 0.00075 - 0.0004 * load  # Seconds.
    time = times(12 * width) / width
    pulses = np.zeros(frames(LOOP))
    for start, strength in zip(starts, strengths, strict=True):
        add(pulses, start * LOOP / count, strength * time * np.exp(-time))
    pipe = peaks((95, 1.0, 1.0), (230, 0.8, 1.1), (520, 0.7, 0.9), (1150, 0.8, 0.7), floor=0.35)
    body = at_level(filtered(pulses, pipe, between(35, 1400 + 1600 * load)))
    gas = noise(chance, LOOP, between(400, 1800)) * at_level(pulses) * (0.07 + 0.07 * load)
    driven = np.tanh((body + gas) * (0.3 + 0.35 * load))
    return at_level(filtered(driven, between(30, 4500)), -15)


def skid(chance: Chance) -> Signal:
    """Two tyres that squeal at wandering pitches, over the scrub of rubber."""
    total = 0.6 * noise(chance, LOOP, between(250, 1600))
    for hertz in (790, 935):
        wander = 0.018 * drift(chance, LOOP, 5) + 0.03 * drift(chance, LOOP, 90)
        cycles = looping_cycles(hertz * (1 + wander))
        tone = sine(cycles) + 0.35 * sine(2 * cycles) + 0.1 * sine(3 * cycles)
        total += tone * (1 + 0.25 * drift(chance, LOOP, 14))
    return rounded(at_level(total, -15))


def road(chance: Chance) -> Signal:
    roar = noise(
        chance, LOOP, peaks((90, 1.6, 1.0), (750, 1.8, 0.3), floor=0.01), between(35, 4000)
    )
    return rounded(at_level(roar * (1 + 0.08 * drift(chance, LOOP, 7)), -16))


def gravel(chance: Chance) -> Signal:
    length = frames(LOOP)
    stones = chance.standard_normal(length) * (chance.random(length) < 0.02)
    crunch = at_level(filtered(stones, between(500, 2600))) * (1 + 0.3 * drift(chance, LOOP, 18))
    return rounded(at_level(crunch + 1.3 * noise(chance, LOOP, between(45, 220)), -17))


def wind(chance: Chance) -> Signal:
    low = noise(chance, LOOP, between(60, 450)) * (1 + 0.18 * drift(chance, LOOP, 3))
    high = noise(chance, LOOP, between(600, 2200)) * (1 + 0.2 * drift(chance, LOOP, 1))
    return rounded(at_level(low + 0.5 * high, -16))


def ringing(chance: Chance, seconds: float, low: float, high: float, ring: float) -> Signal:
    """A struck panel: tones of no common pitch, of which the higher die sooner."""
    time = times(seconds)
    total = np.zeros_like(time)
    for hertz in low * (high / low) ** chance.random(14):
        total += sine(hertz * time + chance.random()) * decay(time, ring * (low / hertz) ** 0.5)
    return at_peak(total, 1)


def bump(chance: Chance) -> Signal:
    time = times(0.5)
    thud = sine(62 * time + 1.6 * (1 - decay(time, 0.025))) * decay(time, 0.07)
    knock = 0.3 * noise(chance, 0.5, between(120, 1300)) * decay(time, 0.025)
    whole = thud + knock + 0.8 * ringing(chance, 0.5, 140, 700, 0.07)
    return at_peak(edged(filtered(edged(whole), between(40, 5000)), 0.001, 0.1), 0.85)


def crash(chance: Chance) -> Signal:
    """Metal that crumples in several blows, and pieces that fall."""
    total = np.zeros(frames(1.5))
    time = times(0.6)
    for start, force in ((0, 1.0), (0.035, 0.7), (0.09, 0.55), (0.17, 0.3), (0.28, 0.14)):
        crunch = 0.35 * noise(chance, 0.6, between(200, 3200)) * decay(time, 0.055)
        add(total, start, force * edged(crunch + ringing(chance, 0.6, 220, 2400, 0.16), 0.001, 0.2))
    for start in 0.1 + 0.9 * chance.random(16) ** 1.6:
        piece = edged(ringing(chance, 0.2, 2200, 7000, 0.035), 0.001, 0.05)
        add(total, start, 0.13 * (1.1 - start) * piece)
    return at_peak(edged(filtered(total, between(60, 9000)), 0.001, 0.2), 0.85)


def horn() -> Signal:
    """Two horns a major third apart."""
    time = times(0.6)
    total = np.zeros_like(time)
    for hertz in (400, 502):
        cycles = hertz * (time + 0.001 * decay(time, 0.02))
        for harmonic in range(1, 13):
            total += sine(harmonic * cycles + 0.1 * harmonic**2) / harmonic
    voiced = filtered(edged(total), peaks((900, 1.5, 1), (2300, 0.7, 0.8), floor=0.3))
    return at_peak(edged(voiced, 0.015, 0.07), 0.7)


def sounds() -> dict[str, Signal]:
    chance = np.random.default_rng(1)
    return {
        "engine": engine(chance, 3000, 1.0),
        "engine_coast": engine(chance, 3000, 0.15),
        "engine_idle": engine(chance, 900, 0.0),
        "skid": skid(chance),
        "road": road(chance),
        "gravel": gravel(chance),
        "wind": wind(chance),
        "bump": bump(chance),
        "crash": crash(chance),
        "horn": horn(),
    }
