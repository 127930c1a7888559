"""Brings outside files into a document, as changes that can be undone."""

import re
import subprocess
import tempfile
from pathlib import Path

from _sprawl import Error

from sprawl._folders import program
from sprawl.edit._document import Document
from sprawl.edit._files import read_disk

MODELS = (".gltf", ".glb", ".dae", ".fbx", ".obj")
SOUNDS = (".wav", ".ogg", ".flac", ".mp3")
IMAGES = (".png", ".jpg", ".jpeg", ".tga", ".bmp", ".tif", ".tiff", ".gif", ".webp")


def plain_name(file: Path) -> str:
    return re.sub(r"[^\w-]", "_", file.stem)


def contents_of(file: Path) -> bytes:
    if (contents := read_disk(file)) is None:
        raise Error(f"{file}: there is no such file")
    return contents


def run_tool(*words: object) -> None:
    """Runs a command of `sprawl`."""
    done = subprocess.run([program(), *map(str, words)], capture_output=True, errors="replace")
    if done.returncode != 0:
        last = done.stderr.strip().rpartition("error: ")[2]
        raise Error(last or f"sprawl {words[0]} has failed")


def import_model(document: Document, file: Path, asset: Path) -> None:
    """An asset that is there keeps its settings and its other files."""
    settings = asset / "asset.xml"
    with tempfile.TemporaryDirectory() as scratch:
        run_tool("import", "model", file.absolute(), "-o", made := Path(scratch) / "asset")
        for path in sorted(made.rglob("*")):
            target = asset / path.relative_to(made)
            if target == settings and document._files.read(settings) is not None:
                document._edit(settings, "asset").set("model", file.name)
            elif path.is_file() and ".cache" not in path.relative_to(made).parts:
                document._write(target, path.read_bytes())
