"""Copies a game and its world: what is cooked as its cache, and the rest as it is."""

import shutil
from fnmatch import fnmatch
from pathlib import Path
from xml.etree import ElementTree

import _sprawl
from _sprawl import Error

from sprawl._code import PACKAGES
from sprawl._world_hour import HOUR_FILE
from sprawl.edit._importing import MODELS

COOKED = ("map", "heights", "edits", "overlays", "prefabs", "sectors", "components.xml")
FOR_MAKERS = ("test_*.py", "conftest.py", "tests", "CMakeLists.txt", "*.cpp", "*.hpp")
PRIVATE = (".*", "*~", "__pycache__", "*.db", "*.db-*", "*.pem", "*.key", "*.blend", "*.blend1")
MARKS_OF_OTHER_FOLDERS = ("asset.xml", "world.xml", "CMakeCache.txt", "pyvenv.cfg")
CACHED = ("manifest.pack", "art.pack", "tiles", "models", "entities", "occlusion")


def _is_wanted(path: Path, root: Path) -> bool:
    if path.is_relative_to(root / PACKAGES):
        return path.name != "__pycache__"
    patterns = PRIVATE + (COOKED + FOR_MAKERS if path.parent == root else ())
    if any(fnmatch(path.name, pattern) for pattern in patterns):
        return False
    if path.is_dir():
        return not any((path / mark).exists() for mark in MARKS_OF_OTHER_FOLDERS)
    return path.suffix.lower() not in (*MODELS, ".mtl")


def _copy(source: Path, target: Path) -> None:
    """Follows links, and leaves the source's permissions behind."""
    if source.is_dir():
        for entry in source.iterdir():
            _copy(entry, target / entry.name)
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)


def _copy_uncooked(root: Path, copy: Path) -> None:
    for place, folders, files in root.walk(follow_symlinks=True):
        folders[:] = [name for name in folders if _is_wanted(place / name, root)]
        for file in (place / name for name in files):
            if _is_wanted(file, root):
                _copy(file, copy / file.relative_to(root))


def copy_world(world: Path, copy: Path) -> None:
    _copy_uncooked(world, copy)
    for name in (HOUR_FILE, *(Path(".cache", name) for name in CACHED)):
        if (world / name).exists():
            _copy(world / name, copy / name)
    _sprawl.seal(world, copy)


def copy_game(native: _sprawl.Game, game: Path, copy: Path) -> None:
    _copy_uncooked(game, copy)
    for file, place in _sprawl.layer_files(native, copy):
        _copy(file, place)
    try:
        settings = ElementTree.parse(game / "game.xml")
    except ElementTree.ParseError as error:
        raise Error(f"{game / 'game.xml'}: {error}") from None
    settings.getroot().set("world", "../world")
    for number, plugin in enumerate(settings.iter("plugin"), 1):
        file = Path(plugin.get("file", ""))
        is_inside = not file.is_absolute() and ".." not in file.parts
        place = file if is_inside else Path("plugins", str(number), file.name)
        _copy(game / file, copy / place)
        plugin.set("file", str(place))
    settings.write(copy / "game.xml", encoding="utf-8")
    (copy / ".cache").mkdir(exist_ok=True)
    _sprawl.seal(game, copy)
