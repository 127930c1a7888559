"""The world editor."""

import subprocess
from functools import partial
from pathlib import Path

import _sprawl
from _sprawl_editor import gui

from sprawl._editor import brush_tools, drawing_tools, markers
from sprawl._editor.actions import Action
from sprawl._editor.browser import Asset
from sprawl._editor.camera import Camera, Spot
from sprawl._editor.dialogs import Dialog, nothing
from sprawl._editor.draft import Draft
from sprawl._editor.editor import Editor, Options
from sprawl._editor.gizmo import MODES, Gizmo
from sprawl._editor.inspector import Inspector
from sprawl._editor.layout import view_box
from sprawl._editor.outliner import show_tree
from sprawl._editor.overview import Overview
from sprawl._editor.place_tool import PlaceTool
from sprawl._editor.select_tool import SelectTool
from sprawl._editor.selection import Selection
from sprawl._editor.widgets import CHOSEN, FAINT, scope, scrolled
from sprawl._editor.world_assets import world_assets
from sprawl._editor.world_view import WorldView
from sprawl._folders import program
from sprawl._maths import Rotation, Vec3
from sprawl.edit import Placed, World
from sprawl.edit._grid import Place, centre_of
from sprawl.edit._poses import Pose
from sprawl.edit._specs import Spec, by_name

TOOLS = (
    SelectTool,
    PlaceTool,
    brush_tools.TerrainBrush,
    brush_tools.PaintBrush,
    brush_tools.TreeBrush,
    brush_tools.FoliageBrush,
    drawing_tools.RoadTool,
    drawing_tools.BuildingTool,
    brush_tools.DistrictBrush,
)
STEPS = by_name(
    Spec("metres", "number", "1", 0.01, 100, "m"),
    Spec("degrees", "number", "15", 0.1, 180, "deg"),
    Spec("factor", "number", "0.1", 0.01, 1),
)
OFFERS = {
    ("effect", "name"): "Effects",
    ("sound", "name"): "Sounds",
    ("generator", "model"): "Prefabs",
}
MOST_FOUND = 300


