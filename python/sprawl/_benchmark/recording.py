"""Records the staged battle, once for each build. It runs in a process of its own, so that its
memory is not counted."""

import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import _sprawl
from _sprawl import Error

from sprawl._folders import program, user_folder
from sprawl._made_world import made_world

KEPT = 4


def game_folder() -> Path:
    return _sprawl.city_game().with_name("benchmark")


def _run(*words: object) -> None:
    if subprocess.run(
        [program(), *map(str, words)], stdout=subprocess.DEVNULL, check=False
    ).returncode:
        raise Error("the battle could not be staged")


def replay_of(seconds: float) -> Path:
    game = game_folder()
    library = program().parents[1] / "lib" / "libsprawl.so"
    digest = hashlib.sha256(f"{_sprawl.CACHE_VERSION} {library.stat().st_mtime_ns}".encode())
    for source in sorted([*game.glob("*.*"), *game.glob("prefabs/*")]):
        digest.update(source.read_bytes())
    folder = user_folder("XDG_CACHE_HOME", ".cache") / "benchmark"
    file = folder / f"{digest.hexdigest()[:16]}-{round(seconds * 60)}.replay"
    _run("bake", made_world(game))
    if file.is_file():
        return file
    print("Staging the battle, which is kept for later runs.", file=sys.stderr)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for old in sorted(folder.glob("*.replay"), key=os.path.getmtime)[:-KEPT]:
            old.unlink(missing_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            fresh, ticks = Path(scratch, "battle.replay"), round(seconds * 60) + 30
            _run("play", game, "--headless", f"--ticks={ticks}", "--record", fresh)
            fresh.replace(file)
    except OSError as error:
        raise Error(f"{folder}: cannot write: {error.strerror}") from None
    return file
