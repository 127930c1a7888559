"""Engines other than a car's, a tank's tracks, an alarm and a siren. All are mono loops."""

from dataclasses import dataclass

import numpy as np

from .signals import (
    Chance,
    Signal,
    add,
    at_level,
    between,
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
from .vehicles import ringing

LOOP = 2.0  # Seconds. Each engine turns a whole number of cycles in it.
LEAD = 0.04  # The share of a cycle before the first firing, so that a loop starts in a lull.


@dataclass(frozen=True)
class Engine:
    """A four-stroke. Its revs are repeated in unshared.xml."""

    firings: tuple[float, ...]  # When each cylinder fires, as a share of a cycle.
    rpm: float
    idle_rpm: float
    pipe: float  # Hertz of the exhaust's lowest resonance.
    knock: float  # Of a diesel's injectors.
    whine: float = 0.0  # Of a turbocharger or of gears.

    def running(self, chance: Chance, rpm: float, load: float) -> Signal:
        cycles = round(rpm / 120 * LOOP)
        time = times(0.01) / (0.0008 - 0.0004 * load)
        pulses = np.zeros(frames(LOOP))
        for cycle in range(cycles):
            for number, firing in enumerate(self.firings):
                strength = (1 - 0.3 * (number * 0.618 % 1)) * chance.normal(1, 0.08)
                start = (cycle + firing + chance.normal(LEAD, 0.002)) * LOOP / cycles
                add(pulses, start, strength * time * np.exp(-time))
        low = self.pipe
        pipe = peaks((low, 1.0, 1.1), (2.4 * low, 0.8, 1), (5.6 * low, 0.8, 0.7), floor=0.25)
        body = at_level(filtered(pulses, pipe, between(28, 1200 + 1800 * load)))
        clatter = noise(chance, LOOP, between(900, 3500)) * at_level(pulses) * (0.06 + self.knock)
        whine = sine(looping_cycles(rpm * (1.1 + 0.004 * drift(chance, LOOP, 6)))) * self.whine
        driven = np.tanh((body + clatter + whine * load) * (0.3 + 0.35 * load))
        return at_level(filtered(driven, between(25, 5000)), -15)


def evenly(cylinders: int) -> tuple[float, ...]:
    return tuple(number / cylinders for number in range(cylinders))


ENGINES = {
    "bus": Engine(evenly(6), 1500, 600, 62, knock=0.2, whine=0.07),
    "tank": Engine(evenly(12), 1500, 600, 48, knock=0.26, whine=0.12),
    "motorcycle": Engine((0, 0.375), 4800, 1200, 135, knock=0.05),
    "boat": Engine((0, 0.27, 0.5, 0.74), 3000, 780, 78, knock=0.0, whine=0.03),
    "sport": Engine((0, 0.14, 0.25, 0.36, 0.5, 0.61, 0.75, 0.89), 3600, 900, 110, knock=0.02),
}


def tracks(chance: Chance) -> Signal:
    """Links that slap the ground, and sprockets that squeal."""
    total = 0.14 * noise(chance, LOOP, between(35, 200))
    links = 26
    for link in range(2 * links):
        clank = edged(ringing(chance, 0.12, 260, 2600, 0.03), 0.001, 0.04)
        start = (link / 2 - 0.13 * (link % 2) + chance.normal(0, 0.03)) * LOOP / links
        add(total, start, clank * chance.uniform(0.5, 1))
    squeal = sine(looping_cycles(1900 * (1 + 0.02 * drift(chance, LOOP, 8))))
    return rounded(at_level(total + 0.025 * squeal * np.maximum(drift(chance, LOOP, 4), 0), -17))


def loudspeaker(hertz: Signal) -> Signal:
    """A square wave through a small horn."""
    cycles = looping_cycles(hertz)
    tone = sum((sine(odd * cycles) / odd for odd in (3, 5, 7)), sine(cycles))
    return at_level(filtered(tone, peaks((1300, 1.6, 1), floor=0.15)), -13)


def sounds() -> dict[str, Signal]:
    chance = np.random.default_rng(7)
    time = times(4.0)
    whoops = 900 + 900 * (time * 2.5 % 1) ** 0.7
    warble = np.where(time * 4 % 1 < 0.5, 1500.0, 1050.0)
    made = {
        "tracks": tracks(chance),
        "alarm": loudspeaker(np.where(time < 2, whoops, warble)),
        "siren": loudspeaker(620 + 780 * np.sin(np.pi * (time / 4) ** 0.75) ** 0.8),
    }
    for name, engine in ENGINES.items():
        made[f"engine_{name}"] = engine.running(chance, engine.rpm, 1.0)
        made[f"engine_{name}_coast"] = engine.running(chance, engine.rpm, 0.15)
        made[f"engine_{name}_idle"] = engine.running(chance, engine.idle_rpm, 0.0)
    return made