class WorldEditor(Editor):
    camera_flies = True

    def __init__(self, world: World, draft: Draft, options: Options) -> None:
        self.world = world
        draft.mirror(world._folders)
        self._game_folder = world._game and draft.path(world._game)
        self._map_folder = draft.path(world._map) if world._owns_map else world._map
        x, z = options.at or centre_of(world._land.area)
        world._require_inside((x, z))
        distance = max(170, 3.5 * world.buildings._tallest_near((x, z), 400))  # Clear of towers.
        camera = Camera(Vec3(x, world.terrain.height((x, z)), z), distance, 20, -38)
        game = world._catalogue.open_game(self._game_folder, self._map_folder)
        super().__init__(world, draft, options, game, camera)
        self.sight = WorldView(world, self.view, camera)
        world._ground = self.sight.ground
        self.selection, self.gizmo = Selection(self), Gizmo(self.sketch)
        self.inspector, self._overview = Inspector(self.form, self._offered), Overview(self)
        self.tools = {tool.name: tool(self) for tool in TOOLS}
        self.tool = self.tools["Select"]
        self._assets: list[Asset] = []
        self._listed, self._search = -1, ""
        self._baking: subprocess.Popen[str] | None = None

    def take_tool(self, name: str) -> None:
        self.tool = self.tools[name]

    def go_to(self, place: Place) -> None:
        west, north, east, south = self.world._land.area
        inside = min(max(place[0], west), east - 1), min(max(place[1], north), south - 1)
        self.camera.look_at(self.sight.on_ground(inside))

    def snapped(self, place: Place) -> Place:
        step = self.gizmo.snapping.metres if self.gizmo.snapping.is_on else 0.01
        return round(place[0] / step) * step, round(place[1] / step) * step

    def is_in_view(self, spot: Spot) -> bool:
        (left, top), (right, bottom) = view_box(gui.window_size())
        return left < spot[0] < right and top < spot[1] < bottom

    def hint(self) -> str:
        return "Baking the occlusion…" if self._baking else self.tool.hint

    def is_dragging(self) -> bool:
        return self.tool.is_dragging()

    def actions(self) -> list[Action]:
        self.selection.refresh()
        actions = [
            *self.selection.actions(),
            Action("World", "Play from here", self._play, "F5"),
            Action("World", "Save and bake the occlusion", self._bake, enabled=not self._baking),
            Action("", "Cancel", self._cancel, "Escape"),
        ]
        for number, name in enumerate(self.tools, 1):
            actions.append(Action("", name, partial(self.take_tool, name), str(number)))
        for key, mode in zip("WER", MODES, strict=True):
            actions.append(Action("", mode, partial(self._take_mode, mode), key))
        for bit, name in enumerate(_sprawl.DEBUG_LINES):
            toggle = partial(self._toggle_lines, bit)
            actions.append(
                Action("View", f"Show {name}", toggle, ticked=bool(self.lines >> bit & 1))
            )
        if isinstance(self.tool, brush_tools.Brush):
            actions.append(Action("", "Smaller", partial(self.tool.resize, 0.8), "["))
            actions.append(Action("", "Larger", partial(self.tool.resize, 1.25), "]"))
        return actions

    def toolbar(self) -> None:
        for number, name in enumerate(self.tools, 1):
            if gui.button(name, self.tool.name == name):
                self.take_tool(name)
            gui.tooltip(f"Key {number}")
            gui.same_line()
        self._gizmo_buttons()
        self.hour = 15.5 if (hour := self.world.hour) is None else hour
        gui.next_width(130)
        shown = f"{int(self.hour):02}:{int(self.hour % 1 * 60):02}"
        if (hour := gui.slider("##hour", self.hour, 0, 24, shown)) is not None:
            self.world.hour = round(hour * 12) / 12
        gui.tooltip("The time of day at which games start")
        gui.same_line()
        if gui.button("■ Stop" if self.playing else "▶ Play", bool(self.playing)):
            self.stop_playing() if self.playing else self._play()
        gui.tooltip("Play from the middle of the view (F5)")

    def left_panel(self) -> None:
        self._overview.show(gui.room()[0])
        gui.label(f"{self.camera.target.x:.0f}, {self.camera.target.z:.0f}", FAINT)
        gui.heading("Outliner")
        gui.next_width(-1)
        if (typed := gui.typed("##find", self._search, "Search the whole world")) is not None:
            self._search = typed
        if wanted := self._search.casefold():
            nodes = [one for one in self.world.entities if wanted in one.name.casefold()][
                :MOST_FOUND
            ]
        else:
            nodes = [one.node for one in self.selection.nearby() if one.node.exists]
        with scrolled("outliner"):
            if not nodes:
                gui.text("Nothing is found." if wanted else "No entity is near.", FAINT)
            if clicked := show_tree(nodes, self.selection.nodes):
                is_again = self.selection.nodes == [clicked]
                self.selection.choose([clicked], gui.key_down("shift") or gui.key_down("control"))
                self.take_tool("Select")
                if wanted or is_again:
                    self.selection.focus()

    def right_panel(self) -> None:
        self.selection.refresh()
        self.tool.settings()

    def bottom_panel(self) -> None:
        if self._listed != self.kitchen.shown:
            self._listed, self._assets = self.kitchen.shown, world_assets(self.world, self.draft)
        placer = self.tools["Place"]
        assert isinstance(placer, PlaceTool)
        chosen = placer.asset.name if self.tool is placer and placer.asset else None
        if picked := self.browser.show(self._assets, chosen):
            self.tool, placer.asset, placer.is_carried = placer, picked, True

    def work_in_view(self) -> None:
        self._follow_bake()
        self.selection.refresh()
        for one in self.selection.nearby():
            if one.node not in self.selection.nodes and one.node.exists:
                self._mark(one.node, one.pose, one.components, False)
        for node in self.selection.nodes:
            self._mark(node, node._pose(), node.components, True)
        self.tool.work()

    def import_file(self, file: Path, replace: bool = False) -> None:
        try:
            name = self.world.import_file(file, replace=replace)
        except FileExistsError as error:
            answers = {"Cancel": nothing, "Replace": lambda: self.import_file(file, True)}
            self.dialog = Dialog("Replace it?", f"There is a {error.filename} already.", answers)
            return
        self.kitchen.finish()
        self._listed = -1
        self.browser.find(name.rpartition("/")[2])
        self.say(f"Imported {name}. Drag it from the shelf into the world.")

    def close(self) -> None:
        if self._baking:
            self._baking.terminate()
            self._baking.communicate()
        super().close()

    def _gizmo_buttons(self) -> None:
        snapping = self.gizmo.snapping
        gui.space((10, 0))
        for key, mode in zip("WER", MODES, strict=True):
            gui.same_line()
            if gui.button(mode, self.tool.name == "Select" and self.gizmo.mode == mode):
                self._take_mode(mode)
            gui.tooltip(f"Key {key}")
        gui.same_line()
        snapping.is_on ^= gui.button("Snap", snapping.is_on)
        gui.same_line()
        if gui.button("▾"):
            gui.open_popup("steps")
        with scope(gui.begin_popup("steps"), gui.end_popup) as is_open:
            if is_open:
                gui.space((240, 0))
                steps = {name: str(getattr(snapping, name)) for name in STEPS}
                vars(snapping).update(self.form.rows(STEPS, {}, steps))
        gui.same_line()
        gui.space((10, 0))
        gui.same_line()

    def _toggle_lines(self, bit: int) -> None:
        self.lines ^= 1 << bit
        self._take_bake()

    def _take_bake(self) -> None:
        if self.world._owns_map and self.lines >> _sprawl.DEBUG_LINES.index("occlusion") & 1:
            self.draft.take_cache(self.world._map, "occlusion")

    def _cancel(self) -> None:
        if not self.tool.cancel():
            self.take_tool("Select")

    def _take_mode(self, mode: str) -> None:
        self.gizmo.mode = mode
        self.take_tool("Select")

    def _offered(self, component: str, field: str) -> list[str]:
        kind = OFFERS.get((component, field))
        return ["", *(one.name for one in self._assets if one.kind == kind)] if kind else []

    def _mark(self, node: Placed, pose: Pose, components: list[str], is_chosen: bool) -> None:
        shown = None if node._path else self.view.shown(node.id)
        sign, colour = markers.sign_of(components)
        if shown and shown[3] != shown[4]:
            if is_chosen:
                frame = Pose(Vec3(*shown[0]), Rotation(*shown[1]), shown[2])
                self.sketch.box(frame, shown[3], shown[4], CHOSEN)
        else:
            self.sketch.dot(pose.position, CHOSEN if is_chosen else colour, 9 if sign else 4, sign)
        if sign:
            markers.draw_reach(self.sketch, node, pose, is_chosen)

    def _play(self) -> None:
        folders = [self._game_folder, "--world"] if self._game_folder else []
        target = self.camera.target
        self.play(*folders, self._map_folder, f"--at={target.x:.1f},{target.z:.1f}")

    def _bake(self) -> None:
        def start() -> None:
            line = [str(program()), "bake", str(self.world._map)]
            self._baking = subprocess.Popen(line, stdout=subprocess.DEVNULL, text=True)

        self.guardian.save(start)

    def _follow_bake(self) -> None:
        if self._baking is None or self._baking.poll() is None or self.kitchen.busy:
            return
        has_failed, self._baking = self._baking.returncode != 0, None
        if has_failed:
            return self.complain("The bake has failed. The terminal says why.")
        self._take_bake()
        self.say("The occlusion is baked.")
