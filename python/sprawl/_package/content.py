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

COOKED = ("prefabs", "sectors", "components.xml")
MAP = ("map", "heights", "edits", "overlays")
FOR_MAKERS = ("test_*.py", "conftest.py", "tests", "cmakelists.txt", "*.cpp", "*.hpp")
LITTER = (".cache", ".gitignore", "__pycache__", "*~")
SECRET = (".*", "*.key")
PRIVATE = ("*.db", "*.db-*", "*.sqlite*", "*.pem", "*.save", "*.replay", "*.blend", "*.blend1")
MARKS_OF_OTHER_FOLDERS = ("asset.xml", "CMakeCache.txt", "pyvenv.cfg")
CACHED = ("manifest.pack", "art.pack", "tiles", "models", "entities", "occlusion")


def _matches(path: Path, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(path.name.lower(), pattern) for pattern in patterns)


def _is_world(folder: Path) -> bool:
    """A layout may be called world.xml too."""
    try:
        return ElementTree.parse(folder / "world.xml").getroot().tag == "world"
    except (OSError, ElementTree.ParseError):
        return False


def _is_spent(path: Path, root: Path, is_world: bool) -> bool:
    """Whether it is plain that a package has no use for it."""
    at_top = COOKED + MAP * is_world if path.parent == root else ()
    return _matches(path, LITTER + at_top)


def _is_withheld(path: Path, root: Path) -> bool:
    if _matches(path, SECRET):
        return True
    if path.is_relative_to(root / PACKAGES):
        return False
    if _matches(path, PRIVATE + (FOR_MAKERS if path.parent == root else ())):
        return True
    if path.is_dir():
        return _is_world(path) or any((path / mark).exists() for mark in MARKS_OF_OTHER_FOLDERS)
    return path.suffix.lower() in (*MODELS, ".mtl")


def _copy(source: Path, target: Path) -> None:
    """Follows links, and leaves the source's permissions behind."""
    if source.is_dir():
        for entry in source.iterdir():
            _copy(entry, target / entry.name)
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)


def _copy_uncooked(root: Path, copy: Path, is_world: bool) -> list[Path]:
    withheld = []
    for place, folders, files in root.walk(follow_symlinks=True):
        entries, folders[:] = sorted(place / name for name in folders + files), []
        for path in (one for one in entries if not _is_spent(one, root, is_world)):
            if _is_withheld(path, root):
                withheld.append(path)
            elif path.is_dir():
                folders.append(path.name)
            else:
                _copy(path, copy / path.relative_to(root))
    return withheld


def copy_world(world: Path, copy: Path) -> list[Path]:
    """Gives what it has left out that its maker might miss."""
    withheld = _copy_uncooked(world, copy, True)
    for name in (HOUR_FILE, *(Path(".cache", name) for name in CACHED)):
        if (world / name).exists():
            _copy(world / name, copy / name)
    _sprawl.seal(world, copy)
    return withheld


def copy_game(native: _sprawl.Game, game: Path, copy: Path) -> list[Path]:
    """Likewise."""
    withheld = _copy_uncooked(game, copy, False)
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
    _sprawl.seal(game, copy)
    return withheld
