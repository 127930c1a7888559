"""Drawing roads and footprints, a click to a point."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from _sprawl_editor import gui

from sprawl._editor.tool import Tool
from sprawl._editor.widgets import CHOSEN, TEXT, faded
from sprawl._maths import Vec3
from sprawl.edit._buildings import BUILDING
from sprawl.edit._grid import Place
from sprawl.edit._lines import curve_through, flat
from sprawl.edit._roads import ROAD
from sprawl.edit._specs import Spec

if TYPE_CHECKING:
    from sprawl._editor.world_editor import WorldEditor

JOINT = 0x6FE08FFF


class DrawingTool(Tool):
    specs: ClassVar[dict[str, Spec]]

    def __init__(self, editor: WorldEditor) -> None:
        super().__init__(editor)
        self.places: list[Place] = []
        self.texts: dict[str, str] = {}

    def values(self) -> dict[str, Any]:
        return {name: self.specs[name].value(text) for name, text in self.texts.items()}

    def settings(self) -> None:
        gui.heading(f"New {self.name.lower()}")
        for name, value in self.editor.form.rows(self.specs, self.texts).items():
            self.texts.pop(name, None)
            self.texts |= {} if value is None else {name: self.specs[name].text(value)}

    def work(self) -> None:
        sight = self.editor.sight
        land = sight.land_under(gui.mouse()) if self.editor.mouse_is_free else None
        ahead = [self.aimed(self.editor.snapped(flat(land)))] if land else []
        points = [sight.on_ground(place) for place in self.places]
        self.preview(list(dict.fromkeys(self.places + ahead)))
        for point in points:
            self.sketch.dot(point, TEXT)
        has_keys = not (gui.wants_keys() or self.editor.dialog)
        is_on_last = bool(points) and self.is_pressed and self.sketch.is_under_mouse(points[-1])
        is_on_first = len(points) > 2 and self.is_pressed and self.sketch.is_under_mouse(points[0])
        if self.places and (is_on_last or is_on_first or (has_keys and gui.key_pressed("enter"))):
            self.finish(self.places + self.places[: int(is_on_first)])
            self.places = []
        elif has_keys and gui.key_pressed("backspace"):
            del self.places[-1:]
        elif self.is_pressed and not (gui.mouse_double_clicked() and self.places):
            self.places += ahead

    def cancel(self) -> bool:
        had_some, self.places = bool(self.places), []
        return had_some

    def aimed(self, place: Place) -> Place:
        return place

    def preview(self, places: list[Place]) -> None:
        raise NotImplementedError

    def finish(self, places: list[Place]) -> None:
        raise NotImplementedError


class RoadTool(DrawingTool):
    name = "Road"
    hint = (
        "Click the places that it runs through; green joins a road. Enter or a double click ends."
    )
    specs = ROAD

    def aimed(self, place: Place) -> Place:
        joint = self.world.roads._network([place]).joint(place)
        if joint:
            self.sketch.dot(joint, JOINT, 8)
        return flat(joint or place)

    def preview(self, places: list[Place]) -> None:
        if len(places) > 1:
            line = [self.editor.sight.on_ground(place) for place in curve_through(places, 12)]
            width = 6 / self.editor.camera.metres_per_point(line[-1])
            self.sketch.line(line, faded(CHOSEN, 0x60), min(width, 60))
            self.sketch.line(line, CHOSEN, 2)

    def finish(self, places: list[Place]) -> None:
        self.world.roads.draw(places, **self.values())


class BuildingTool(DrawingTool):
    name = "Building"
    hint = "Click its corners. Enter, or a click on the first, ends. Select it to drag its height."
    specs = BUILDING

    def preview(self, places: list[Place]) -> None:
        feet = [self.editor.sight.on_ground(place) for place in places]
        height = float(self.texts.get("height", BUILDING["height"].default))
        tops = [foot + Vec3(0, height, 0) for foot in feet]
        for line in (feet + feet[:1], tops + tops[:1], *zip(feet, tops, strict=True)):
            self.sketch.line(line, CHOSEN)

    def finish(self, places: list[Place]) -> None:
        values = {"height": float(BUILDING["height"].default)} | self.values()
        self.editor.selection.choose_feature(self.world.buildings.draw(places, **values))
        self.editor.take_tool("Select")
