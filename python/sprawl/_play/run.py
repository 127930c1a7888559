"""One player's run through a game, whether or not anybody watches, and the reports of it."""

import json
import time
from pathlib import Path
from typing import Any

import _sprawl
from _sprawl import CameraMode

from sprawl._characters import put_in_a_vehicle
from sprawl._net.recording import record
from sprawl._play.sessions import Session
from sprawl._seat import Seat
from sprawl._simulation import TICK_SECONDS

TRACE_RADIUS = 400.0  # Metres.
NOWHERE = (0.0, 0.0, 0.0)


class Run:
    def __init__(self, session: Session, in_window: bool) -> None:
        self.session, self.flags = session, session.flags
        flags, player = session.flags, session.player
        self.sim, self.host = player.sim, player._host
        self.successor: Session | None = None
        """What the player has chosen in a menu to go on with."""
        self.seat = Seat(player, not in_window, flags.audio, session.client_class)
        self.native = self.seat.native
        if isinstance(flags.camera, str):
            self.native.prefer_shot(CameraMode[flags.camera], NOWHERE, NOWHERE)
        elif flags.camera:
            self.native.prefer_shot(CameraMode.free, flags.camera[:3], flags.camera[3:])
        if flags.autopilot:
            self.start_autopilot()
        elif flags.load:
            player.autopilot = False  # It may have been on when the game was saved.
        self.ticks = 0  # Those of this run, which a loaded game's clock is ahead of.
        self.pictures: list[Path] = []
        self.drawing: dict[str, Any] | None = None
        self.trace: list[str] = []
        if flags.record:
            record(self.host, flags.record, player._number)
        self._sample()

    @property
    def over(self) -> bool:
        return self.is_cut_off or self.ticks == self.flags.ticks

    @property
    def is_cut_off(self) -> bool:
        return self.seat.quitting or self.host.ending is not None

    def start_autopilot(self) -> None:
        if not self.host.is_online:
            put_in_a_vehicle(self.seat.player)
        self.native.start_autopilot()

    def tick(self) -> None:
        self.sim.tick()
        self.ticks += 1
        self._sample()

    def tick_until(self, ticks: int) -> None:
        """As fast as it can, unless there is a server to keep step with."""
        due = time.monotonic()
        while self.ticks < ticks and not self.is_cut_off:
            self.tick()
            if self.host.is_online:
                due = max(due + TICK_SECONDS / self.host.pace, time.monotonic() - 0.1)
                time.sleep(max(due - time.monotonic(), 0))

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
            return _line(
                {"ticks": self.ticks}
                | figures
                | extra
                | self.session.figures()
                | {"drawing": self.drawing}
            )
        place = ", ".join(f"{metres:.1f}" for metres in figures["player"])
        written = [*self.pictures, *([self.flags.audio] if self.flags.audio else [])]
        return (
            f"Drove {figures['metres_driven']:.0f} m in {self.ticks / 60:.1f} s "
            f"({self.ticks} ticks) of {self.native.world_name()}, and stopped at {place}.\n"
            f"{figures['sectors_activated']} sectors were streamed in. "
            f"The state's hash is {figures['state_hash']}.\n"
        ) + "".join(f"Wrote {file}\n" for file in written)


def _rounded(vector: tuple[float, ...]) -> list[float]:
    return [round(number, 3) for number in vector]


def _line(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False) + "\n"
