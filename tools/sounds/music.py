"""Two loops of a minute each.

A line of music gives each step a word: a note, `-` to hold the last one, or `.` to rest. A digit
stands for that note of the bar's chord, from the lowest, and `*` for all of them but the lowest.
"""

import re
from collections.abc import Sequence

import numpy as np

from . import instruments as play
from .instruments import Instrument, note_named
from .signals import (
    Signal,
    add,
    at_level,
    between,
    filtered,
    frames,
    reverberation,
    rounded,
)


class Score:
    """Bars of four beats, each with a chord. Every part comes back as a track of its own."""

    def __init__(self, tempo: float, chords: Sequence[str], swing: float = 0.0) -> None:
        self.bar = 240 / tempo  # Seconds.
        self.chords = [[note_named(name) for name in chord.split()] for chord in chords]
        self.swing = swing  # The share of a step by which every second one is late.
        self.chance = np.random.default_rng(5)

    def silence(self) -> Signal:
        return np.zeros((2, frames(self.bar * len(self.chords))))

    def _start(self, bar: int, step: int, steps: int) -> float:
        return self.bar * (bar + (step + self.swing * (step % 2)) / steps)

    def _notes(self, word: str, bar: int) -> list[int]:
        if word == "*":
            return self.chords[bar][1:]
        return [self.chords[bar][int(word)] if word.isdigit() else note_named(word)]

    def part(self, instrument: Instrument, bars: range, lines: str, pan: float = 0.0) -> Signal:
        """Plays `lines`, which `|` parts into bars, over and over. A chord is spread out."""
        track, each = self.silence(), lines.split("|")
        for count, bar in enumerate(bars):
            line = each[count % len(each)]
            steps = len(line.split())
            for found in re.finditer(r"([^\s.-]+)((?:\s+-)*)", line):
                start = self._start(bar, len(line[: found.start()].split()), steps)
                seconds = self.bar * len(found[0].split()) / steps
                notes = self._notes(found[1], bar)
                for index, note in enumerate(notes):
                    side = 0.5 * (-1) ** index if len(notes) > 1 else pan
                    touch = self.chance.uniform(0.85, 1)
                    add(track, start + 0.007 * index, touch * instrument(note, seconds), side)
        return track

    def drum(self, hit: Signal, bars: range, lines: str, pan: float = 0.0) -> Signal:
        """In `lines`, a digit is a hit of that force."""
        track, each = self.silence(), lines.split("|")
        for count, bar in enumerate(bars):
            line = each[count % len(each)]
            for step, mark in enumerate(line):
                if mark.isdigit():
                    force = int(mark) / 9 * self.chance.uniform(0.88, 1)
                    add(track, self._start(bar, step, len(line)), force * hit, pan)
        return track

    def echoed(self, track: Signal) -> Signal:
        """With repeats from side to side, three sixteenths apart."""
        total, both = track.copy(), track.mean(axis=0)
        for repeat in (1, 2, 3):
            total[repeat % 2] += 0.4**repeat * np.roll(both, frames(repeat * self.bar * 3 / 16))
        return total

    def finish(self, dry: Signal, wet: Signal, room_seconds: float) -> Signal:
        whole = dry + wet + 0.3 * reverberation(self.chance, wet, room_seconds)
        return rounded(at_level(filtered(whole, between(32, 14000)), -17))


def cruise() -> Signal:
    """Easy-going, in D major."""
    g, f_sharp, e = "G2 F#3 A3 B3 D4", "F#2 E3 A3 C#4 E4", "E2 G3 B3 D4 F#4"
    d, a, b = "D2 F#3 A3 C#4 E4", "A2 G3 B3 D4 E4", "B1 F#3 A3 C#4 D4"
    verse = [g, f_sharp, e, d, g, f_sharp, e, a]
    score = Score(96, 2 * verse + [b, g, d, a, b, g, e, a], swing=0.12)
    tune = """
        . . B4 D5 F#5 - E5 D5 | E5 - - C#5 A4 - - . | . . G4 B4 D5 - E5 F#5 | E5 - - - - - . . |
        . . B4 D5 F#5 - A5 B5 | A5 - - F#5 E5 - - . | . G5 F#5 D5 B4 - D5 - | E5 - - - - - . . |
        F#5 - - D5 F#5 - A5 - | B5 - - A5 F#5 - - . | A5 - - F#5 E5 - D5 - | E5 - - - . . D5 E5 |
        F#5 - - D5 F#5 - A5 - | B5 - - D6 B5 - A5 - | G5 - F#5 - D5 - B4 - | D5 - - - E5 - - . """
    whole = range(24)
    dry = 0.45 * score.part(play.round_bass, whole, "0 - - 0 . . 0 . | 0 - - . 0 - . 0")
    dry += 0.6 * score.drum(play.kick(), range(4, 24), "9..5..7.|9...8..4")
    dry += 0.2 * score.drum(play.hat(0.022), whole, "74847485", 0.35)
    wet = 0.26 * score.part(play.piano, whole, "* - - * - - . . | * - - - - * - .")
    wet += 0.055 * score.part(play.pad, range(16, 24), "*")
    wet += 0.42 * score.echoed(score.part(play.bell, range(8, 24), tune, -0.15))
    wet += 0.36 * score.drum(play.snare(0.03), range(4, 24), "..9...9.", -0.1)
    return score.finish(dry, wet, 2.2)


def race() -> Signal:
    """Brisk, in A minor."""
    a, f, c = "A1 A3 C4 E4 A4", "F2 A3 C4 F4 A4", "C2 G3 C4 E4 G4"
    g, d, e = "G1 G3 B3 D4 G4", "D2 A3 D4 F4 A4", "E2 G#3 B3 E4 G#4"
    score = Score(128, 4 * [a, f, c, g] + [d, f, a, g, d, f, g, e] + 2 * [a, f, c, g])
    tune = """
        E5 - - A4 C5 - E5 - | F5 - - E5 C5 - A4 - | G4 - - C5 E5 - G5 - | D5 - - - - . B4 D5 |
        E5 - - A4 C5 - E5 - | A5 - - G5 F5 - E5 - | G5 - - E5 C5 - E5 - | D5 - - B4 - - . . """
    bridge = """
        F5 - - - E5 - D5 - | C5 - - - A4 - C5 - | E5 - - - - - D5 C5 | D5 - - - - - . . |
        F5 - - - E5 - F5 - | A5 - - - G5 - F5 - | G5 - - - D5 - G5 - | G#5 - - - B5 - - . """
    whole = range(32)
    dry = 0.42 * score.part(play.driving_bass, whole, "0 0 0 0 0 0 0 0")
    dry += 0.7 * score.drum(play.kick(), whole, "9999")
    dry += 0.13 * score.drum(play.hat(0.014), whole, "64.464.464.464.5", 0.35)
    dry += 0.2 * score.drum(play.hat(0.045), range(4, 32), ".9.9.9.9", -0.3)
    arpeggio = score.part(play.pluck, whole, "1 2 3 4 3 2 4 3 1 2 3 4 3 4 2 3", 0.25)
    melody = score.part(play.lead, range(8, 32), "|".join([tune, bridge, tune]), -0.1)
    wet = score.echoed(0.3 * arpeggio + 0.36 * melody)
    wet += 0.07 * score.part(play.pad, whole, "*")
    fill = 7 * ".9.9|" + "....9.......9467"
    wet += 0.6 * score.drum(play.snare(0.06), whole, fill)
    return score.finish(dry, wet, 1.6)


def sounds() -> dict[str, Signal]:
    return {"cruise": cruise(), "race": race()}
