"""The sound of a city, of a park and of water. Their lengths differ, so a blend seldom repeats."""

import numpy as np

from .signals import (
    RATE,
    Chance,
    Response,
    Signal,
    add,
    at_level,
    between,
    decay,
    drift,
    edged,
    noise,
    peaks,
    reverberation,
    rounded,
    sine,
    times,
)


def bed(chance: Chance, seconds: float, response: Response, swell: float, hertz: float) -> Signal:
    """Noise from all round, which swells by about that share, and not quite alike in each ear."""
    shared = drift(chance, seconds, hertz)
    return np.stack(
        [
            noise(chance, seconds, response)
            * np.exp(swell * (shared + 0.4 * drift(chance, seconds, hertz)))
            for _ in range(2)
        ]
    )


def city(chance: Chance, seconds: float = 24) -> Signal:
    """The rumble of far traffic, with cars that pass a few streets away."""
    track = bed(chance, seconds, between(45, 230), 0.12, 0.3)
    track += 0.4 * bed(chance, seconds, between(300, 1100), 0.2, 0.2)
    for start in np.arange(0, seconds, 4.8):
        length = float(chance.integers(5, 9))
        time = times(length)
        swell = np.sin(np.pi * time / length) ** 4 * chance.uniform(0.4, 0.9)
        tyres = noise(chance, length, peaks((chance.uniform(550, 900), 1.8, 1), (120, 1, 1.5)))
        side = 0.7 if chance.random() < 0.5 else -0.7
        add(track, start, tyres * swell * (1 - time / length), side)
        add(track, start, tyres * swell * time / length, -side)
    return rounded(at_level(track, -20))


def chirp(seconds: float, first: float, last: float, warble: float) -> Signal:
    time = times(seconds)
    hertz = first * (last / first) ** (time / seconds) * (1 + warble * sine(38 * time))
    cycles = np.cumsum(hertz) / RATE
    return edged(sine(cycles) + 0.05 * sine(2 * cycles), 0.3 * seconds, 0.5 * seconds)


def sing(chance: Chance, track: Signal, start: float, kind: int) -> None:
    """One phrase: a falling trill, a call of two notes, or a slow warble."""
    pan, level = (-0.7, 0.6, 0.1)[kind] + chance.uniform(-0.2, 0.2), chance.uniform(0.6, 1)
    key = chance.uniform(0.94, 1.06)
    for note in range(chance.integers(4, 8)):
        if kind == 0:
            hertz = key * (4300 - 130 * note)
            call, gap = 0.9 * chirp(0.06, hertz, 0.72 * hertz, 0), 0.04
        elif kind == 1:
            hertz = key * (3100, 3900)[note % 2]
            call, gap = 0.7 * chirp(0.13, hertz, 0.97 * hertz, 0), 0.07
        else:
            hertz = chance.uniform(1700, 2700)
            length, slide = chance.uniform(0.1, 0.26), chance.uniform(0.8, 1.25)
            call, gap = 0.7 * chirp(length, hertz, slide * hertz, 0.03 * (note % 2)), 0.05
        add(track, start, level * call, pan)
        start += len(call) / RATE + gap


def park(chance: Chance, seconds: float = 30) -> Signal:
    """Air in the leaves, and three kinds of bird."""
    track = 0.35 * bed(chance, seconds, between(70, 500), 0.25, 0.2)
    track += 0.18 * bed(chance, seconds, between(1200, 4200), 0.4, 0.25)
    birds = np.zeros_like(track)
    for index, start in enumerate(np.arange(0, seconds, 2.5)):
        sing(chance, birds, start + chance.uniform(0, 2), index % 3)
    track += 2.0 * birds + 1.2 * reverberation(chance, birds, 1.2)
    return rounded(at_level(track, -25))


def water(chance: Chance, seconds: float = 20) -> Signal:
    """Small waves on a bank, and the bubbles that they leave."""
    track = bed(chance, seconds, between(90, 550), 0.35, 0.45)
    track += 0.25 * bed(chance, seconds, between(800, 3200), 0.5, 0.6)
    for lap in np.arange(0, seconds, 1.25) + chance.uniform(0, 1, round(seconds / 1.25)):
        side = chance.uniform(-0.7, 0.7)
        for start in lap + chance.gamma(2, 0.2, 28):
            hertz = 380 * 5 ** chance.random()
            life = 14 / hertz
            time = times(6 * life)
            bubble = sine(hertz * time * (1 + 0.06 * time / life)) * decay(time, life)
            add(track, start, 4 * chance.random() ** 2 * edged(bubble, 0.003, life), side)
    return rounded(at_level(track, -23))


def sounds() -> dict[str, Signal]:
    chance = np.random.default_rng(2)
    return {"city": city(chance), "park": park(chance), "water": water(chance)}
