"""A copy of a document's folders with the unsaved changes in it, for the engine to cook and show.

It is made of links, and so is its cache. So it is ready at once, however large the world.
"""

import fcntl
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from _sprawl import Error

from sprawl._folders import user_folder
from sprawl.edit._files import Contents, Files

LINKED_WHOLE = ("map", "heights")
NOT_COPIED = ("drafts", "occlusion")
"""Of a cache. A bake would go stale with the first edit, and the engine would say so."""
LEVELS_ABOVE = 3
"""Folders above a document whose other contents are there too, for paths that begin with `..`."""


def _link_or_copy(source: Path, target: Path) -> None:
    try:
        target.hardlink_to(source)
    except OSError:
        shutil.copy2(source, target)


def _home_for(path: Path) -> Path:
    """On the same disk as the document if it can be, since hard links need that."""
    usual = user_folder("XDG_CACHE_HOME", ".cache") / "drafts"
    usual.mkdir(parents=True, exist_ok=True)
    if path.is_dir() and usual.stat().st_dev != path.stat().st_dev:
        with suppress(OSError):
            (path / ".cache" / "drafts").mkdir(parents=True, exist_ok=True)
            return path / ".cache" / "drafts"
    return usual


def _sweep(home: Path) -> None:
    """Removes the drafts of editors that have died."""
    for lock in home.glob("*/lock"):
        with suppress(OSError), lock.open() as stream:
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(lock.parent)


class Draft:
    def __init__(self, document: Path) -> None:
        try:
            _sweep(home := _home_for(document))
            self.folder = Path(tempfile.mkdtemp(dir=home)).resolve()
            self._lock = (self.folder / "locking").open("w")
            fcntl.flock(self._lock, fcntl.LOCK_EX)
            (self.folder / "locking").rename(self.folder / "lock")
        except OSError as error:
            raise Error(f"{error.filename}: cannot write: {error.strerror}") from None
        self._roots: list[Path] = []
        self._links: set[Path] = set()
        self._written: dict[Path, Contents] = {}

    def close(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self._lock.close()

    def path(self, source: Path) -> Path:
        return self.folder / "files" / source.relative_to(source.anchor)

    def in_users_terms(self, message: str) -> str:
        for root in self._roots:
            message = message.replace(f"{self.path(root)}/", "")
        return message.replace(f"{self.folder}/studio/assets/model/", "")

    def mirror(self, roots: list[Path]) -> None:
        self._roots = roots
        self.relink()
        for root in roots:
            self.take_cache(root)
        for above in {above for root in roots for above in root.parents[:LEVELS_ABOVE]}:
            with suppress(OSError):
                for entry in above.iterdir():
                    if entry.name[0] != "." and not os.path.lexists(self.path(entry)):
                        self.path(entry).symlink_to(entry)

    def take_cache(self, root: Path, part: str = "") -> None:
        for folder, folders, files in (root / ".cache" / part).walk():
            folders[:] = [name for name in folders if name not in NOT_COPIED]
            self.path(folder).mkdir(parents=True, exist_ok=True)
            for name in files:
                self.path(folder / name).unlink(missing_ok=True)
                _link_or_copy(folder / name, self.path(folder / name))

    def relink(self) -> bool:
        """Follows files that have come or gone on the disk. Says whether any has."""
        sources = set()
        for root in self._roots:
            for folder, folders, files in root.walk():
                is_world = "world.xml" in files
                whole = [name for name in folders if is_world and name in LINKED_WHOLE]
                folders[:] = [name for name in folders if name[0] not in "._" and name not in whole]
                sources |= {folder / name for name in (*files, *whole) if name[0] != "."}
        changed = (sources ^ self._links) - self._written.keys()
        self._links = sources
        for source in changed:
            self._clear(source)
            if source in sources:
                self.path(source).symlink_to(source)
        return bool(changed)

    def sync(self, files: Files) -> dict[Path, tuple[Contents, Contents]]:
        """Gives what it has changed, before and after."""
        changed = {}
        for source in {*self._written, *files.changes}:
            before = self._written[source] if source in self._written else files.saved(source)
            if (contents := files.read(source)) != before or source not in self._written:
                self._written[source], changed[source] = contents, (before, contents)
                self._put(source, contents)
        return changed

    def _clear(self, source: Path) -> None:
        self.path(source).parent.mkdir(parents=True, exist_ok=True)
        self.path(source).unlink(missing_ok=True)

    def _put(self, source: Path, contents: Contents) -> None:
        """A folder that is a link would lead the write to the source, so it becomes a real one."""
        for above in reversed(source.parents):
            if self.path(above).is_symlink():
                self.path(above).unlink()
                self.path(above).mkdir()
                for entry in above.iterdir():
                    self.path(entry).symlink_to(entry)
        if contents is None:
            self._clear(source)
        else:
            self.path(source).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / "next").write_bytes(contents)
            (self.folder / "next").replace(self.path(source))
