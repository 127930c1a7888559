"""`sprawl edit`."""

import json
import os
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import _sprawl
from _sprawl import Error

from sprawl import _arguments as forms
from sprawl import edit
from sprawl._editor.draft import Draft
from sprawl._editor.editor import Editor, Options
from sprawl._editor.effect_editor import EffectEditor
from sprawl._editor.model_editor import ModelEditor
from sprawl._editor.world_editor import WorldEditor


@dataclass
class Flags(Options):
    path: Path = Path()
    json: bool = False


def read_flags(words: list[str]) -> Flags:
    parser = forms.Parser("edit", "WORLD, GAME, ASSET or EFFECT", "Open the editor that suits it")
    add = parser.value
    add("path", "PATH", Path, "A folder, or an effect's XML file")
    add("--at", "X,Z", forms.place, "Start over this place in a world, in metres")
    add("--size", "WxH", forms.picture_size, "Pixels; by default, 1440x860")
    add("--scale", "N", forms.real(0.5, 4), "The interface's, from 0.5 to 4")
    add("--quality", "LEVEL", _sprawl.Quality.__getitem__, "software, minimal, medium or ultra")
    add("--screenshot", "FILE", forms.path, "Write a PNG, and open no window")
    parser.switch("--json", "Print a summary as JSON")
    return parser.read(words, Flags())


def open_editor(document: edit.Document, draft: Draft, options: Options) -> Editor:
    if isinstance(document, edit.World):
        return WorldEditor(document, draft, options)
    if isinstance(document, edit.Model):
        return ModelEditor(document, draft, options)
    assert isinstance(document, edit.Effect)
    return EffectEditor(document, draft, options)


def main(command: str, words: list[str]) -> int:
    flags = read_flags(words)
    output = os.dup(1)
    os.dup2(2, 1)  # What a game's modules print must stay out of the summary.
    try:
        document = edit.open(flags.path)
        if not flags.screenshot and not _sprawl.has_display():
            raise Error("there is no display; --screenshot FILE.png needs none")
        with (
            closing(Draft(document.path)) as draft,
            closing(open_editor(document, draft, flags)) as editor,
        ):
            editor.run()
    except (Error, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    picture = flags.screenshot and str(flags.screenshot)
    with open(output, "w", encoding="utf-8", errors="surrogateescape") as stream:
        if flags.json:
            summary = {"editor": type(document).__name__.lower(), "screenshot": picture}
            print(json.dumps(summary), file=stream)
        elif picture:
            print(f"Wrote {picture}", file=stream)
    return 0
