"""The latest lines of chat over the game, and a line to type in."""

import time

from sprawl._online import ChatLine
from sprawl._seat import Seat
from sprawl.ui import Phrase, Widget

CHAT_KEY = "t"
LINES = 6
SHOWN_SECONDS = 12.0


class ChatBox:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        place = {"anchor": "bottom_left", "margin": (240, 0, 0, 70), "width": 440}
        column = seat.ui._engine_screen(0).add("column", gap=2, **place)
        self._lines = [
            column.add("text", style="hud", size=16, visible=False) for _ in range(LINES)
        ]
        self._lines[-1].set(text=Phrase("online.chat_help"), visible=True)
        self._latest: ChatLine | None = None
        self._until = time.monotonic() + 2 * SHOWN_SECONDS
        self._column = column
        self._prompt: Widget | None = None

    def open(self) -> None:
        self._prompt = self._seat.ui._engine_screen(1, modal=True)
        self._prompt.on_cancel = self._close
        place = {"anchor": "bottom_left", "margin": (240, 0, 0, 20), "width": 440}
        self._prompt.add("field", limit=300, on_submit=self._send, **place).focus()

    def _close(self) -> None:
        if self._prompt:
            self._prompt.remove()
        self._prompt = None

    def _send(self, words: str) -> None:
        self._seat.online.say(words[:300])
        self._close()

    def update(self) -> None:
        chat = self._seat.player._chat
        if chat and chat[-1] is not self._latest:
            self._latest, self._until = chat[-1], time.monotonic() + SHOWN_SECONDS
            lines = [None] * LINES + list(chat)
            for widget, line in zip(self._lines, lines[-LINES:], strict=True):
                widget.visible = line is not None
                if line:
                    words = f"{line.speaker}: {line.text}" if line.speaker else line.text
                    widget.set(text=words[:400], colour="text" if line.speaker else "accent")
        self._column.visible = self._prompt is not None or time.monotonic() < self._until
