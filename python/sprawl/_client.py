"""One player's view of a game."""

from collections.abc import Iterable
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from _sprawl import Error

from sprawl._actions import Actions
from sprawl._camera import Camera
from sprawl._online import Online
from sprawl._players import Player
from sprawl.sound import Sound
from sprawl.ui import Interface

if TYPE_CHECKING:
    from sprawl._seat import Seat
    from sprawl._simulation import Simulation


class Client:
    """The interface, camera, sound and controls of one player. A game has at most one subclass.

    It may read the simulation, and changes it only through `call`.
    """

    _seat: "Seat"

    @staticmethod
    def open(player: Player, audio: str | PathLike[str] | None = None) -> Any:
        """Starts the game's client for a player, with no window. It has a frame after each tick.

        `audio` names a WAV file, in which `close` writes all that the player has heard.
        """
        from sprawl._seat import Seat

        if not isinstance(player, Player):
            raise TypeError(f"a client needs a Player, not {type(player).__name__}")
        seat = Seat(player, recording=None if audio is None else Path(audio))
        seat.start()
        return seat.client

    def on_start(self) -> None:
        """Runs when the player has joined, and after each reload of code, on an empty interface."""

    def on_frame(self, seconds: float) -> None:
        """Runs before each frame, even while paused, with the real time since the last."""

    def on_action(self, name: str) -> None:
        """Runs when an action is pressed."""

    @property
    def sim(self) -> "Simulation":
        """The simulation, which a client may only read."""
        return self._seat.player.sim

    @property
    def player(self) -> Player:
        """Whose view this is."""
        return self._seat.player

    @property
    def headless(self) -> bool:
        """Whether there is no window, and so nobody to press a button."""
        return self._seat.headless

    @property
    def ui(self) -> Interface:
        """The player's menus and HUD."""
        return self._seat.ui

    @property
    def sound(self) -> Sound:
        """What the player hears."""
        return self._seat.sound

    @property
    def camera(self) -> Camera:
        """What the player sees."""
        return self._seat.camera

    @property
    def actions(self) -> Actions:
        """What the player presses."""
        return self._seat.actions

    @cached_property  # A game's own attribute of that name wins.
    def online(self) -> Online:
        """Hosting, joining and chat."""
        return self._seat.online

    @property
    def paused(self) -> bool:
        """Set it to stop the ticks. A headless run takes no notice, and nor does a server."""
        return self._seat.paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        if not isinstance(paused, bool):
            raise TypeError(f"paused must be a bool, not {type(paused).__name__}")
        self._seat.paused = paused

    def call(self, name: str, *arguments: object) -> None:
        """Calls a `@sprawl.remote` method on the server, in the next tick."""
        self._seat.host.calls.to_server(self._seat.player, name, arguments)

    def open_menu(self) -> None:
        """Opens the pause menu after this frame's handlers, if there is a window."""
        self._seat.wants_menu = True

    def quit(self) -> None:
        """Ends `sprawl play` after this frame."""
        self._seat.quitting = True

    def close(self) -> None:
        """For tests: gives it no more frames, and writes its recording, if it has one."""
        if not self.headless:
            raise Error("a client in a window ends with quit()")
        self._seat.close()

    def step(self, ticks: int = 1, hold: Iterable[str] = ()) -> None:
        """For tests: runs ticks with those actions held, and the others not."""
        if isinstance(hold, str):
            raise TypeError("hold must be a list of names, not a str")
        self._seat.step(ticks, list(hold))
