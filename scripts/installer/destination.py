"""Puts finished work in its place, and never anything half made, nor over what a user has made."""

import hashlib
import os
import re
import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from installer import InstallError

ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
FILE_LIST = Path("share/sprawl/installed_files.txt")
SCRATCH = re.compile(r"\.sprawl-(\d+)\.partial")


def files_in(folder: Path) -> set[str]:
    """Links count as files. What Python has cached and what is half made do not count."""
    names: set[str] = set()
    for parent, folders, files in folder.walk():
        folders[:] = [one for one in folders if one != "__pycache__" and not SCRATCH.fullmatch(one)]
        names.update(str((parent / file).relative_to(folder)) for file in files)
    return names


def digest_of(file: Path) -> str:
    if file.is_symlink():
        return hashlib.sha256(os.fsencode(file.readlink())).hexdigest()
    with file.open("rb") as contents:
        return hashlib.file_digest(contents, "sha256").hexdigest()


def users_files(prefix: Path) -> list[str]:
    """Those added or changed. Each line of the list is a name, and perhaps a tab and a digest."""
    lines = [*(prefix / FILE_LIST).read_text().splitlines(), str(FILE_LIST)]
    digests = dict(line.partition("\t")[::2] for line in lines)
    return sorted(
        name
        for name in files_in(prefix)
        if name not in digests or digests[name] not in ("", digest_of(prefix / name))
    )


def entries_of(folder: Path) -> list[Path]:
    return [entry for entry in folder.iterdir() if not SCRATCH.fullmatch(entry.name)]


def check_writable(target: Path, folder: Path) -> None:
    nearest = next(one for one in (folder, *folder.parents) if one.exists())
    if not nearest.is_dir():
        raise InstallError(f"{target}: {nearest} is not a folder")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise InstallError(f"{target}: cannot write in {nearest}")


def check_folder(prefix: Path, force: bool) -> None:
    check_writable(prefix, prefix.resolve())
    if not prefix.exists() or not entries_of(prefix):
        return
    if not (prefix / FILE_LIST).is_file():
        raise InstallError(
            f"{prefix}: is not empty, and is no installation of Sprawl. "
            f"Give the engine a folder of its own, such as {prefix / 'sprawl'}."
        )
    if not force:
        raise InstallError(f"{prefix}: Sprawl is installed there; pass --force to replace it")
    if others := users_files(prefix):
        more = f" and {len(others) - 1} more" if others[1:] else ""
        raise InstallError(f"{prefix}: replacing it would lose {others[0]}{more}; move that away")


def check_file(file: Path, force: bool) -> None:
    check_writable(file, file.resolve().parent)
    if file.exists() and not file.is_file():
        raise InstallError(f"{file}: is not a plain file")
    if file.exists() and not force:
        raise InstallError(f"{file}: already exists; pass --force to replace it")


def is_running(process: int) -> bool:
    return Path("/proc", str(process)).exists() and process != os.getpid()


@contextmanager
def uninterrupted() -> Iterator[None]:
    before = signal.pthread_sigmask(signal.SIG_BLOCK, ENDINGS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def scratch_in(parent: Path) -> Iterator[Path]:
    """A hidden folder. One that a killed run has left is removed by the next."""
    parent.mkdir(parents=True, exist_ok=True)
    for entry in parent.iterdir():
        if (left := SCRATCH.fullmatch(entry.name)) and not is_running(int(left[1])):
            shutil.rmtree(entry, ignore_errors=True)
    scratch = parent / f".sprawl-{os.getpid()}.partial"
    try:
        scratch.mkdir()
        yield scratch
    finally:
        with uninterrupted():
            shutil.rmtree(scratch, ignore_errors=True)


def move_all(moves: list[tuple[Path, Path]]) -> None:
    """Renames each, or if one fails, none."""
    with uninterrupted():
        for done, (source, target) in enumerate(moves):
            try:
                source.rename(target)
            except OSError:
                for back, moved in reversed(moves[:done]):
                    moved.rename(back)
                raise


@contextmanager
def staged_folder(prefix: Path, force: bool) -> Iterator[Path]:
    """A folder to fill, whose contents then become those of `prefix`."""
    place = prefix.resolve()
    # A folder that exists stays, since it may be a mount, or in one that only root can write to.
    exists = place.exists()
    with scratch_in(place if exists else place.parent) as scratch:
        new, old = scratch / "new", scratch / "old"
        new.mkdir()
        old.mkdir()
        yield new
        lines = [f"{name}\t{digest_of(new / name)}\n" for name in sorted(files_in(new))]
        (new / FILE_LIST).write_text("".join(lines))
        check_folder(prefix, force)
        if exists:
            away = [(entry, old / entry.name) for entry in entries_of(place)]
            move_all(away + [(entry, place / entry.name) for entry in new.iterdir()])
        else:
            new.rename(place)


@contextmanager
def staged_file(file: Path, force: bool) -> Iterator[Path]:
    """A file to write, in a scratch folder, which then becomes `file`."""
    place = file.resolve()
    with scratch_in(place.parent) as scratch:
        new = scratch / place.name
        yield new
        with new.open("rb") as written:
            os.fsync(written.fileno())
        check_file(file, force)
        new.replace(place)
