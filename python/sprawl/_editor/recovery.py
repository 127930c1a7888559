"""Keeps a document's unsaved changes where the next editor finds them after a crash."""

import fcntl
import hashlib
import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

from sprawl._folders import user_folder
from sprawl.edit import Document
from sprawl.edit._files import Contents, write_beside


def _digest(contents: Contents) -> str:
    return "" if contents is None else hashlib.sha256(contents).hexdigest()


class Recovery:
    """Each open editor has a folder of its own, which it holds locked."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._revision: object = None
        name = _digest(os.fsencode(document.path))[:16]
        home = user_folder("XDG_STATE_HOME", ".local/state") / "recovery" / name
        home.mkdir(parents=True, exist_ok=True)
        indexes = sorted(home.glob("*/index.json"), key=os.path.getmtime, reverse=True)
        fresh = home / os.urandom(4).hex()
        self._folder = next(one for one in (*(i.parent for i in indexes), fresh) if self._lock(one))
        self._index = self._folder / "index.json"
        self.left_over = self._read()
        """What an editor that died had not saved, with a digest of what it had changed."""

    def clashes(self) -> list[Path]:
        """Those of `left_over` that have changed on the disk since."""
        saved = self._document._files.saved
        return [path for path, (base, _) in self.left_over.items() if _digest(saved(path)) != base]

    def restore(self) -> None:
        with self._document.step("Recover"):
            for path, (_, contents) in self.left_over.items():
                self._document._write(path, contents)
        self.left_over = {}

    def keep(self) -> None:
        """Raises `OSError`."""
        files = self._document._files
        if self.left_over or self._revision == (self._document._revision, len(files.changes)):
            return
        index = {}
        for path, contents in files.changes.items():
            index[str(path)] = _digest(files.saved(path)), (name := _digest(contents))
            if contents is not None and not (self._folder / name).exists():
                write_beside(self._folder / name, contents).replace(self._folder / name)
        write_beside(self._index, json.dumps(index).encode()).replace(self._index)
        wanted = {"lock", "index.json", *(name for _, name in index.values())}
        for file in self._folder.iterdir():
            if file.name not in wanted:
                file.unlink()
        self._revision = self._document._revision, len(files.changes)

    def close(self, is_wanted: bool) -> None:
        if self.left_over or is_wanted:
            with suppress(OSError):
                self.keep()
        else:
            shutil.rmtree(self._folder, ignore_errors=True)
        self._held.close()

    def _lock(self, folder: Path) -> bool:
        folder.mkdir(exist_ok=True)
        self._held = (folder / "lock").open("w")
        try:
            fcntl.flock(self._held, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self._held.close()
        return not self._held.closed

    def _read(self) -> dict[Path, tuple[str, Contents]]:
        try:
            index = json.loads(self._index.read_text())
            return {
                Path(path): (base, (self._folder / name).read_bytes() if name else None)
                for path, (base, name) in index.items()
            }
        except (OSError, ValueError):
            return {}
