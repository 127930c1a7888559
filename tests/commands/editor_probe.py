"""Runs `sprawl edit`, and answers a test's questions after each frame: where things are on the
screen, and what the editor holds. All input comes from the X server."""

import json
import select
import sys

import _sprawl_editor
from sprawl._editor import command
from sprawl._editor.editor import Editor

WIDGETS = "area begin_combo begin_menu button checkbox menu_item numbers row slider typed whole"
boxes = {}
answers = open(int(sys.argv[1]), "w", buffering=1)  # noqa: SIM115


def note_box(widget):
    def noting(name, *arguments):
        result = widget(name, *arguments)
        boxes.setdefault(name, _sprawl_editor.gui.item_box())
        return result

    return noting


def answering(frame):
    def run(editor, picture):
        boxes.clear()
        frame(editor, picture)
        if select.select([sys.stdin], [], [], 0)[0]:
            answer = eval(sys.stdin.readline() or "exit()", {"editor": editor, "boxes": boxes})
            print(json.dumps(answer, default=str), file=answers)

    return run


for name in WIDGETS.split():
    setattr(_sprawl_editor.gui, name, note_box(getattr(_sprawl_editor.gui, name)))
Editor._frame = answering(Editor._frame)
sys.exit(command.main("edit", sys.argv[2:]))
