"""Runs a game's client: its parts, its handlers, and their reloading."""

from collections.abc import Callable
from pathlib import Path

import _sprawl

from sprawl._actions import Actions
from sprawl._camera import Camera
from sprawl._client import Client
from sprawl._online import Online
from sprawl._pictures import Pictures
from sprawl._players import Player
from sprawl.sound import Sound
from sprawl.ui import Interface


class Seat:
    def __init__(
        self,
        player: Player,
        headless: bool = True,
        recording: Path | None = None,
        kind: type[Client] | None = None,
    ) -> None:
        self.player = player
        self.host = player.sim._host
        self.headless = headless
        self.online = Online(self)
        self.held: list[str] = []
        """For `tick_with_controls`."""
        self._kind = kind
        self.paused = False
        self.wants_menu = False
        self.quitting = False
        self.ui = Interface(self.host.code.folder)
        self.ui._guard = self.guard
        self.native = _sprawl.Client(
            self.host.native,
            player._number,
            self.ui._native,
            not headless,
            recording or "",
        )
        self.native.load_actions()
        self.sound = Sound(self.native.audio)
        self.pictures = Pictures(self.native, headless)
        self.camera = Camera(self.native, self._units, self.pictures)
        self.actions = Actions(self.native)
        self.client = object.__new__(self._client_class())
        self.client._seat = self
        self._code_version = self.host.code_version
        self.stopped = False
        self._stepping = False

    def start(self) -> None:
        self.host.after_tick.append(self._after_tick)
        self.native.place_camera()
        self._handle(type(self.client).__init__, self.client)
        self._handle(self.client.on_start)
        self.host.settle()

    def close(self) -> None:
        if self._after_tick in self.host.after_tick:
            self.host.after_tick.remove(self._after_tick)
            self.native.finish_recording()

    def guard(self, function: Callable[..., object], *arguments: object) -> bool:
        with self.host.client_side():
            return self.host.guard(function, *arguments)

    def frame(self, seconds: float) -> None:
        """Runs the handlers that are due, once the frame's input has been taken."""
        self.follow_code()
        if self.stopped:
            self.host.calls.forget(self.player)
        self._handle(self.host.calls.deliver, self.player, self.client)
        for name in self.native.all_pressed():
            self._handle(self.client.on_action, name)
        self._handle(self.client.on_frame, seconds)

    def follow_code(self) -> None:
        """Starts again if the game's code has been reloaded."""
        if self._code_version != self.host.code_version:
            self._code_version = self.host.code_version
            self.restart()

    def restart(self) -> None:
        self.stopped = self.paused = False
        for screen in self.ui.screens:
            screen.remove()
        self.sound._reset()
        self.camera.chase()
        self.camera.field_of_view = None
        self.actions.enable(*self.actions.names)
        if self.host.guard(setattr, self.client, "__class__", self._client_class()):
            self._handle(self.client.on_start)

    def step(self, ticks: int, hold: list[str]) -> None:
        if not self.headless:
            raise _sprawl.Error("only a client with no window can be stepped")
        if ticks < 0:
            raise ValueError(f"ticks must not be negative, not {ticks}")
        if self.host.is_online:
            raise _sprawl.Error(
                "a client of a server ticks with it: use the network's hold and tick"
            )
        self.held = hold
        try:
            for _ in range(ticks):
                self.tick_with_controls()
        finally:
            self.native.let_go()

    def tick_with_controls(self) -> None:
        self._stepping = True
        try:
            self.native.hold_only(self.held)
            self.native.before_tick()
            self.player.sim.tick()
        finally:
            self._stepping = False

    def _after_tick(self) -> None:
        if not self.player.present:
            self.quitting = True
            return
        self.native.after_tick()
        if self.headless:
            if not self._stepping:
                self.native.hold_only([])
            self.frame(1 / 60)
            self.native.place_camera()

    def _handle(self, handler: Callable[..., object], *arguments: object) -> None:
        self.stopped = self.stopped or not self.guard(handler, *arguments)

    def _client_class(self) -> type[Client]:
        return self._kind or self.host.find_class(Client) or Client

    def _units(self) -> tuple[float, float]:
        width, height = self.ui.size
        return width / self.ui.scale, height / self.ui.scale
