"""Where games, worlds and the user's own files are."""

import os
from pathlib import Path

import _sprawl
from _sprawl import Error


def user_folder(variable: str, usual: str) -> Path:
    """Sprawl's, under an XDG variable such as `XDG_CACHE_HOME`, or else under `usual` at home."""
    if os.path.isabs(folder := os.environ.get(variable, "")):
        return Path(folder) / "sprawl"
    if home := os.environ.get("HOME"):
        return Path(home) / usual / "sprawl"
    raise Error(f"there is no folder for Sprawl's own files: set {variable} or HOME")


def game_and_world(folder: Path | None, world: Path | None) -> tuple[Path, Path | None]:
    """What `GAME or WORLD` and `--world` stand for. The world is None if it is the game's own."""
    if folder is None:
        return _sprawl.city_game(), world
    if folder.name in ("main.py", "game.xml") and folder.is_file():
        return folder.parent, world
    if not os.path.lexists(folder):
        raise Error(f"{folder}: not a world or a game, since there is no such folder")
    is_world = (folder / "world.xml").exists()
    if (folder / "game.xml").exists() or ((folder / "main.py").exists() and not is_world):
        return folder, world
    if world:
        raise Error(f"{folder}: --world needs a game, but there is no game.xml")
    return _sprawl.city_game(), folder


def name_of_game(folder: Path) -> str | None:
    from xml.etree import ElementTree

    try:
        return ElementTree.parse(folder / "game.xml").getroot().get("name")
    except (OSError, ElementTree.ParseError, ValueError):
        return None


def find_game(name: str, likely: Path | None) -> Path | None:
    """Among a likely folder, the current one, and the games that come with the engine."""
    built_in = sorted(_sprawl.city_game().parent.glob("*"))  # A packaged game has none.
    folders = [*([likely] if likely else []), Path.cwd(), *built_in]
    return next((folder for folder in folders if name_of_game(folder) == name), None)


def program() -> Path:
    return Path(_sprawl.__file__).parents[2] / "bin" / "sprawl"
