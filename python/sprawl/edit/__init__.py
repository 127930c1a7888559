"""The editors' commands, for scripts. None needs a window."""

from pathlib import Path

from _sprawl import Error

from sprawl._checks import FilePath
from sprawl.edit._buildings import Building, Buildings
from sprawl.edit._document import Document
from sprawl.edit._effect import Effect, EffectPart
from sprawl.edit._entities import Placed
from sprawl.edit._model import Model
from sprawl.edit._nodes import Node
from sprawl.edit._roads import Road, Roads
from sprawl.edit._terrain import Terrain
from sprawl.edit._world import World

__all__ = [
    "Building",
    "Buildings",
    "Document",
    "Effect",
    "EffectPart",
    "Model",
    "Node",
    "Placed",
    "Road",
    "Roads",
    "Terrain",
    "World",
    "open",
]


def open(path: FilePath) -> World | Model | Effect:
    """Opens a world, a game, an imported asset or an effect's file, as `sprawl edit` does."""
    path = Path(path)
    if path.name in ("world.xml", "game.xml", "main.py", "asset.xml") and path.is_file():
        path = path.parent
    if (path / "asset.xml").is_file():
        return Model(path)
    if (path / "world.xml").is_file() or (path / "game.xml").is_file():
        return World(path)
    if path.suffix == ".xml" and (path.is_file() or path.absolute().parent.name == "effects"):
        return Effect(path)
    if path.is_file():
        raise Error(f"{path}: cannot edit it; `sprawl import` makes a world or an asset of a file")
    cause = "it has no world.xml, game.xml or asset.xml" if path.exists() else "it does not exist"
    raise Error(f"{path}: cannot edit it, since {cause}")
