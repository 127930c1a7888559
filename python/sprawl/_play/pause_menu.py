"""The pause menu, with its pages for sound and controls."""

from collections.abc import Callable
from functools import partial

import _sprawl

from sprawl._actions import is_on_pad
from sprawl._play.network_menu import NetworkMenu
from sprawl._play.settings import Settings
from sprawl._seat import Seat
from sprawl.sound import GROUPS
from sprawl.ui import Phrase, Widget

FRAME_LIMITS = (30, 60, 120, 144, 240)
SLOT_WIDTH = 190  # Units.

RESERVED = ("escape", *(f"f{number}" for number in range(3, 12)))


class PauseMenu:
    def __init__(self, seat: Seat, settings: Settings, network: NetworkMenu | None) -> None:
        self._network = network
        self._seat = seat
        self._settings = settings
        self._screen: Widget | None = None
        self._slots: dict[tuple[str, bool], Widget] = {}  # By action, and whether for the gamepad.
        self._awaited: tuple[str, bool] | None = None
        self._heading = "pause.online"

    @property
    def is_open(self) -> bool:
        return self._screen is not None

    @property
    def listening(self) -> bool:
        """Whether it waits for the control to bind."""
        return self._awaited is not None

    def open(self, by_game: bool = False) -> None:
        """It is not headed "Paused" for a game's own button, which may be on a title screen."""
        if not self.is_open:
            is_plain = by_game or self._seat.host.is_online
            self._heading = "pause.online" if is_plain else "pause.title"
            self._main_page()

    def close(self) -> None:
        if self._screen is not None:
            self._screen.remove()
        self._screen = self._awaited = None
        self._settings.remember()

    def take_control(self, control: str | None) -> None:
        """A key that the engine keeps, or a control of the other device, cancels."""
        if control is not None and self._awaited is not None:
            action, on_pad = self._awaited
            self._awaited = None
            if control not in RESERVED and is_on_pad(control) == on_pad:
                self._settings.bind(action, control)
            self._label_slots()

    def _page(self, title: str, width: int, back: Callable[[], None]) -> Widget:
        self.close()
        self._screen = self._seat.ui._engine_screen(2, modal=True, style="veil")
        self._screen.on_cancel = back
        panel = self._screen.add("panel", anchor="centre", width=width, padding=24, gap=8)
        panel.add("text", text=Phrase(title), style="heading", margin=(0, 0, 0, 8))
        return panel

    def _button(self, parent: Widget, key: str, action: Callable[[], None]) -> Widget:
        return parent.add("button", text=Phrase(key), on_click=action)

    def _main_page(self, focus: str = "") -> None:
        page = self._page(self._heading, 480, self.close)
        self._button(page, "pause.resume", self.close).style = "primary"
        self._add_quality(page)
        self._add_frame_limit(page)
        self._add_language(page)
        self._add_volume(page, "master")
        buttons: dict[str, Callable[[], None]] = {
            "pause.sound": self._sound_page,
            "pause.controls": self._controls_page,
        }
        if self._network:
            buttons["online.title"] = partial(self.open_network_page, True)
        for key, action in (buttons | {"pause.quit": self._seat.client.quit}).items():
            button = self._button(page, key, action)
            if key == focus:
                button.focus()

    def _add_quality(self, page: Widget) -> None:
        levels = list(_sprawl.Quality)

        def change(index: int) -> None:
            self._settings.set_quality(levels[index])
            choice.selected = levels.index(self._settings.quality)

        choice = page.add(
            "choice",
            text=Phrase("pause.quality"),
            items=[Phrase(f"pause.quality.{level.name}") for level in levels],
            selected=levels.index(self._settings.quality),
            on_change=change,
        )

    def _add_frame_limit(self, page: Widget) -> None:
        limits = [*sorted({*FRAME_LIMITS, self._settings.frame_limit} - {0}), 0]
        page.add(
            "choice",
            text=Phrase("pause.frame_limit"),
            items=[str(limit) if limit else Phrase("pause.no_limit") for limit in limits],
            selected=limits.index(self._settings.frame_limit),
            on_change=lambda index: self._settings.set_frame_limit(limits[index]),
        )

    def _add_language(self, page: Widget) -> None:
        ui = self._seat.ui
        codes = list(ui.languages)
        page.add(
            "choice",
            text=Phrase("pause.language"),
            items=list(ui.languages.values()),
            selected=codes.index(ui.language) if ui.language in codes else -1,
            on_change=lambda index: setattr(ui, "language", codes[index]),
        )

    def _add_volume(self, page: Widget, group: str) -> None:
        page.add(
            "slider",
            text=Phrase(f"pause.volume.{group}"),
            max=100,
            step=5,
            value=round(self._settings.volume(group) * 100),
            on_change=lambda percent: self._settings.set_volume(group, percent / 100),
        )

    def open_network_page(self, from_main_page: bool = False) -> None:
        back = partial(self._main_page, "online.title") if from_main_page else self.close
        if self._network:
            page = self._page("online.title", 520, back)
            self._network.fill(page)
            self._button(page, "pause.back", back)

    def _sound_page(self) -> None:
        back = partial(self._main_page, "pause.sound")
        page = self._page("pause.sound", 480, back)
        for group in GROUPS[1:]:
            self._add_volume(page, group)
        self._button(page, "pause.back", back)

    def _controls_page(self) -> None:
        back = partial(self._main_page, "pause.controls")
        page = self._page("pause.controls", 680, back)
        heads = page.add("row", gap=8, justify="end")
        for key in ("pause.keyboard", "pause.gamepad"):
            heads.add("text", text=Phrase(key), style="small", width=SLOT_WIDTH, align="centre")
        rows = page.add("scroll", height=470, gap=4)
        self._slots.clear()
        for action in self._seat.actions.names:
            self._add_action(rows.add("row", gap=8, align="centre"), action)
        self._label_slots()
        buttons = page.add("row", gap=8, margin=(0, 8, 0, 0))
        self._button(buttons, "pause.defaults", self._reset_controls).set(width=200, grow=1)
        self._button(buttons, "pause.back", back).set(width=200, grow=1)

    def _add_action(self, row: Widget, action: str) -> None:
        key = f"action.{action}"
        translated = self._seat.ui.translate(key)
        label = translated if translated != key else action.replace("_", " ").capitalize()
        row.add("text", text=label, grow=1)
        for on_pad in (False, True):
            listen = partial(self._listen, action, on_pad)
            self._slots[action, on_pad] = row.add(
                "button", width=SLOT_WIDTH, padding=(8, 7), size=17, on_click=listen
            )

    def _listen(self, action: str, on_pad: bool) -> None:
        self._awaited = action, on_pad
        prompt = "pause.press_button" if on_pad else "pause.press_key"
        self._slots[action, on_pad].text = Phrase(prompt)

    def _reset_controls(self) -> None:
        self._settings.reset_controls()
        self._label_slots()

    def _label_slots(self) -> None:
        for (action, on_pad), button in self._slots.items():
            controls = [c for c in self._seat.native.controls(action) if is_on_pad(c) == on_pad]
            button.text = ", ".join(map(self._seat.actions._label, controls)) or "—"
