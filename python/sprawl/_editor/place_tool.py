"""Placing what was picked in the asset browser."""

from typing import Any

from _sprawl_editor import gui

from sprawl._editor.browser import Asset
from sprawl._editor.camera import LEFT
from sprawl._editor.markers import KITS
from sprawl._editor.sketch import circle
from sprawl._editor.tool import Tool
from sprawl._editor.widgets import CHOSEN, FAINT
from sprawl._maths import Vec3
from sprawl.edit._lines import flat


class PlaceTool(Tool):
    name = "Place"
    hint = "Click to place it, or Shift+click to place several."
    asset: Asset | None = None
    is_carried = False
    """Whether it is being dragged out of the browser."""

    def settings(self) -> None:
        gui.heading("Place")
        gui.text(self.asset.name if self.asset else "Pick an asset from the shelf below.", FAINT)

    def work(self) -> None:
        is_let_go = self.is_carried and not gui.mouse_down(LEFT)
        self.is_carried &= not is_let_go
        is_over_view = self.editor.is_in_view(gui.mouse()) and not self.editor.dialog
        touch = self.editor.sight.under(gui.mouse(), True) if is_over_view else None
        if touch is None or self.asset is None:
            return
        x, z = self.editor.snapped(flat(touch.position))
        foot = Vec3(x, touch.position.y, z)
        reach = 16 * self.editor.camera.metres_per_point(foot)
        self.sketch.line(circle(foot, Vec3(reach, 0, 0), Vec3(0, 0, reach)), CHOSEN, 2)
        self.sketch.label(foot, self.asset.name)
        if self.is_pressed or is_let_go:
            self._place(self.asset, foot)

    def _place(self, asset: Asset, foot: Vec3) -> None:
        what, name, height = None, asset.name, 0.0
        components: dict[str, Any] = {}
        if asset.kind in ("Prefabs", "Models"):
            what, name = asset.name, ""
        elif asset.kind in ("Effects", "Sounds"):
            components = {asset.kind.lower()[:-1]: {"name": asset.name}}
        else:
            height, components = KITS[asset.name]
        is_on_ground = abs(foot.y - self.editor.sight.ground(flat(foot))) < 0.3
        with self.world.step(f"Place {asset.name}"):
            at = flat(foot) if is_on_ground else foot
            placed = self.world.place(what, at, name=name, **components)
            if height:
                placed.move(by=(0, height, 0))
        self.editor.selection.choose([placed])
        if not gui.key_down("shift"):
            self.editor.take_tool("Select")
