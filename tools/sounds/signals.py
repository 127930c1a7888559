"""Filters, noise and rooms. All of them wrap round, so what they make loops with no seam."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

RATE = 48_000

type Signal = NDArray[np.float64]
"""Samples, or a row of them for each ear."""

type Response = Callable[[Signal], Signal]
"""The gain at each frequency, in hertz."""

type Chance = np.random.Generator


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def times(seconds: float) -> Signal:
    return np.arange(frames(seconds), dtype=np.float64) / RATE


def sine(cycles: Signal) -> Signal:
    return np.sin(2 * np.pi * cycles)


def decay(time: Signal, seconds: float) -> Signal:
    return np.exp(-time / seconds)


def between(low: float, high: float, order: int = 2) -> Response:
    """Passes that band, and falls by 6 dB an octave for each order outside it."""
    return lambda hertz: (
        1 / np.sqrt((1 + (low / hertz) ** (2 * order)) * (1 + (hertz / high) ** (2 * order)))
    )


def peaks(*resonances: tuple[float, float, float], floor: float = 0.0) -> Response:
    """Each resonance is its frequency, its width in octaves, and its gain."""

    def response(hertz: Signal) -> Signal:
        total = np.full_like(hertz, floor)
        for centre, octaves, gain in resonances:
            total += gain * np.exp(-2 * (np.log2(hertz / centre) / octaves) ** 2)
        return total

    return response


def filtered(signal: Signal, *responses: Response) -> Signal:
    """Also takes out any constant offset."""
    length = signal.shape[-1]
    spectrum = np.fft.rfft(signal)
    hertz = np.arange(1, spectrum.shape[-1], dtype=np.float64) * RATE / length
    spectrum[..., 0] = 0
    for response in responses:
        spectrum[..., 1:] *= response(hertz)
    return np.fft.irfft(spectrum, length)


def at_level(signal: Signal, decibels: float = 0.0) -> Signal:
    """With that mean power, relative to full scale."""
    return signal * float(10 ** (decibels / 20) / np.sqrt(np.mean(signal**2)))


def at_peak(signal: Signal, peak: float) -> Signal:
    return signal * float(peak / np.abs(signal).max())


def rounded(signal: Signal, ceiling: float = 0.85) -> Signal:
    """Bends the rare peaks under `ceiling`, and leaves the rest all but untouched."""
    bent: Signal = signal / (1 + (signal / ceiling) ** 4) ** 0.25
    return bent


def noise(chance: Chance, seconds: float, *responses: Response) -> Signal:
    """With a mean power of 1."""
    return at_level(filtered(chance.standard_normal(frames(seconds)), *responses))


def drift(chance: Chance, seconds: float, hertz: float) -> Signal:
    """Wanders round zero, by about 1, no faster than `hertz`."""
    length, count = frames(seconds), max(2, round(hertz * seconds))
    spectrum = np.zeros(length // 2 + 1, dtype=np.complex128)
    spectrum[1 : count + 1] = chance.standard_normal(count) + 1j * chance.standard_normal(count)
    return at_level(np.fft.irfft(spectrum, length))


def looping_cycles(hertz: Signal) -> Signal:
    """The phase of a tone of changing pitch, stretched a little to end on a whole cycle."""
    cycles = np.cumsum(hertz) / RATE
    return cycles * float(np.rint(cycles[-1]) / cycles[-1])


def edged(signal: Signal, attack: float = 0.003, release: float = 0.03) -> Signal:
    """Rises from silence and falls to it in those seconds, so that it does not click."""
    time = np.arange(signal.shape[-1]) / RATE
    ramp = np.minimum(time / attack, 1) * np.minimum(time[::-1] / release, 1)
    shaped: Signal = signal * np.sin(ramp * np.pi / 2) ** 2
    return shaped


def add(track: Signal, start: float, clip: Signal, pan: float = 0.0) -> None:
    """Adds a clip at that second. On a stereo track, `pan` runs from -1 on the left to 1."""
    if track.ndim == 2:
        angle = (pan + 1) * np.pi / 4
        clip = np.outer([np.cos(angle), np.sin(angle)], clip)
    first = frames(start) % track.shape[-1]
    fits = min(clip.shape[-1], track.shape[-1] - first)
    track[..., first : first + fits] += clip[..., :fits]
    track[..., : clip.shape[-1] - fits] += clip[..., fits:]


def reverberation(chance: Chance, track: Signal, seconds: float) -> Signal:
    """Only the echoes of a stereo track, in a room where they die in that time."""
    time = times(seconds)
    fall = edged(10 ** (-3 * time / seconds), attack=0.03)
    room = np.stack([noise(chance, seconds, between(250, 3500)) * fall for _ in range(2)])
    room /= np.sqrt(np.sum(room[0] ** 2))
    length = track.shape[-1]
    return np.fft.irfft(np.fft.rfft(track) * np.fft.rfft(room, length), length)
