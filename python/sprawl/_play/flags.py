"""The command lines of `sprawl play`, `join` and `replay`."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import _sprawl

from sprawl import _arguments as forms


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
    record: Path | None = None
    clients: int | None = None
    lag: float = 0.0
    loss: float = 0.0
    address: tuple[str, int] | None = None
    name: str = "Player"
    login: bool = False
    register: bool = False
    password_file: Path | None = None
    trust: bool = False
    replay: Path | None = None
    seek: float = 0.0
    speed: float = 1.0

    def screen_options(self, quality: _sprawl.Quality | None = None) -> _sprawl.ScreenOptions:
        """`quality` counts only if no flag names one."""
        chosen = quality if self.quality is None else self.quality
        return _sprawl.ScreenOptions(
            self.size, chosen, self.time, self.debug, self.hide, not self.no_occlusion
        )


def _camera(text: str) -> str | tuple[float, ...]:
    if text in ("chase", "aerial"):
        return text
    both = forms.numbers(text, 6)
    forms.need(both[:3] != both[3:])
    return both


def _hour(text: str) -> float:
    hours, minutes = text.split(":")
    return forms.whole(0, 23)(hours) + forms.whole(0, 59)(minutes) / 60


def _bits(names: list[str]) -> Callable[[str], int]:
    return lambda text: sum({1 << names.index(word) for word in text.split(",")})


def _add_shared(parser: forms.Parser) -> None:
    add, whole, path = parser.value, forms.whole, forms.path
    parser.switch("--headless", "Run with no window")
    parser.switch("--no-occlusion", "Draw what is hidden behind other things too")
    parser.switch("--hud", "Draw the game's interface on pictures too")
    parser.switch("--json", "Print the summary as JSON")
    parser.world()
    add("--ticks", "N", whole(0, 2**64 - 1), "Stop after this many ticks, 60 to the second")
    add("--threads", "N", whole(1, 256), "From 1 to 256; by default, one for each core")
    add("--camera", "VIEW", _camera, "chase, aerial, or X,Y,Z,X,Y,Z for an eye and its target")
    add("--quality", "LEVEL", _sprawl.Quality.__getitem__, "software, minimal, medium or ultra")
    add(
        "--size",
        "WxH",
        forms.picture_size,
        f"Pixels, from 16 to {_sprawl.LARGEST_PICTURE_SIDE} a side",
    )
    add("--time", "HH:MM", _hour, "The time of day")
    for name, verb, names in (
        ("--debug", "Draw", _sprawl.DEBUG_LINES),
        ("--hide", "Hide", _sprawl.SECTOR_LISTS),
    ):
        add(name, "A,B", _bits(names), f"{verb} any of {', '.join(names)}")
    add("--fps", "N", whole(0, 1000), "The most frames a second, up to 1000; 0 for no limit")
    add("--screenshot", "FILE", path, "Write the last frame as a PNG")
    add("--audio", "FILE", path, "Write the whole run's sound as a WAV")
    add("--trace", "FILE", path, "Write vehicles' positions as JSON lines")
    add("--trace-every", "TICKS", whole(1, 10**9), "Ticks between the trace's lines")


def _add_playing(parser: forms.Parser) -> None:
    parser.switch("--autopilot", "Let the car drive by itself")
    parser.value(
        "--seed", "N", forms.whole(0, 2**64 - 1), "Picks the start and the autopilot's route"
    )
    parser.value("--record", "FILE", forms.path, "Write a replay")
    parser.link_quality()


def _play_parser() -> forms.Parser:
    parser = forms.Parser("play", "[GAME or WORLD]", "Play a game, or drive through a world")
    parser.folder("A folder; by default, a generated city")
    add = parser.value
    add("--at", "X,Z", forms.place, "Start near this place, in metres")
    add("--vehicle", "PREFAB", str, "What to drive; by default, sedan")
    add(
        "--population",
        "N",
        forms.real(0, 20),
        "Times the usual traffic, crowds and parked cars: 0 to 20",
    )
    add("--load", "FILE", forms.path, "Go on from a saved game")
    add("--save", "FILE", forms.path, "Save the game at the end")
    add("--clients", "N", forms.whole(1, 8), "Start a server, and from 1 to 8 clients of it")
    _add_playing(parser)
    return parser


def _join_parser() -> forms.Parser:
    parser = forms.Parser("join", "HOST:PORT [GAME or WORLD]", "Play on a server")
    parser.value("address", "HOST:PORT", forms.address, "The server's, such as 192.0.2.7:27450")
    parser.folder("Your copy of the server's, unless that comes with the engine")
    parser.value("--name", "NAME", str, "By default, Player")
    parser.switch("--login", "Use an account. SPRAWL_PASSWORD has its password, or it is asked for")
    parser.switch("--register", "Make that account first")
    parser.value("--password-file", "FILE", forms.path, "Log in with the password in this file")
    parser.switch("--trust", "Accept a certificate other than the one that it had before")
    _add_playing(parser)
    return parser


def _replay_parser() -> forms.Parser:
    parser = forms.Parser("replay", "FILE [GAME or WORLD]", "Watch a recorded game")
    parser.value("replay", "FILE", Path, "From --record")
    parser.folder("If it is no longer where it was")
    parser.value("--seek", "SECONDS", forms.real(0, 1e9), "Start this far in")
    parser.value("--speed", "N", forms.real(0.125, 8), "From 0.125 to 8")
    return parser


def read_flags(command: str, words: list[str]) -> Flags:
    """Exits with status 2 on wrong usage."""
    parser = {"play": _play_parser, "join": _join_parser, "replay": _replay_parser}[command]()
    _add_shared(parser)
    flags = parser.read(words, Flags())
    if command == "play" and (flags.lag or flags.loss):
        flags.clients = flags.clients or 1
    for wrong, complaint in (
        (
            flags.headless and flags.ticks is None and not flags.replay,
            "--headless requires --ticks",
        ),
        (flags.trace_every and not flags.trace, "--trace-every requires --trace"),
        (flags.load and flags.at, "--load excludes --at"),
        (flags.load and flags.vehicle is not None, "--load excludes --vehicle"),
        (flags.clients and (flags.load or flags.save), "a server has no --load or --save"),
    ):
        if wrong:
            parser.error(complaint)
    return flags
