"""A bar of time with a play button, which can be scrubbed."""

from collections.abc import Sequence

from _sprawl_editor import gui

from sprawl._editor.widgets import ACCENT, CHOSEN, FAINT, WELL, faded

STEPS = (0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 300)
"""Seconds between the ruler's marks."""


class Timeline:
    def __init__(self, is_playing: bool) -> None:
        self.seconds = 0.0
        self.is_playing = is_playing

    def toggle(self) -> None:
        self.is_playing = not self.is_playing

    def advance(self, seconds: float, length: float) -> None:
        if self.is_playing:
            self.seconds += min(seconds, 0.25)
        if self.seconds > length:
            self.seconds = 0.0 if self.is_playing else length

    def show(self, length: float, height: float, keys: Sequence[float] = ()) -> None:
        if gui.button("Pause" if self.is_playing else "Play", False, 56):
            self.toggle()
        gui.tooltip("Space")
        gui.same_line()
        (left, top), width, length = gui.cursor(), max(gui.room()[0], 40), max(length, 1e-3)
        gui.area("timeline", (width, height))
        if gui.item_active():
            self.seconds = min(max((gui.mouse()[0] - left) / width, 0), 1) * length
            self.is_playing = False
        pen, scale, bottom = gui.panel_pen(), width / length, top + height
        pen.box((left, top), (left + width, bottom), WELL)
        pen.box((left, top), (left + self.seconds * scale, bottom), faded(ACCENT, 0x30))
        step = next((step for step in STEPS if step * scale >= 56), length)
        for mark in (index * step for index in range(int((length - 30 / scale) / step) + 1)):
            pen.line(
                [(left + mark * scale, top), (left + mark * scale, bottom)], faded(FAINT, 0x60), 1
            )
            pen.text((left + mark * scale + 4, top + 2), f"{mark:g} s", FAINT)
        for key in keys[:: max(len(keys) // 200, 1)]:
            pen.disc((left + key * scale, bottom - 8), 2.5, ACCENT)
        x = left + self.seconds * scale
        pen.line([(x, top), (x, bottom)], CHOSEN, 2)
