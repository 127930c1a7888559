"""What the three editors share: the window, its frames, menus, panels and status line."""

from __future__ import annotations

import subprocess
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import _sprawl
import _sprawl_editor
from _sprawl import Error
from _sprawl_editor import gui

from sprawl._editor.actions import Action, show_menus, take_shortcuts
from sprawl._editor.browser import Browser
from sprawl._editor.camera import LEFT, Camera
from sprawl._editor.dialogs import Dialog, nothing
from sprawl._editor.draft import Draft
from sprawl._editor.guardian import Guardian
from sprawl._editor.kitchen import Kitchen
from sprawl._editor.layout import MENU_HEIGHT, STATUS_HEIGHT, view_box
from sprawl._editor.sketch import Sketch
from sprawl._editor.widgets import FAINT, SHADE, TEXT, WARNING, Form, panel
from sprawl._folders import program
from sprawl.edit import Document

# Seconds.
FRAME, IDLE_FRAME, IDLE_AFTER = 1 / 60, 1 / 12, 5
MESSAGE_STAYS = 8
SCALES = (1, 1.25, 1.5, 2, 3)


@dataclass
class Options:
    at: tuple[float, ...] | None = None
    size: tuple[int, int] = (1440, 860)
    scale: float = 0
    """Zero takes the desktop's."""
    quality: _sprawl.Quality | None = None
    screenshot: Path | None = None


