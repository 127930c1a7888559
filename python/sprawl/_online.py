"""A client's connection to other players."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from sprawl._checks import text

if TYPE_CHECKING:
    from sprawl._seat import Seat

GUEST, ACCOUNT, NEW_ACCOUNT = range(3)  # Kinds of login, as the protocol numbers them.


class ChatLine(NamedTuple):
    """One line of the chat."""

    speaker: str
    """A player's name. It is empty for a notice of the server's."""
    text: str


class Online:
    """`client.online`. It works for a single player too, who is then not `connected`."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._wants_menu = False

    @property
    def connected(self) -> bool:
        """Whether the game runs on a server."""
        return self._seat.host.is_online

    @property
    def ping(self) -> float:
        """Seconds to the server and back."""
        return self._seat.player.ping

    @property
    def chat(self) -> list[ChatLine]:
        """The last hundred lines, oldest first."""
        return list(self._seat.player._chat)

    def say(self, words: str) -> None:
        """Sends a line of chat, of up to 300 characters."""
        self._seat.host.calls.say(self._seat.player, text(words, "words"))

    def open_menu(self) -> None:
        """Opens the page on which a player hosts, joins or leaves a game, if there is a window."""
        self._wants_menu = True

    def leave(self) -> None:
        """Leaves the server. One who has come from a game alone goes back to a new one."""
        if self.connected:
            self._seat.host.leave()
