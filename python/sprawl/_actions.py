"""A client's named buttons."""

from collections.abc import Callable

import _sprawl

_LABELS = {
    "escape": "Esc",
    "grave": "`",
    "pad_south": "A",
    "pad_east": "B",
    "pad_west": "X",
    "pad_north": "Y",
    "pad_left_shoulder": "LB",
    "pad_right_shoulder": "RB",
    "pad_left_trigger": "LT",
    "pad_right_trigger": "RT",
    "pad_left_stick": "LS",
    "pad_right_stick": "RS",
    "pad_stick_left": "LS ←",
    "pad_stick_right": "LS →",
    "pad_stick_up": "LS ↑",
    "pad_stick_down": "LS ↓",
    "pad_left": "D-pad ←",
    "pad_right": "D-pad →",
    "pad_up": "D-pad ↑",
    "pad_down": "D-pad ↓",
}


def is_on_pad(control: str) -> bool:
    return control.startswith("pad_")


class Actions:
    """The built-in actions and those of `game.xml`. An unknown name raises `ValueError`."""

    def __init__(self, native: _sprawl.Client) -> None:
        self._native = native
        self._pad_was_last = False
        self._printed_on: Callable[[str], str] = lambda key: ""

    @property
    def names(self) -> list[str]:
        """The built-in ones, and then the game's."""
        return self._native.actions()

    def held(self, name: str) -> bool:
        """Whether it is down."""
        return self._native.held(name)

    def pressed(self, name: str) -> bool:
        """Whether it went down in this frame."""
        return self._native.pressed(name)

    def key(self, name: str) -> str:
        """What to press, for a help text: a key, or the gamepad's button if that was used last."""
        controls = self._native.controls(name)
        controls.sort(key=lambda control: is_on_pad(control) != self._pad_was_last)
        return self._label(controls[0]) if controls else ""

    def disable(self, *names: str) -> None:
        """These are never held until they are enabled again, or the game's code is reloaded."""
        if "menu" in names:
            raise ValueError("the action 'menu' cannot be disabled")
        self._switch(names, False)

    def enable(self, *names: str) -> None:
        """Undoes `disable`."""
        self._switch(names, True)

    def _switch(self, names: tuple[str, ...], enabled: bool) -> None:
        for name in names:
            self._native.held(name)  # One wrong name changes nothing.
        for name in names:
            self._native.enable(name, enabled)

    def _label(self, control: str) -> str:
        if len(printed := self._printed_on(control)) == 1:
            return printed
        return _LABELS.get(control) or control.removeprefix("pad_").replace("_", " ").capitalize()
