"""Messages across the top of the window: mistakes until they are mended, and news for a moment."""

import time

from sprawl.ui import Interface, Phrase

NEWS_SECONDS = 2.0
MOST_LINES = 12
LONGEST_LINE = 400  # Characters.


class Notices:
    def __init__(self, ui: Interface) -> None:
        screen = ui._engine_screen(0)
        column = screen.add("column", anchor="top", margin=12, gap=8, align="centre")
        self._card = column.add(
            "column", width=920, padding=(18, 12), radius=8, background="#7a1616f2", visible=False
        )
        self._mistake = self._card.add("text", font="monospaced", size=16, colour="#ffffff")
        self._tag = column.add(
            "column", padding=(18, 8), radius=8, background="panel", visible=False
        )
        self._news = self._tag.add("text")
        self._mistakes: dict[str, str] = {}
        self._news_until = 0.0

    def complain(self, topic: str, text: str) -> bool:
        """Returns whether it is new. The latest mistake shows."""
        is_new = self._mistakes.pop(topic, None) != text
        self._mistakes[topic] = text
        self._show()
        return is_new

    def withdraw(self, topic: str) -> None:
        self._mistakes.pop(topic, None)
        self._show()

    def announce(self, key: str, seconds: float = NEWS_SECONDS, **values: str) -> None:
        self._news.text = Phrase(key, **values)
        self._tag.visible = True
        self._news_until = time.monotonic() + seconds

    def update(self) -> None:
        if self._news_until and time.monotonic() > self._news_until:
            self._tag.visible = False
            self._news_until = 0.0

    def _show(self) -> None:
        latest = next(reversed(self._mistakes.values()), "")
        self._mistake.text = "\n".join(map(printable, latest.splitlines()[-MOST_LINES:]))
        self._card.visible = bool(latest)


def printable(line: str) -> str:
    """Short enough to lay out, and valid UTF-8."""
    short = line if len(line) <= LONGEST_LINE else line[:LONGEST_LINE] + "…"
    return short.expandtabs(4).encode(errors="backslashreplace").decode()
