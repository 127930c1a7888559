"""Puts a player's preferences into effect. A flag wins over one, and is not remembered."""

import os

import _sprawl

from sprawl._actions import is_on_pad
from sprawl._play.flags import Flags
from sprawl._play.notices import Notices
from sprawl._play.preferences import Preferences
from sprawl._seat import Seat
from sprawl.sound import GROUPS

DEFAULT_FRAME_LIMIT = 144


class Settings:
    def __init__(self, seat: Seat, flags: Flags, notices: Notices) -> None:
        self._seat = seat
        self._notices = notices
        name = seat.native.game_name()
        self._preferences = Preferences(name)
        self._choices = choices = self._preferences.choices
        options = flags.screen_options(
            _sprawl.Quality[choices.quality] if choices.quality else None
        )
        self.window = _sprawl.Window(seat.native, f"{name}: {seat.native.world_name()}", options)
        limits = (flags.fps, choices.frame_limit, DEFAULT_FRAME_LIMIT)
        self.frame_limit = next(limit for limit in limits if limit is not None)
        self.window.set_frame_limit(self.frame_limit)
        for group in GROUPS:
            seat.native.audio.set_volume(group, self.volume(group))
        for code in (choices.language, *_desktop_languages()):
            if code in seat.ui.languages:
                seat.ui.language = code
                break
        self._first_language = seat.ui.language
        self.load_controls()

    def remember(self) -> None:
        """The language may also have been changed by a menu of the game's own."""
        if self._first_language != self._seat.ui.language:
            self._choices.language = self._first_language = self._seat.ui.language
        self._preferences.write()

    @property
    def quality(self) -> _sprawl.Quality:
        quality = self.window.screen.quality()
        return _sprawl.Quality.medium if quality is None else quality

    def set_quality(self, quality: _sprawl.Quality) -> None:
        """A level that this machine cannot start is not kept."""
        before, screen = self.quality, self.window.screen
        screen.set_quality(quality)
        try:
            screen.load_view()
            self._choices.quality = quality.name
            self._notices.withdraw("quality")
        except _sprawl.Error as error:
            screen.set_quality(before)
            self._notices.complain("quality", str(error))
        self.window.skip_time()

    def set_frame_limit(self, limit: int) -> None:
        self._choices.frame_limit = self.frame_limit = limit
        self.window.set_frame_limit(limit)

    def volume(self, group: str) -> float:
        return self._choices.volumes.get(group, 1.0)

    def set_volume(self, group: str, volume: float) -> None:
        self._choices.volumes[group] = round(volume, 2)
        self._seat.native.audio.set_volume(group, volume)

    def load_controls(self) -> None:
        """The game's, and the player's over them. Escape always opens the menu."""
        native = self._seat.native
        native.load_actions()
        for action, controls in self._choices.controls.items():
            if native.has_action(action):
                native.rebind(action, controls)
        if "escape" not in (controls := native.controls("menu")):
            native.rebind("menu", ["escape", *controls])

    def bind(self, action: str, control: str) -> None:
        """Replaces the action's controls on that device, and takes this one from other actions."""
        native = self._seat.native
        for name in native.actions():
            before = native.controls(name)
            if name == action:
                after = [old for old in before if is_on_pad(old) != is_on_pad(control)] + [control]
            elif {name, action} == {"handbrake", "jump"}:  # They never count together.
                continue
            else:
                after = [old for old in before if old != control]
            if after != before:
                self._choices.controls[name] = after
        self.load_controls()

    def reset_controls(self) -> None:
        self._choices.controls.clear()
        self.load_controls()


def _desktop_languages() -> tuple[str, str]:
    """Such as `pt-BR` and `pt`."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    code = locale.partition(".")[0].replace("_", "-")
    return code, code.partition("-")[0]
