"""The loop of frames in a window: read the devices, tick as often as is due, draw."""

import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from types import FrameType

import _sprawl
from _sprawl import Error

from sprawl._actions import is_on_pad
from sprawl._play import debugger
from sprawl._play.chat_box import CHAT_KEY, ChatBox
from sprawl._play.console import Console
from sprawl._play.network_menu import NetworkMenu
from sprawl._play.notices import Notices
from sprawl._play.pause_menu import PauseMenu
from sprawl._play.replay_view import ReplayView
from sprawl._play.run import Run
from sprawl._play.settings import Settings

EDIT_INTERVAL = 0.2  # Seconds between looks at the files.
KEPT = "the last good version stays: "
MENU_SOUNDS = {"click": "click", "change": "focus", "focus": "focus", "cancel": "back"}


class Window:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._seat = seat = run.seat
        self._notices = Notices(seat.ui)
        self._settings = Settings(seat, run.flags, self._notices)
        self._native = self._settings.window
        seat.actions._printed_on = self._native.key_label
        self._network_menu = NetworkMenu(run)
        self._menu = PauseMenu(
            seat, self._settings, None if run.flags.replay else self._network_menu
        )
        self._chat = ChatBox(seat) if run.host.is_online else None
        if run.session.notice:
            self._notices.announce("online.ended", seconds=10, reason=run.session.notice)
        elif run.session.port and run.session.way_back:
            self._notices.announce("online.hosting", seconds=10, address=self._network_menu.where)
        self._console = Console(seat)
        self._generation = seat.native.generation()
        self._failures_shown = 0
        self._next_look = 0.0
        self._files_at_stop: object = None

    def play(self) -> None:
        """Returns when the user leaves or the ticks are over, having written any screenshot."""
        debugger.install(self._native.step_aside, self._seat.client.quit)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._interrupt)
        try:
            with self._console.listening():
                self._seat.pictures.quality = self._settings.quality.name
                self._seat.start()
                self._native.screen.load_view()
                while not self._run.over:
                    self._frame()
        finally:
            self._settings.remember()
            self._network_menu.abandon()
            debugger.install()
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(
                    number,
                    signal.default_int_handler if number == signal.SIGINT else signal.SIG_DFL,
                )
        self._run.drawing = self._native.screen.drawing()
        if self._run.flags.screenshot and not self._run.successor:
            self._run.save_picture(self._native.screen, self._run.flags.screenshot)

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        """The first signal ends the game in order. A second one shows where a script is stuck."""
        self._seat.quitting = True
        signal.signal(
            number, signal.default_int_handler if number == signal.SIGINT else signal.SIG_DFL
        )

    def _frame(self) -> None:
        seat = self._seat
        seat.native.paused = (seat.paused or self._menu.is_open) and not seat.host.is_online
        seat.native.pace = seat.host.pace
        start = self._native.begin_frame(self._menu.listening)
        seat.quitting |= start.closing
        self._take_input(start)
        try:
            for _ in range(start.ticks):
                if not self._run.over:
                    seat.native.before_tick()
                    self._run.tick()
        except Error:
            if not self._recover():
                raise
        if seat.player.present:
            seat.frame(start.seconds)
        self._keep_up()
        try:
            self._native.end_frame()
        except Error:
            if not self._recover():
                raise
        if time.monotonic() >= self._next_look:
            self._watch_files()
            self._next_look = time.monotonic() + EDIT_INTERVAL

    def _take_input(self, start: _sprawl.FrameStart) -> None:
        seat, menu, console = self._seat, self._menu, self._console
        if start.touched:
            seat.actions._pad_was_last = is_on_pad(start.touched)
        if menu.listening:
            menu.take_control(start.touched)
            return
        menu_was_open, console_was_open = menu.is_open, console.is_open
        events = seat.ui._dispatch()
        if not start.typing:
            for sound in {MENU_SOUNDS[event] for event in events if event in MENU_SOUNDS}:
                seat.sound.play(sound)
        if seat.actions.pressed("menu") and "cancel" not in events:
            if menu_was_open:
                menu.close()
            elif not start.typing or seat.actions._pad_was_last:
                menu.open()
        elif seat.actions.pressed("console") and not menu_was_open:
            if console_was_open:
                console.close()
            elif not start.typing:
                console.open()
        elif start.touched and not (start.typing or menu_was_open):
            self._take_key(start.touched)
        console.update()

    def _take_key(self, key: str) -> None:
        """One that is no action's."""
        seat = self._seat
        if isinstance(seat.client, ReplayView):
            seat.guard(seat.client.take_key, key)
        elif (
            self._chat
            and key == CHAT_KEY
            and not any(key in seat.native.controls(name) for name in seat.actions.names)
        ):
            self._chat.open()

    def _keep_up(self) -> None:
        """Follows what scripts have done in this frame."""
        seat = self._seat
        if seat.wants_menu:
            seat.wants_menu = False
            self._menu.open(by_game=True)
        if seat.online._wants_menu:
            seat.online._wants_menu = False
            self._menu.open_network_page()
        self._network_menu.update()
        if isinstance(seat.client, ReplayView):
            seat.client.keep_up()
        if self._chat:
            self._chat.update()
        if asked := seat.pictures.take_asked_quality():
            self._settings.set_quality(_sprawl.Quality[asked])
        seat.pictures.quality = self._settings.quality.name
        if self._generation != (generation := seat.native.generation()):
            self._generation = generation
            self._load_actions()
        if seat.host.failure_count > self._failures_shown:
            self._failures_shown = seat.host.failure_count
            self._notices.complain("script", seat.host.failures[-1])
        if complaint := self._native.screen.take_complaint():
            self._complain("picture", complaint)
        self._notices.update()

    def _load_actions(self) -> None:
        try:
            self._settings.load_controls()
            self._notices.withdraw("actions")
        except Error as error:
            self._complain("actions", str(error), KEPT)

    def _take_interface_edits(self) -> None:
        began = time.monotonic()
        try:
            if self._seat.ui.reload():
                self._announce(began, "interface")
        except Error as error:
            self._complain("interface", str(error), KEPT)

    def _take_sound_edits(self) -> None:
        try:
            if self._seat.native.audio.take_edits():
                self._announce(time.monotonic(), "sound")
        except Error as error:
            self._complain("sound", str(error), KEPT)

    def _take_effect_edits(self) -> None:
        try:
            if _sprawl.take_effect_edits(self._seat.native):
                self._announce(time.monotonic(), "effects")
        except Error as error:
            self._complain("effects", str(error))

    def _take_picture_edits(self) -> None:
        began = time.monotonic()
        try:
            if self._native.screen.take_edits():
                self._native.screen.load_view()
                self._announce(began, "look", "picture")
        except Error as error:
            self._complain("look", str(error), KEPT)

    def _take_edits(self) -> bool:
        """Returns whether the game has moved on to edited code or content."""
        seat, host, began = self._seat, self._seat.host, time.monotonic()
        code_version, stamps = host.code_version, dict(host.code.stamps)
        try:
            if not host.take_edits():
                return False
        except Error as error:
            self._complain("content" if stamps == host.code.stamps else "code", str(error), KEPT)
            return False
        mended = ["picture"]
        if seat.native.generation() != self._generation:
            mended.append("content")
            self._generation = seat.native.generation()
            self._load_actions()
            self._native.screen.load_view()
        if host.code_version != code_version:
            mended += ["code", "script"]
            seat.follow_code()
        else:
            self._revive()
        self._announce(began, *mended)
        return True

    def _watch_files(self) -> None:
        """A stopped client's mistake may lie in a layout or a sound, so any edit is worth a try."""
        seat = self._seat
        files = (_stamps(seat.host.code.folder), seat.sound.names) if seat.stopped else None
        self._take_interface_edits()
        self._take_sound_edits()
        self._take_effect_edits()
        self._take_picture_edits()
        if not self._take_edits() and self._files_at_stop not in (None, files):
            self._revive()
        self._files_at_stop = files if seat.stopped else None

    def _revive(self) -> None:
        if self._seat.stopped:
            self._notices.withdraw("script")
            self._seat.restart()

    def _recover(self) -> bool:
        """A frame can fail because the cache is being rewritten under it."""
        self._seat.native.catch_up()
        return self._take_edits()

    def _announce(self, began: float, *mended: str) -> None:
        pause = time.monotonic() - began
        print(
            f"Reloaded at tick {self._run.ticks}, with a pause of {pause:.2f} s.", file=sys.stderr
        )
        for topic in mended:
            self._notices.withdraw(topic)
        self._notices.announce("notice.reloaded")
        self._native.skip_time()

    def _complain(self, topic: str, text: str, lead: str = "") -> None:
        if self._notices.complain(topic, text):
            print(f"warning: {lead}{text}", file=sys.stderr)


def _stamps(folder: Path | None) -> dict[Path, int]:
    """When a game's layouts, tables and images were saved. A world in its folder is left out."""
    stamps = {}
    for place, folders, names in os.walk(folder) if folder else ():
        if "world.xml" in names:
            folders.clear()
            continue
        folders[:] = [name for name in folders if not name.startswith(".")]
        for file in (Path(place, name) for name in names):
            if file.suffix.lower() in (".xml", ".png", ".jpg", ".jpeg"):
                with suppress(OSError):
                    stamps[file] = file.stat().st_mtime_ns
    return stamps
