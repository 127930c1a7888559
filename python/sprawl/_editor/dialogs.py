"""Questions that must be answered before the work goes on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from _sprawl_editor import gui

from sprawl._editor.widgets import TEXT, scope

WIDTH = 440


@dataclass
class Dialog:
    title: str
    text: str
    answers: Mapping[str, Callable[[], object]] = field(default_factory=dict)
    """Enter gives the first. Escape gives one that is called Cancel."""
    typed: str | None = None
    """What is in its text field, if it has one."""
    _is_open: bool = False

    def show(self) -> Callable[[], object] | None:
        """Gives the answer, once there is one."""
        if not self._is_open:
            gui.open_popup(self.title)
        with scope(gui.begin_dialog(self.title), gui.end_popup) as is_shown:
            answer = self._ask() if is_shown else None
            if answer:
                gui.close_popup()
        self._is_open = True
        return self.answers[answer] if answer else None

    def _ask(self) -> str | None:
        gui.space((WIDTH, 0))
        gui.text(self.text, TEXT)
        if self.typed is not None:
            if gui.has_just_opened():
                gui.focus_next()
            gui.next_width(WIDTH)
            if (typed := gui.typed("##answer", self.typed, "")) is not None:
                self.typed = typed
        gui.space((0, 4))
        chosen = None
        for index, answer in enumerate(self.answers):
            key = "enter" if index == 0 else "escape" if answer == "Cancel" else None
            is_keyed = self._is_open and key is not None and gui.key_pressed(key)
            chosen = answer if gui.button(answer, index == 0) or is_keyed else chosen
            gui.same_line()
        gui.space((0, 0))
        return chosen


def nothing() -> None:
    """The answer of a Cancel."""
