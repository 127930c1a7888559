"""The files of a document: as they are on the disk, with the unsaved changes laid over them."""

import os
from contextlib import suppress
from pathlib import Path

from _sprawl import Error

type Contents = bytes | None
"""None for a file that does not exist."""


def stamp_of(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def read_disk(path: Path) -> Contents:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise Error(f"{path}: cannot read: {error.strerror}") from None


def write_beside(path: Path, data: bytes) -> Path:
    """A hidden file that is whole on the disk, ready to be renamed to `path`."""
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with temporary.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(FileNotFoundError):
            temporary.chmod(path.stat().st_mode)
    except OSError:
        temporary.unlink(missing_ok=True)
        raise
    return temporary


class Files:
    def __init__(self) -> None:
        self.changes: dict[Path, Contents] = {}
        self._known: dict[Path, tuple[object, Contents]] = {}
        self._listings: dict[Path, set[Path]] = {}
        self._folders_made: list[Path] = []

    def saved(self, path: Path) -> Contents:
        """As it was when it was first read, or last saved."""
        if path not in self._known:
            self._known[path] = stamp_of(path), read_disk(path)
        return self._known[path][1]

    def read(self, path: Path) -> Contents:
        return self.changes[path] if path in self.changes else self.saved(path)

    def put(self, path: Path, contents: Contents) -> None:
        if contents == self.saved(path):
            self.changes.pop(path, None)
        else:
            self.changes[path] = contents

    def listing(self, folder: Path) -> list[Path]:
        """Its XML files, in order."""
        if folder not in self._listings:
            self._listings[folder] = set(folder.glob("[!.]*.xml"))
        new = {path for path in self.changes if path.parent == folder and path.suffix == ".xml"}
        gone = {path for path in new if self.changes[path] is None}
        return sorted((self._listings[folder] | new) - gone)

    def changed_on_disk(self) -> list[Path]:
        """Of those that have been read, the ones that somebody else has changed since."""
        changed = []
        for path, (stamp, contents) in self._known.items():
            if (now := stamp_of(path)) != stamp:
                if read_disk(path) == contents:
                    self._known[path] = now, contents
                else:
                    changed.append(path)
        return changed

    def forget_listings(self) -> None:
        self._listings.clear()

    def take_from_disk(self, path: Path, keep_change: bool) -> None:
        del self._known[path]
        if keep_change and path in self.changes:
            self.put(path, self.changes[path])
        else:
            self.changes.pop(path, None)

    def save(self) -> None:
        """Nothing is replaced until every new file is whole on the disk."""
        ready: dict[Path, Path] = {}
        try:
            for path, contents in self.changes.items():
                if contents is not None:
                    self._make_folder(path.parent)
                    ready[path] = write_beside(path.resolve(), contents)
            for path in sorted(self.changes, key=lambda path: path not in ready):
                if path in ready:
                    ready[path].replace(path.resolve())
                else:
                    path.unlink(missing_ok=True)
                self._known[path] = stamp_of(path), self.changes.pop(path)
        except OSError as error:
            raise Error(f"{path}: cannot write: {error.strerror}") from None
        finally:
            for temporary in ready.values():
                temporary.unlink(missing_ok=True)
            for folder in reversed(self._folders_made):
                with suppress(OSError):
                    folder.rmdir()
            self.forget_listings()

    def _make_folder(self, folder: Path) -> None:
        if not folder.is_dir():
            self._make_folder(folder.parent)
            folder.mkdir()
            self._folders_made.append(folder)
