"""The brushes of the world editor."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from _sprawl_editor import gui

from sprawl._editor.camera import LEFT
from sprawl._editor.tool import Tool
from sprawl._editor.widgets import CHOSEN, TEXT, buttons, faded
from sprawl._maths import Vec3
from sprawl.edit._cells import COVERS, FOLIAGE
from sprawl.edit._grid import SECTOR, Place, area_of, squares_in
from sprawl.edit._land import Grid
from sprawl.edit._lines import flat
from sprawl.edit._specs import Spec, by_name
from sprawl.edit._terrain import DISTRICTS

if TYPE_CHECKING:
    from sprawl._editor.world_editor import WorldEditor

RADIUS = Spec("radius", "number", "16", 1, 200, "m", hint="[ and ] change it.")
STRENGTH = Spec("strength", "number", "0.5", 0.01, 1)
RESET = "reset"
DISTRICT_COLOURS = dict(
    zip(DISTRICTS, (0x70C060FF, 0xE0D060FF, 0xF09050FF, 0xE050A0FF, 0x8090B0FF), strict=True)
)


class Brush(Tool):
    specs: ClassVar[dict[str, Spec]]
    modes: tuple[str, ...] = ()

    def __init__(self, editor: WorldEditor) -> None:
        super().__init__(editor)
        self.mode = self.modes[0] if self.modes else ""
        self.texts = {name: spec.default for name, spec in self.specs.items()}
        self.trail: list[Vec3] = []
        """Of the stroke that is under way."""

    @property
    def radius(self) -> float:
        return float(self.texts["radius"])

    def resize(self, factor: float) -> None:
        self.texts["radius"] = f"{min(max(self.radius * factor, RADIUS.least), RADIUS.most):.3g}"

    def is_dragging(self) -> bool:
        return bool(self.trail)

    def offered(self, field: str) -> list[str]:
        return []

    def settings(self) -> None:
        gui.heading(self.name)
        self.mode = buttons(self.modes, self.mode) or self.mode
        edits = self.editor.form.rows(self.specs, {}, self.texts, self.offered)
        self.texts |= {name: self.specs[name].text(value) for name, value in edits.items()}

    def dab(self, stroke: list[Place]) -> None:
        raise NotImplementedError

    def work(self) -> None:
        if not gui.mouse_down(LEFT):
            self.trail = []
        is_active = self.editor.mouse_is_free or bool(self.trail)
        if not is_active or (centre := self.editor.sight.land_under(gui.mouse())) is None:
            return
        if self.is_pressed or self.trail:
            self.trail.append(centre)
            self.dab([flat(point) for point in self.trail[-2:]])
        angles = np.linspace(0, math.tau, 49)
        self.drape(centre, np.cos(angles), np.sin(angles), CHOSEN, 2)
        self.preview(centre)

    def preview(self, centre: Vec3) -> None:
        """The view changes only when the stroke has ended, and is cooked."""
        if len(self.trail) > 1:
            width = 2 * self.radius / self.editor.camera.metres_per_point(centre)
            step = max(len(self.trail) // 60, 1)
            self.sketch.line(self.trail[::step], faded(CHOSEN, 0x38), min(width, 200))

    def drape(self, centre: Vec3, xs: Grid, zs: Grid, colour: int, width: float = 1) -> None:
        """Draws a line on the land. Its places are in radii from the centre."""
        xs, zs = centre.x + xs * self.radius, centre.z + zs * self.radius
        places = np.stack([xs, self.world.terrain._heights(xs, zs), zs], axis=1)
        self.sketch.line(places.tolist(), colour, width)


class TerrainBrush(Brush):
    name = "Terrain"
    hint = "Hold the button to shape the land. Shift lowers it. Roads keep their heights."
    modes = ("Raise", "Smooth", "Flatten")
    specs = by_name(RADIUS, STRENGTH)

    def dab(self, stroke: list[Place]) -> None:
        terrain, radius = self.world.terrain, self.radius
        share = float(self.texts["strength"]) * min(self.editor.seconds, 0.25)
        if self.mode == "Raise":
            terrain.lift(stroke, radius, share * radius * (-1 if gui.key_down("shift") else 1))
        elif self.mode == "Smooth":
            terrain.smooth(stroke, radius, min(12 * share, 1))
        else:
            terrain.flatten(stroke, radius, self.trail[0].y, min(12 * share, 1))

    def preview(self, centre: Vec3) -> None:
        for offset in np.linspace(-0.8, 0.8, 9) if self.trail else ():
            along = np.linspace(-1, 1, 17) * math.sqrt(1 - offset**2)
            across = np.full(along.shape, offset)
            self.drape(centre, along, across, faded(TEXT, 0xC0))
            self.drape(centre, across, along, faded(TEXT, 0xC0))


class PaintBrush(Brush):
    name = "Paint"
    hint = "Paints what the ground is made of. Trees and foliage follow it."
    modes = (*COVERS, RESET)
    specs = by_name(RADIUS)

    def dab(self, stroke: list[Place]) -> None:
        self.world.terrain.paint(stroke, self.radius, None if self.mode == RESET else self.mode)


class FoliageBrush(Brush):
    name = "Foliage"
    hint = "Paints the grass, flowers and shrubs of a cover, and leaves the ground. Shift clears."
    modes = (*FOLIAGE, RESET)
    specs = by_name(RADIUS)

    def dab(self, stroke: list[Place]) -> None:
        foliage = "none" if gui.key_down("shift") else None if self.mode == RESET else self.mode
        self.world.terrain.grow(stroke, self.radius, foliage)


class TreeBrush(Brush):
    name = "Trees"
    hint = "Scatters trees or other scenery. Shift fells them, the map's own too."
    modes = ("Plant", "Fell")
    specs = by_name(
        RADIUS,
        Spec("spacing", "number", "9", 1, 100, "m"),
        Spec("prefab", "text", "tree", hint="A tree is any species that suits the place."),
    )

    def offered(self, field: str) -> list[str]:
        prefabs = self.world._catalogue.prefabs() if field == "prefab" else []
        return sorted(prefabs, key=lambda name: not name.startswith(("tree", "conifer", "poplar")))

    def dab(self, stroke: list[Place]) -> None:
        if self.mode == "Fell" or gui.key_down("shift"):
            self.world.terrain.fell(stroke, self.radius)
        elif len(stroke) == 1 or stroke[0] != stroke[1]:
            spacing = float(self.texts["spacing"])
            self.world.terrain.plant(stroke, self.radius, self.texts["prefab"], spacing)


class DistrictBrush(Brush):
    name = "District"
    hint = "Sets the traffic, crowds and parked cars of whole sectors."
    modes = (*DISTRICTS, RESET)
    specs = by_name(RADIUS, Spec("wealth", "number", "0.5", 0, 1))

    def dab(self, stroke: list[Place]) -> None:
        kind = None if self.mode == RESET else self.mode
        self.world.terrain.district(stroke, self.radius, kind, float(self.texts["wealth"]))

    def work(self) -> None:
        target = self.editor.camera.target
        for x, z in squares_in(area_of([target], 5 * SECTOR)):
            if (district := self.world._edits((x, z)).find("district")) is not None:
                self._tint((x * SECTOR, z * SECTOR), district.attrib)
        super().work()

    def _tint(self, corner: Place, district: dict[str, str]) -> None:
        steps = ((2, 2), (SECTOR - 2, 2), (SECTOR - 2, SECTOR - 2), (2, SECTOR - 2))
        places = [(corner[0] + x, corner[1] + z) for x, z in steps]
        ring = [Vec3(x, self.world.terrain.height((x, z)), z) for x, z in places]
        colour = DISTRICT_COLOURS[district["kind"]]
        if all(spots := [self.editor.camera.spot(point) for point in ring]):
            gui.view_pen().fill([spot for spot in spots if spot], faded(colour, 0x50))
        self.sketch.line([*ring, ring[0]], colour)
        self.sketch.label(sum(ring, Vec3()) / 4, district["kind"])
