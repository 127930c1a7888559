"""Sees that no work is lost: to a crash, to closing, or to a file that changes on the disk."""

from __future__ import annotations

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from _sprawl import Error

from sprawl._editor.dialogs import Dialog, nothing
from sprawl._editor.recovery import Recovery

if TYPE_CHECKING:
    from sprawl._editor.editor import Editor

LOOK_SECONDS = 1.0


def _listed(files: list[Path]) -> str:
    names = ", ".join(f"{file.parent.name}/{file.name}" for file in files[:4])
    return names + (f" and {len(files) - 4} more" if len(files) > 4 else "")


class Guardian:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._document = editor, editor.document
        self._next_look = 0.0
        self._is_abandoned = False
        self._recovery: Recovery | None = None
        try:
            self._recovery = None if editor.options.screenshot else Recovery(editor.document)
        except (OSError, Error) as error:
            editor.complain(f"Work cannot be recovered after a crash: {error}")
        if self._recovery and self._recovery.left_over:
            self._offer_recovery(self._recovery)

    def look(self) -> None:
        if time.monotonic() < self._next_look or self._editor.dialog:
            return
        self._next_look = time.monotonic() + LOOK_SECONDS
        if clashes := self._document._clashes():
            dropped = sorted(self._document._bound_to(set(clashes)))
            self._editor.dialog = Dialog(
                "Changed on the disk",
                f"{_listed(clashes)} changed on the disk, and you have unsaved changes there."
                f"\n\nTaking theirs drops your changes to {_listed(dropped)}.",
                {
                    "Keep mine": lambda: self._reread(True),
                    "Take theirs": lambda: self._reread(False),
                },
            )
        elif self._editor.draft.relink() | bool(self._document._files.changed_on_disk()):
            self._reread(True)
        try:
            if self._recovery:
                self._recovery.keep()
        except OSError as error:
            self._editor.complain(f"Work cannot be recovered after a crash: {error}")

    def save(self, then: Callable[[], object] = nothing) -> None:
        def write() -> None:
            count = len(self._document.unsaved)
            self._document.save()
            self._editor.say(f"Saved {count} file{'s' * (count != 1)}.")
            then()

        self._editor.kitchen.finish()
        if self._document._clashes():
            self._next_look = 0.0
        elif problem := self._editor.kitchen.problem:
            text = f"{problem}\n\nSaved like this, it will not play or open until that is mended."
            answers = {"Cancel": nothing, "Save anyway": write}
            self._editor.dialog = Dialog("It does not cook", text, answers)
        else:
            write()

    def ask_to_quit(self) -> None:
        def abandon() -> None:
            self._is_abandoned = True
            self._editor.stop()

        if not (unsaved := self._document.unsaved):
            self._editor.stop()
        elif not self._editor.dialog:
            self._editor.dialog = Dialog(
                "Unsaved work",
                f"Save the changes to {_listed(unsaved)}?",
                {
                    "Save": lambda: self.save(self._editor.stop),
                    "Discard": abandon,
                    "Cancel": nothing,
                },
            )

    def close(self) -> None:
        if self._recovery:
            self._recovery.close(bool(self._document.unsaved) and not self._is_abandoned)

    def _reread(self, keep_changes: bool) -> None:
        changed = self._document._take_from_disk(keep_changes)
        self._editor.say(f"Changed on the disk: {_listed(changed)}" if changed else "")

    def _offer_recovery(self, recovery: Recovery) -> None:
        text = f"The editor stopped with unsaved changes to {_listed(sorted(recovery.left_over))}."
        if clashes := recovery.clashes():
            text += f"\n\nRecovering replaces what has been done since to {_listed(clashes)}."
        answers = {"Recover": recovery.restore, "Discard": recovery.left_over.clear}
        self._editor.dialog = Dialog("Unsaved work was found", text, answers)
