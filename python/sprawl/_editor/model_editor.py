"""The model editor."""

from functools import partial
from pathlib import Path

import _sprawl
from _sprawl import Error
from _sprawl_editor import gui

from sprawl._editor.actions import Action
from sprawl._editor.browser import Asset
from sprawl._editor.camera import LEFT, Camera
from sprawl._editor.draft import Draft
from sprawl._editor.editor import Editor, Options
from sprawl._editor.gizmo import MODES, Gizmo
from sprawl._editor.inspector import Inspector
from sprawl._editor.model_facts import ModelFacts
from sprawl._editor.model_pages import PAGES
from sprawl._editor.outliner import show_tree
from sprawl._editor.sketch import circle
from sprawl._editor.studio import CENTRE, MODEL_ID, TRACK_RADIUS, make_studio
from sprawl._editor.timeline import Timeline
from sprawl._editor.widgets import ACCENT, CHOSEN, FAINT, TEXT, scrolled
from sprawl._maths import Vec3
from sprawl.edit import Model, Node
from sprawl.edit._importing import IMAGES
from sprawl.edit._poses import Pose

WHEELS = ("front_left", "front_right", "rear_left", "rear_right")
EVERY_LEVEL = 4


class ModelEditor(Editor):
    def __init__(self, model: Model, draft: Draft, options: Options) -> None:
        self.model = model
        draft.mirror([model.path])
        self._studio = make_studio(draft, model.path)
        game = model._catalogue.open_game(None, self._studio)
        super().__init__(model, draft, options, game, Camera(CENTRE, 10, 145, -20))
        self.inspector, self.gizmo = Inspector(self.form, self._offered), Gizmo(self.sketch)
        self.timeline = Timeline(is_playing=True)
        self.page, self.material, self.state, self.clip, self.joint = "Model", "", "", "", 0
        self.states: list[str] = []
        self.level: int | None = None
        self.node: Node | None = None
        self.size = Vec3()
        self._start: Pose | None = None
        self._take_cook()
        self.kitchen.on_shown = self._take_cook

    def show_level(self, level: int | None) -> None:
        self.level = level
        self.view.show_level(MODEL_ID, EVERY_LEVEL if level is None else level)

    def test_drive(self) -> None:
        self.play(self._studio, "--vehicle=model", f"--at={CENTRE.x + TRACK_RADIUS},{CENTRE.z}")

    def is_dragging(self) -> bool:
        return self.gizmo.held is not None

    def is_animated(self) -> bool:
        return self.page == "Animation" and bool(self.clip) and self.timeline.is_playing

    def actions(self) -> list[Action]:
        self.node = self.node if self.node and self.node.exists else None
        is_vehicle = "vehicle" in self.model.root.components and not self.wheel_problem
        return [
            Action("Edit", "Delete the node", self._delete, "Delete", bool(self.node)),
            Action("View", "Go to the model", self._frame_model, "F"),
            Action("", "Test drive", self.test_drive, "F5", is_vehicle),
            Action("", "Play", self.timeline.toggle, "Space"),
            Action("", "Select nothing", partial(setattr, self, "node", None), "Escape"),
            *(
                Action("", mode, partial(setattr, self.gizmo, "mode", mode), key)
                for key, mode in zip("WER", MODES, strict=True)
            ),
        ]

    def toolbar(self) -> None:
        for page in PAGES:
            if gui.button(page, page == self.page):
                self.page = page
                self.show_level(None)
                self.clip = self.clip or next(
                    iter(self.facts.clips if page == "Animation" else ()), ""
                )
            gui.same_line()
        gui.space((10, 0))
        gui.same_line()
        gui.next_width(130)
        if (hour := gui.slider("##hour", self.hour, 0, 24, "%.1f h")) is not None:
            self.hour = hour

    def left_panel(self) -> None:
        gui.heading("Added nodes")
        if gui.row("The root", self.node is None):
            self.node = None
        self.node = (
            show_tree(self.model.root.children, [self.node] if self.node else []) or self.node
        )
        gui.heading("The model's nodes")
        with scrolled("parts"):
            for part in self.facts.parts:
                if gui.row(f"{part}##part", False):
                    self.node, self.page = self.model.part(part), "Model"
                gui.tooltip("Click to give it components")

    def right_panel(self) -> None:
        PAGES[self.page](self)

    def bottom_panel(self) -> None:
        if self.page == "Animation" and self.clip in self.facts.clips:
            seconds, keys = self.facts.clips[self.clip]
            gui.text(f"{self.clip}: {self.timeline.seconds:.2f} of {seconds:.2f} s", TEXT)
            self.timeline.advance(self.seconds, seconds)
            self.timeline.show(seconds, 70, keys)
        elif (texture := self.browser.show(self.textures)) and self.page == "Materials":
            self.model.set_material(self.material, colour_map=texture.name)

    def work_in_view(self) -> None:
        clip = self.clip if self.page == "Animation" and self.clip in self.facts.clips else ""
        self.view.show_clip(MODEL_ID, clip, self.timeline.seconds if clip else 0)
        if "switch" in self.model.root.components:
            previewed = self.state if self.page == "States" else ""
            self.view.show_state(MODEL_ID, previewed or self.model.root.get("switch", "state"))
        self.lines = (self.page == "Collision") << _sprawl.DEBUG_LINES.index("shapes")
        joints = self.facts.rig.places(clip, self.timeline.seconds) if self.facts.rig else []
        places = [self._stand.apply(place) for place in joints]
        if self.page in ("Animation", "Points"):
            self._draw_skeleton(places)
        if self.page == "Vehicle":
            self._draw_wheels()
        if self.page in ("Model", "Collision", "Points"):
            self._handle_nodes(places)

    def import_file(self, file: Path) -> None:
        self.say(f"Imported {self.model.import_file(file)}.")
        self.kitchen.finish()
        self._list_textures()

    def _take_cook(self) -> None:
        self.facts = ModelFacts(self.kitchen.game)
        least, most = self.facts.bounds
        self._stand = Pose(CENTRE + (0, 0.02 - least.y, 0))
        self.view.shift(MODEL_ID, Pose(CENTRE), self._stand)
        before, self.size, self.middle = self.size.length, most - least, (least + most) / 2
        if not 0.67 * before <= self.size.length <= 1.5 * before:
            self._frame_model()
        self._list_textures()
        try:
            self._wheels, self.wheel_problem = self.view.wheels(MODEL_ID), ""
        except Error as error:
            self._wheels, self.wheel_problem = [], str(error)
        self.show_level(self.level)

    def _list_textures(self) -> None:
        folder = self.draft.path(self.model.path)
        files = (file for file in sorted(folder.rglob("*")) if file.suffix.lower() in IMAGES)
        self.textures = [Asset("Textures", str(file.relative_to(folder)), file) for file in files]

    def _frame_model(self) -> None:
        self.camera.look_at(self._stand.apply(self.middle), max(1.5 * self.size.length, 0.05))

    def _delete(self) -> None:
        if self.node:
            self.node.delete()
        self.node = None

    def _offered(self, component: str, field: str) -> list[str]:
        if component == "vehicle" and field in WHEELS:
            return ["", *self.facts.parts]
        if (component, field) == ("attachment", "joint"):
            return list(dict.fromkeys(name for name, _ in self.facts.joints))
        return ["", *self.facts.clips] if (component, field) == ("animator", "clip") else []

    def _draw_skeleton(self, places: list[Vec3]) -> None:
        for index, (name, parent) in enumerate(self.facts.joints):
            if parent > 0:
                self.sketch.line([places[parent], places[index]], ACCENT, 2)
            self.sketch.dot(places[index], CHOSEN if index == self.joint else TEXT, 2.5)
            if self.sketch.is_under_mouse(places[index]) and gui.mouse_pressed(LEFT):
                self.joint = index
            if index == self.joint and name:
                self.sketch.label(places[index], name)

    def _draw_wheels(self) -> None:
        for name, (hub, radius) in zip(WHEELS, self._wheels, strict=False):
            centre, along = self._stand.apply(hub), Vec3(*self._wheels[0][0]) - self._wheels[2][0]
            along = along.normalised() if along.length else Vec3(0, 0, 1)
            self.sketch.line(circle(centre, along * radius, Vec3(0, radius, 0)), CHOSEN, 2)
            self.sketch.label(centre, name.replace("_", " "))

    def _handle_nodes(self, joints: list[Vec3]) -> None:
        names = [name for name, _ in self.facts.joints]
        for node in self.model.root.children:
            if node._element().tag != "node":
                continue
            joint = node.get("attachment", "joint") if "attachment" in node.components else None
            place = (
                joints[names.index(joint)] if joint in names else self._stand.apply(node.position)
            )
            self.sketch.dot(place, CHOSEN if node == self.node else ACCENT)
            self.sketch.label(place, node.name, TEXT if node == self.node else FAINT)
            if node == self.node and joint is None:
                self._use_gizmo(node, place)
            elif self.sketch.is_under_mouse(place) and gui.mouse_pressed(LEFT):
                self.node = node

    def _use_gizmo(self, node: Node, place: Vec3) -> None:
        if drag := self.gizmo.use(place, self.mouse_is_free):
            self._start = self._start or self._stand.then(node._pose())
            goal = self._stand.inverse().then(drag.applied_to(self._start))
            node.move(goal.position, rotation=goal.rotation, scale=goal.scale)
        if self.gizmo.held is None:
            self._start = None
