"""One player's run through a game, whether or not anybody watches, and the reports of it."""

import json
import os
from pathlib import Path
from typing import Any

import _sprawl
from _sprawl import CameraMode, Error

from sprawl._characters import put_in_a_vehicle
from sprawl._host import describe
from sprawl._play.flags import Flags
from sprawl._players import Player
from sprawl._seat import Seat
from sprawl._simulation import Simulation

PLAYER_NAME = "Player"
TRACE_RADIUS = 400.0  # Metres.
NOWHERE = (0.0, 0.0, 0.0)


class Run:
    def __init__(self, flags: Flags, in_window: bool) -> None:
        self.flags = flags
        player = _start(flags)
        self.sim = player.sim
        self.seat = Seat(player, headless=not in_window, recording=flags.audio)
        self.native = self.seat.native
        if isinstance(flags.camera, str):
            self.native.prefer_shot(CameraMode[flags.camera], NOWHERE, NOWHERE)
        elif flags.camera:
            self.native.prefer_shot(CameraMode.free, flags.camera[:3], flags.camera[3:])
        for holder in (
            self.sim.entities("sprawl.population") if flags.population is not None else ()
        ):
            for number in ("traffic", "pedestrians", "parked"):
                holder["sprawl.population"][number] = flags.population
        if flags.autopilot:
            self.start_autopilot()
        elif flags.load:
            player.autopilot = False  # It may have been on when the game was saved.
        self.ticks = 0  # Those of this run, which a loaded game's clock is ahead of.
        self.pictures: list[Path] = []
        self.drawing: dict[str, Any] | None = None
        self.trace: list[str] = []
        self._sample()

    @property
    def over(self) -> bool:
        return self.seat.quitting or self.ticks == self.flags.ticks

    def start_autopilot(self) -> None:
        put_in_a_vehicle(self.seat.player)
        self.native.start_autopilot()

    def tick(self) -> None:
        self.sim.tick()
        self.ticks += 1
        self._sample()

    def tick_until(self, ticks: int) -> None:
        while self.ticks < ticks and not self.seat.quitting:
            self.tick()

    def save_picture(self, screen: _sprawl.Screen, file: Path) -> None:
        screen.save_picture(file, self.flags.hud)
        self.pictures.append(file)
        self.drawing = screen.drawing()

    def _sample(self) -> None:
        if self.flags.trace and self.ticks % (self.flags.trace_every or 60) == 0:
            entities = [
                {"id": number, "kind": kind, "position": _rounded(position), "up": _rounded(up)}
                | ({"player": True} if is_player else {})
                for number, position, up, is_player, kind in self.native.sightings(TRACE_RADIUS)
            ]
            self.trace.append(_line({"tick": self.ticks, "entities": entities}))

    def summary(self) -> str:
        figures = self.native.statistics()
        if self.flags.json:
            pictures = [str(file).encode(errors="replace").decode() for file in self.pictures]
            extra = {"player": _rounded(figures["player"]), "pictures": pictures}
            return _line({"ticks": self.ticks} | figures | extra | {"drawing": self.drawing})
        place = ", ".join(f"{metres:.1f}" for metres in figures["player"])
        written = [*self.pictures, *([self.flags.audio] if self.flags.audio else [])]
        return (
            f"Drove {figures['metres_driven']:.0f} m in {self.ticks / 60:.1f} s "
            f"({self.ticks} ticks) of {self.native.world_name()}, and stopped at {place}.\n"
            f"{figures['sectors_activated']} sectors were streamed in. "
            f"The state's hash is {figures['state_hash']}.\n"
        ) + "".join(f"Wrote {file}\n" for file in written)


def _start(flags: Flags) -> Player:
    """The built-in game has no mistakes to mend, so what it raises is a fault of the flags."""
    game, world = _find_folders(flags)
    built_in = game == _sprawl.city_game()
    start = None if flags.at is None else (flags.at[0], flags.at[1])
    try:
        sim = Simulation._open(
            game, world, flags.seed, flags.threads, flags.load, built_in, flags.vehicle, start
        )
        saved = sorted(sim.players, key=lambda player: player.name != PLAYER_NAME)
        player = saved[0] if flags.load and saved else sim.players.join(PLAYER_NAME)
    except Exception as error:
        report = describe(error).rstrip()
        plain = isinstance(error, Error | ValueError) if built_in else "Traceback" not in report
        if plain and not isinstance(error, SyntaxError):
            raise Error(str(error)) from None
        raise Error(f"the game cannot start:\n{report}") from None
    sim._host.raises = False
    return player


def _find_folders(flags: Flags) -> tuple[Path, Path | None]:
    """The game, and the world if it is not the game's own."""
    if flags.folder is None:
        game, world = _sprawl.folders_of_save(flags.load) if flags.load else (None, None)
        return game or _sprawl.city_game(), flags.world or world
    if flags.folder.name in ("main.py", "game.xml") and flags.folder.is_file():
        return flags.folder.parent, flags.world
    if not os.path.lexists(flags.folder):
        raise Error(f"{flags.folder}: not a world or a game, since there is no such folder")
    is_world = (flags.folder / "world.xml").exists()
    if (flags.folder / "game.xml").exists() or (
        (flags.folder / "main.py").exists() and not is_world
    ):
        return flags.folder, flags.world
    if flags.world:
        raise Error(f"{flags.folder}: --world needs a game, but there is no game.xml")
    return _sprawl.city_game(), flags.folder


def _rounded(vector: tuple[float, ...]) -> list[float]:
    return [round(number, 3) for number in vector]


def _line(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False) + "\n"