class Editor:
    """A subclass fills the panels, and works in the view."""

    camera_flies = False

    def __init__(
        self, document: Document, draft: Draft, options: Options, game: _sprawl.Game, camera: Camera
    ) -> None:
        self.document, self.draft, self.options, self.camera = document, draft, options, camera
        self.hour = 15.5
        self.lines = 0
        """A bit for each of `DEBUG_LINES`."""
        self.seconds = FRAME
        """Of the last frame."""
        self.effect: _sprawl_editor.EffectPreview | None = None
        self.dialog: Dialog | None = None
        self.form, self.sketch = Form(), Sketch(camera)
        self.playing: subprocess.Popen[bytes] | None = None
        self._message, self._title = ("", FAINT, 0.0), ""
        self._put_off: list[Action | None] = []
        self._last_input, self._is_running = time.monotonic(), True
        title = None if options.screenshot else "Sprawl"
        self.view = _sprawl_editor.View(title, options.size, options.quality)
        self.kitchen = Kitchen(document, draft, game, self.view)
        self.browser = Browser(self.kitchen, waits=bool(options.screenshot))
        self.guardian = Guardian(self)
        self._look()
        self.view.show(game)

    # For the subclasses.

    def actions(self) -> list[Action]:
        return []

    def toolbar(self) -> None: ...
    def left_panel(self) -> None: ...
    def right_panel(self) -> None: ...
    def bottom_panel(self) -> None: ...
    def work_in_view(self) -> None: ...
    def import_file(self, file: Path) -> None: ...

    def hint(self) -> str:
        """What the mouse does now."""
        return "Drag with the right button to orbit. The wheel zooms, and Shift+middle pans."

    def is_dragging(self) -> bool:
        """Whether cooking should wait."""
        return False

    def is_animated(self) -> bool:
        return False

    # What they may use.

    def say(self, text: str) -> None:
        self._message = text, TEXT, time.monotonic() + MESSAGE_STAYS

    def complain(self, text: str) -> None:
        self._message = text, WARNING, time.monotonic() + 2 * MESSAGE_STAYS

    def ask(self, title: str, text: str, typed: str, then: Callable[[str], object]) -> None:
        self.dialog = dialog = Dialog(title, text, typed=typed)
        dialog.answers = {"OK": lambda: then((dialog.typed or "").strip()), "Cancel": nothing}

    @property
    def mouse_is_free(self) -> bool:
        """Whether it is over the view, and not steering the camera."""
        return not (gui.wants_mouse() or self.camera.is_steered or gui.key_down("alt"))

    def play(self, *words: object) -> None:
        """Runs the draft in a window of its own, which leaves the editor as it is."""
        self.kitchen.finish()
        if self.kitchen.problem:
            raise Error(self.kitchen.problem)
        self.stop_playing()
        hour = f"{int(self.hour) % 24}:{int(self.hour % 1 * 60):02}"
        quality = ["--quality", self.options.quality.name] if self.options.quality else []
        line = [str(program()), "play", *map(str, words), "--time", hour, *quality]
        self.playing = subprocess.Popen(line, stdin=subprocess.DEVNULL)
        self.say("Playing in a window of its own. Close that to come back.")

    def stop_playing(self) -> None:
        if self.playing:
            self.playing.terminate()
            self.playing.wait()
            self.playing = None

    def stop(self) -> None:
        self._is_running = False

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """A command that is refused shows its reason, and the editor goes on."""
        try:
            yield
        except (Error, ValueError, OSError) as error:
            self.complain(self.draft.in_users_terms(str(error)))
        except Exception as error:
            if self.options.screenshot:
                raise
            if self._message[0] != (text := f"A fault in the editor: {error!r}"):
                traceback.print_exc()
            self.complain(text)

    # Its life.

    def run(self) -> None:
        if self.options.screenshot:
            self.kitchen.finish()
            for picture in (None, None, self.options.screenshot):  # Layouts settle in two frames.
                self._frame(picture)
            return
        while self._is_running:
            start = time.monotonic()
            self._frame(None)
            is_idle = start - self._last_input > IDLE_AFTER and not self.is_animated()
            pause = 4 * IDLE_FRAME if self.playing else IDLE_FRAME
            time.sleep(max(start + (pause if is_idle else FRAME) - time.monotonic(), 0))
            self.seconds = time.monotonic() - start

    def close(self) -> None:
        self.guardian.close()
        self.stop_playing()
        self.browser.close()
        self.kitchen.close()

    def _frame(self, picture: Path | None) -> None:
        closing, dropped, has_input = self.view.begin_frame(self.options.scale, self.seconds)
        if has_input or dropped or self.camera.is_steered or self.kitchen.busy:
            self._last_input = time.monotonic()
        if gui.mouse_pressed(LEFT):
            self.document._gesture = object()
        self.camera.steer(self.seconds, self.camera_flies)
        for file in dropped:
            with self.guarded():
                self.import_file(file)
        for part in (self._menus, self._panels, self._view, self._ask, self._keep_up):
            with self.guarded():
                part()
        if closing:
            self.guardian.ask_to_quit()
        if not (gui.mouse_down(LEFT) or gui.any_active()):
            self.document._gesture = None
        self._look()
        if self.options.screenshot:
            self.view.end_frame(self.effect, picture)
        else:
            with self.guarded():
                self.view.end_frame(self.effect, None)

    def _look(self) -> None:
        camera = self.camera
        self.view.look(
            camera.eye, camera.rotation, camera.nearest, camera.target, self.hour, self.lines
        )

    def _common_actions(self) -> list[Action]:
        document = self.document
        undone, done = ([step.name for step in s[-1:]] for s in (document._undone, document._done))

        def ask_for_file() -> None:
            text = "The path of a file to import. You can also drop it on the window."
            self.ask("Import", text, "", lambda path: self.import_file(Path(path).expanduser()))

        return [
            Action("File", "Save", self.guardian.save, "Ctrl+S"),
            Action("File", "Import…", ask_for_file, "Ctrl+I"),
            Action("File", "Quit", self.guardian.ask_to_quit, "Ctrl+Q"),
            Action("Edit", ": ".join(["Undo", *done]), document.undo, "Ctrl+Z", bool(done)),
            Action(
                "Edit", ": ".join(["Redo", *undone]), document.redo, "Ctrl+Shift+Z", bool(undone)
            ),
            Action("", "Redo", document.redo, "Ctrl+Y"),
        ]

    def _scale_actions(self) -> Iterator[Action]:
        for scale in (0, *SCALES):
            name = f"Interface at {scale:.0%}" if scale else "Interface as the desktop"
            choose = partial(setattr, self.options, "scale", scale)
            yield Action("View", name, choose, ticked=self.options.scale == scale)

    def _menus(self) -> None:
        actions = [*self._common_actions(), *self.actions(), *self._scale_actions()]
        chosen = show_menus(actions)
        if not (self.dialog or self.camera.is_steered or self.is_dragging()):
            chosen = chosen or take_shortcuts(actions)
        if chosen and gui.wants_keys():  # The field hands over its text in the next frames.
            gui.leave_field()
            self._put_off, chosen = [None, chosen], None
        elif self._put_off:
            chosen = self._put_off.pop(0)
        if chosen:
            self.document._gesture = None
            chosen.run()

    def _panels(self) -> None:
        width, height = gui.window_size()
        (left, top), (right, shelf) = view_box((width, height))
        bottom = height - STATUS_HEIGHT
        for fill, corner, size in (
            (self.toolbar, (0, MENU_HEIGHT), (width, top - MENU_HEIGHT)),
            (self.left_panel, (0, top), (left, bottom - top)),
            (self.right_panel, (right, top), (width - right, bottom - top)),
            (self.bottom_panel, (left, shelf), (right - left, bottom - shelf)),
            (self._status, (0, bottom), (width, STATUS_HEIGHT)),
        ):
            with panel(fill.__name__, corner, size), self.guarded():
                fill()

    def _status(self) -> None:
        text, colour, until = self._message
        if self.kitchen.problem:
            text, colour = f"{self.kitchen.problem}. Undo, or mend it.", WARNING
        elif not text or time.monotonic() > until:
            text, colour = self.hint(), FAINT
        gui.text(text, colour)

    def _view(self) -> None:
        if self.kitchen.busy and not self.is_dragging():
            x, y = (edge + 10 for edge in view_box(gui.window_size())[0])
            gui.view_pen().box((x, y), (x + 80, y + 22), SHADE)
            gui.view_pen().text((x + 9, y + 3), "Cooking…", TEXT)
        self.work_in_view()

    def _ask(self) -> None:
        if self.dialog and (answer := self.dialog.show()):
            self.dialog = None
            answer()

    def _keep_up(self) -> None:
        if self.playing and (status := self.playing.poll()) is not None:
            self.playing = None
            self.say("" if status == 0 else "The game has failed. The terminal says why.")
        title = f"{'* ' * bool(self.document.unsaved)}{self.document.path.name} - Sprawl editor"
        if title != self._title:
            self._title = title
            self.view.set_title(title.encode(errors="replace").decode())
        if not self.is_dragging():
            self.guardian.look()
        self.kitchen.update(hold=self.is_dragging())
