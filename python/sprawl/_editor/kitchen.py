"""Cooks the draft in the background after each change, and has the view show the result."""

import re
from collections.abc import Callable
from pathlib import Path
from threading import Thread

import _sprawl
import _sprawl_editor
from _sprawl import Error

from sprawl._editor.draft import Draft
from sprawl._world_hour import HOUR_FILE
from sprawl.edit import Document
from sprawl.edit._files import Contents

MODELS = re.compile(rb'(?:model|mesh|rig)="[^"]*"')


def _leaves_the_map(file: Path, before: Contents, after: Contents) -> bool:
    named, naming = (set(MODELS.findall(contents or b"")) for contents in (before, after))
    return (file.parent.name == "sectors" and naming <= named) or file.match(str(HOUR_FILE))


class Kitchen:
    def __init__(
        self, document: Document, draft: Draft, game: _sprawl.Game, view: _sprawl_editor.View
    ) -> None:
        self._document, self._draft, self.game, self._view = document, draft, game, view
        self.problem = ""
        """Why the latest changes cannot be cooked."""
        self.shown = 0
        """Rises whenever the view has taken a cook."""
        self.on_shown: Callable[[], None] = lambda: None
        self._revision = -1
        self._cook: Thread | None = None
        self._is_due = self._only_entities = False
        game.take_edits()

    @property
    def busy(self) -> bool:
        return bool(self._cook) or self._is_due or self._revision != self._document._revision

    def update(self, hold: bool) -> None:
        """With `hold`, as in a drag, nothing new is started or shown."""
        if self._cook and self._cook.is_alive():
            return
        self._take_news()
        if not hold and self._revision != self._document._revision:
            self._start()
        if self._is_due and not (hold or self._cook):
            self._is_due = False
            (self._view.show_entities if self._only_entities else self._view.show)(self.game)
            self.shown += 1
            self.on_shown()

    def finish(self) -> None:
        while self.busy:
            self.close()
            self.update(hold=False)

    def close(self) -> None:
        if self._cook:
            self._cook.join()

    def _take_news(self) -> None:
        """The engine also finds by itself what has changed on the disk."""
        was_asked, self._cook = bool(self._cook), None
        try:
            if self.game.take_edits():
                self._only_entities &= was_asked
                self._is_due, self.problem = True, ""
        except Error as error:
            self.problem, self._only_entities = self._draft.in_users_terms(str(error)), False

    def _start(self) -> None:
        self._revision = self._document._revision
        if changed := self._draft.sync(self._document._files):
            is_light = all(_leaves_the_map(file, *both) for file, both in changed.items())
            is_clean = not self.problem and (self._only_entities or not self._is_due)
            self._only_entities = is_light and is_clean
            self._cook = Thread(target=_sprawl_editor.cook, args=(self.game,))
            self._cook.start()
