"""What the three kinds of document share: steps, undo, redo and saving."""

import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from _sprawl import Error

from sprawl.edit import _xml
from sprawl.edit._files import Contents, Files

DROPPED_WHEN_EMPTY = ("sector", "edits")


@dataclass
class _Step:
    name: str
    before: dict[Path, Contents]
    after: dict[Path, Contents]
    gesture: object


class Document:
    """Source files that are being edited. Nothing reaches the disk before `save`.

    A command that fails raises, and changes nothing.
    """

    path: Path
    """Its folder, or its file."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._files = Files()
        self._revision = 0
        """Rises with every change."""
        self._gesture: object = None
        """While it stays the same and is not None, steps join into one, as those of a drag do."""
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        self._before: dict[Path, Contents] | None = None
        self._savepoints: list[tuple[dict[Path, Element | None], dict[Path, Contents]]] = []
        """For each step within another, the trees and files as they were when it began."""
        self._bonds: list[set[Path]] = []
        """The unsaved files that have changed in one step, as when an entity has moved."""
        self._opened: dict[Path, Element] = {}
        self._parsed: dict[Path, tuple[Contents, Element]] = {}

    @property
    def unsaved(self) -> list[Path]:
        """The files that `save` would write or delete."""
        return sorted(self._files.changes)

    @property
    def history(self) -> list[str]:
        """The names of the steps that can be undone, the latest last."""
        return [step.name for step in self._done]

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        """The commands within are undone as one. An exception takes them all back."""
        if self._before is not None:
            with self._savepoint():
                yield
            return
        before = self._before = {}
        try:
            yield
            self._close_trees()
            self._check()
        except BaseException:
            self._restore(before)
            raise
        finally:
            self._before = None
            self._opened.clear()
        self._note(name, before)

    def undo(self) -> bool:
        """False if there is nothing to undo. It goes back past a save too."""
        return self._travel(self._done, self._undone, lambda step: step.before)

    def redo(self) -> bool:
        """False if there is nothing to redo."""
        return self._travel(self._undone, self._done, lambda step: step.after)

    def save(self, *, force: bool = False) -> None:
        """Unless forced, it refuses to replace a file that has changed on the disk meanwhile."""
        self._require_rest("save")
        if clashes := self._clashes():
            if not force:
                raise Error(f"{clashes[0]}: has changed on the disk; force=True replaces it")
            self._take_from_disk(keep_changes=True)
        self._files.save()
        self._bonds.clear()

    # For the commands.

    def _check(self) -> None:
        """Raises if what a step has left is unsound."""

    @contextmanager
    def _savepoint(self) -> Iterator[None]:
        self._savepoints.append(({}, {}))
        trees, files = self._savepoints[-1]
        try:
            yield
        except BaseException:
            for path, tree in trees.items():
                self._opened.pop(path, None)
                self._opened |= {} if tree is None else {path: copy.deepcopy(tree)}
            self._restore(files)
            raise
        finally:
            self._savepoints.pop()

    def _write(self, path: Path, contents: Contents) -> None:
        assert self._before is not None, "files are written within a step"
        for before in (self._before, *(files for _, files in self._savepoints)):
            before.setdefault(path, self._files.read(path))
        self._files.put(path, contents)
        self._revision += 1

    def _tree(self, path: Path, tag: str) -> Element:
        """For reading. A missing file gives an empty root."""
        if path in self._opened:
            return self._opened[path]
        contents = self._files.read(path)
        if path not in self._parsed or self._parsed[path][0] is not contents:
            self._parsed[path] = contents, self._parse(path, tag)
        return self._parsed[path][1]

    def _edit(self, path: Path, tag: str) -> Element:
        """What is done to it is written when the step ends."""
        assert self._before is not None, "files are edited within a step"
        if lacking := [trees for trees, _ in self._savepoints if path not in trees]:
            kept = copy.deepcopy(self._opened.get(path))
            for trees in lacking:
                trees[path] = kept
        if path not in self._opened:
            self._opened[path] = self._parse(path, tag)
        self._revision += 1
        return self._opened[path]

    def _listing(self, folder: Path) -> list[Path]:
        opened = (path for path in self._opened if path.parent == folder)
        return sorted({*self._files.listing(folder), *opened})

    def _parse(self, path: Path, tag: str) -> Element:
        contents = self._files.read(path)
        return Element(tag, version="1") if contents is None else _xml.parse(contents, tag, path)

    def _close_trees(self) -> None:
        while self._opened:
            path, root = self._opened.popitem()
            earlier = self._files.read(path)
            contents = _xml.write(root, earlier)
            if contents != _xml.write(self._tree(path, root.tag), earlier):
                is_empty = root.tag in DROPPED_WHEN_EMPTY and len(root) + len(root.attrib) <= 1
                self._write(path, None if is_empty else contents)
            self._revision += 1

    def _note(self, name: str, before: dict[Path, Contents]) -> None:
        before = {path: old for path, old in before.items() if old != self._files.read(path)}
        after = {path: self._files.read(path) for path in before}
        if not after:
            return
        self._undone.clear()
        self._bind(after)
        if self._gesture is not None and self._done and self._done[-1].gesture is self._gesture:
            last = self._done[-1]
            last.before, last.after = before | last.before, last.after | after
        else:
            self._done.append(_Step(name, before, after, self._gesture))

    def _bind(self, changed: dict[Path, Contents]) -> None:
        if len(changed) > 1 and set(changed) not in self._bonds:
            self._bonds.append(set(changed))

    def _bound_to(self, paths: set[Path]) -> set[Path]:
        """With the files whose changes cannot be kept once theirs are dropped."""
        grown = paths.union(*(bond for bond in self._bonds if bond & paths))
        return paths if grown == paths else self._bound_to(grown)

    def _restore(self, contents: dict[Path, Contents]) -> None:
        for path, data in contents.items():
            self._files.put(path, data)
        self._revision += 1

    def _travel(
        self,
        source: list[_Step],
        target: list[_Step],
        side: Callable[[_Step], dict[Path, Contents]],
    ) -> bool:
        self._require_rest("undo or redo")
        if not source:
            return False
        target.append(source.pop())
        target[-1].gesture = None
        self._bind(target[-1].after)
        self._restore(side(target[-1]))
        return True

    def _require_rest(self, wish: str) -> None:
        if self._before is not None:
            raise Error(f"cannot {wish} within a step")

    def _clashes(self) -> list[Path]:
        return [path for path in self._files.changed_on_disk() if path in self._files.changes]

    def _take_from_disk(self, keep_changes: bool) -> list[Path]:
        """Reads again what has changed there. Steps that would bring the old version back go."""
        changed = self._files.changed_on_disk()
        lost = {path for path in changed if not (keep_changes and path in self._files.changes)}
        bound = self._bound_to(lost & self._files.changes.keys())
        for path in bound - set(changed):
            self._files.changes.pop(path, None)
        lost |= bound
        for path in changed:
            self._files.take_from_disk(path, keep_changes)
        for steps in (self._done, self._undone):
            spoilt = [index for index, step in enumerate(steps) if lost & step.after.keys()]
            del steps[: max(spoilt, default=-1) + 1]
        self._files.forget_listings()
        self._revision += 1
        return changed
