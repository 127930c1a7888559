"""Pictures of what a client with no window sees."""

from pathlib import Path

import _sprawl

from sprawl._checks import FilePath, flag, text, whole
from sprawl._maths import finite

QUALITIES = ("software", "minimal", "medium", "ultra")


def _level(quality: str) -> str:
    if text(quality, "quality") not in QUALITIES:
        levels = ", ".join(map(repr, QUALITIES))
        raise ValueError(f"there is no quality '{quality}'; the levels are {levels}")
    return quality


class Pictures:
    """Keeps its renderer for as long as the settings stay, so that a sequence is quick."""

    def __init__(self, native: _sprawl.Client, headless: bool) -> None:
        self._native = native
        self._headless = headless
        self._settings: object = None
        self._screen: _sprawl.Screen | None = None
        self._asked: str | None = None
        self.quality = "medium"

    def ask_for_quality(self, quality: str) -> None:
        self.quality = self._asked = _level(quality)

    def take_asked_quality(self) -> str | None:
        asked, self._asked = self._asked, None
        return asked

    def save(
        self,
        file: FilePath,
        size: tuple[int, int],
        hour: float | None,
        quality: str | None,
        hud: bool,
    ) -> None:
        if not self._headless:
            raise _sprawl.Error("only a client with no window can save a picture")
        width, height = (whole(side, "size") for side in size)
        if not 16 <= min(width, height) <= max(width, height) <= _sprawl.LARGEST_PICTURE_SIDE:
            most = _sprawl.LARGEST_PICTURE_SIDE
            raise ValueError(f"each side must be from 16 to {most} pixels, not {width} x {height}")
        if hour is not None and not 0 <= finite(hour, "hour") <= 24:
            raise ValueError(f"hour must be from 0 to 24, not {hour}")
        quality = self.quality if quality is None else _level(quality)
        settings = width, height, hour, quality
        if self._screen is None or self._settings != settings:
            options = _sprawl.ScreenOptions((width, height), _sprawl.Quality[quality], hour, 0, 0)
            self._screen, self._settings = _sprawl.Screen(self._native, options), settings
        self._screen.take_edits()
        self._screen.save_picture(Path(file), flag(hud, "hud"))
