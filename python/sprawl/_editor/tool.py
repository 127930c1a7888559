"""What the mouse does in the world editor's view."""

from __future__ import annotations

from typing import TYPE_CHECKING

from _sprawl_editor import gui

from sprawl._editor.camera import LEFT

if TYPE_CHECKING:
    from sprawl._editor.world_editor import WorldEditor


class Tool:
    name = ""
    hint = ""

    def __init__(self, editor: WorldEditor) -> None:
        self.editor, self.world, self.sketch = editor, editor.world, editor.sketch

    @property
    def is_pressed(self) -> bool:
        """Whether the left button has just gone down in the view."""
        return gui.mouse_pressed(LEFT) and self.editor.mouse_is_free

    def is_dragging(self) -> bool:
        return False

    def settings(self) -> None:
        """Fills the right panel."""

    def work(self) -> None:
        """Once a frame."""

    def cancel(self) -> bool:
        """Drops what was begun. False if nothing was."""
        return False
