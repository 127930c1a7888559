"""The command line of `sprawl play`."""

import argparse
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import _sprawl


@dataclass
class Flags:
    folder: Path | None = None
    world: Path | None = None
    ticks: int | None = None
    headless: bool = False
    autopilot: bool = False
    seed: int = 1
    threads: int = 0
    at: tuple[float, ...] | None = None
    vehicle: str | None = None
    population: float | None = None
    camera: str | tuple[float, ...] | None = None
    quality: _sprawl.Quality | None = None
    size: tuple[int, int] = (1280, 720)
    time: float | None = None
    no_occlusion: bool = False
    debug: int = 0
    hide: int = 0
    fps: int | None = None
    load: Path | None = None
    save: Path | None = None
    screenshot: Path | None = None
    hud: bool = False
    audio: Path | None = None
    trace: Path | None = None
    trace_every: int | None = None
    json: bool = False

    def screen_options(self, quality: _sprawl.Quality | None = None) -> _sprawl.ScreenOptions:
        """`quality` counts only if no flag names one."""
        chosen = quality if self.quality is None else self.quality
        return _sprawl.ScreenOptions(
            self.size, chosen, self.time, self.debug, self.hide, not self.no_occlusion
        )


def _need(holds: object) -> None:
    if not holds:
        raise ValueError


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        _need(least <= int(text) <= most)
        return int(text)

    return read


def _numbers(text: str, count: int) -> tuple[float, ...]:
    numbers = tuple(map(float, text.split(",")))
    _need(len(numbers) == count and all(math.fabs(number) <= 1e9 for number in numbers))
    return numbers


def _camera(text: str) -> str | tuple[float, ...]:
    if text in ("chase", "aerial"):
        return text
    both = _numbers(text, 6)
    _need(both[:3] != both[3:])
    return both


def _size(text: str) -> tuple[int, int]:
    width, height = map(_whole(16, _sprawl.LARGEST_PICTURE_SIDE), text.split("x"))
    return width, height


def _multiple(text: str) -> float:
    _need(0 <= float(text) <= 20)
    return float(text)


def _hour(text: str) -> float:
    hours, minutes = text.split(":")
    return _whole(0, 23)(hours) + _whole(0, 59)(minutes) / 60


def _bits(names: list[str]) -> Callable[[str], int]:
    return lambda text: sum({1 << names.index(word) for word in text.split(",")})


def _path(text: str) -> Path | None:
    return Path(text) if text else None


def _add_values(parser: argparse.ArgumentParser) -> None:
    def add(name: str, form: str, read: Callable[[str], object], meaning: str) -> None:
        def checked(text: str) -> object:
            try:
                return read(text)
            except (ValueError, KeyError):
                complaint = f"'{text}' will not do for {form}. {meaning}"
                raise argparse.ArgumentTypeError(complaint) from None

        parser.add_argument(name, metavar=form, type=checked, help=meaning)

    sides = f"Pixels, from 16 to {_sprawl.LARGEST_PICTURE_SIDE} a side"
    add("--world", "WORLD", _path, "Play a game in this world instead of its own")
    add("--ticks", "N", _whole(0, 2**64 - 1), "Stop after this many ticks, 60 to the second")
    add("--seed", "N", _whole(0, 2**64 - 1), "Picks the start and the autopilot's route")
    add("--threads", "N", _whole(1, 256), "From 1 to 256; by default, one for each core")
    add("--at", "X,Z", lambda text: _numbers(text, 2), "Start near this place, in metres")
    add("--vehicle", "PREFAB", str, "What to drive; by default, sedan")
    add("--population", "N", _multiple, "Times the usual traffic, crowds and parked cars: 0 to 20")
    add("--camera", "VIEW", _camera, "chase, aerial, or X,Y,Z,X,Y,Z for an eye and its target")
    add("--quality", "LEVEL", _sprawl.Quality.__getitem__, "software, minimal, medium or ultra")
    add("--size", "WxH", _size, sides)
    add("--time", "HH:MM", _hour, "The time of day")
    for name, verb, names in (
        ("--debug", "Draw", _sprawl.DEBUG_LINES),
        ("--hide", "Hide", _sprawl.SECTOR_LISTS),
    ):
        add(name, "A,B", _bits(names), f"{verb} any of {', '.join(names)}")
    add("--fps", "N", _whole(0, 1000), "The most frames a second, up to 1000; 0 for no limit")
    add("--load", "FILE", _path, "Go on from a saved game")
    add("--save", "FILE", _path, "Save the game at the end")
    add("--screenshot", "FILE", _path, "Write the last frame as a PNG")
    add("--audio", "FILE", _path, "Write the whole run's sound as a WAV")
    add("--trace", "FILE", _path, "Write vehicles' positions as JSON lines")
    add("--trace-every", "TICKS", _whole(1, 10**9), "Ticks between the trace's lines")


def _join_negatives(words: list[str]) -> list[str]:
    """argparse would take the value in `--at -5,3` for a flag."""
    joined: list[str] = []
    for word in words:
        if joined and joined[-1] in ("--at", "--camera") and re.match(r"-[\d.]", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def read_flags(words: list[str]) -> Flags:
    """Exits with status 2 on wrong usage."""
    parser = argparse.ArgumentParser(
        prog="sprawl play",
        usage="%(prog)s [GAME or WORLD] [OPTIONS]",
        description="Play a game, or drive through a world",
        allow_abbrev=False,
        argument_default=argparse.SUPPRESS,
    )
    parser.add_argument(
        "folder",
        nargs="?",
        type=_path,
        default=None,
        metavar="GAME or WORLD",
        help="A folder; by default, a generated city",
    )
    for name, meaning in (
        ("--headless", "Run as fast as possible, with no window; needs --ticks"),
        ("--autopilot", "Let the car drive by itself"),
        ("--no-occlusion", "Draw what is hidden behind other things too"),
        ("--hud", "Draw the game's interface on pictures too"),
        ("--json", "Print the summary as JSON"),
    ):
        parser.add_argument(name, action="store_true", help=meaning)
    _add_values(parser)
    flags = parser.parse_args(_join_negatives(words), Flags())
    for wrong, complaint in (
        (flags.headless and flags.ticks is None, "--headless requires --ticks"),
        (flags.trace_every and not flags.trace, "--trace-every requires --trace"),
        (flags.load and flags.at, "--load excludes --at"),
        (flags.load and flags.vehicle is not None, "--load excludes --vehicle"),
    ):
        if wrong:
            parser.error(complaint)
    return flags
