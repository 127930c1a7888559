"""The particle editor."""

import math
from pathlib import Path

import _sprawl
from _sprawl_editor import EffectPreview, gui

from sprawl._editor.actions import Action
from sprawl._editor.browser import effects_in, sounds_in
from sprawl._editor.camera import Camera
from sprawl._editor.curves import CurveEditor
from sprawl._editor.draft import Draft
from sprawl._editor.editor import Editor, Options
from sprawl._editor.sketch import circle
from sprawl._editor.studio import CENTRE, make_studio
from sprawl._editor.timeline import Timeline
from sprawl._editor.widgets import CHOSEN, FAINT, TEXT, buttons, caption, choose, faded, named
from sprawl._maths import Vec3
from sprawl.edit import Effect, EffectPart
from sprawl.edit._effect_specs import CURVES, EMITTER_SHAPES, GROUNDS, LAYER_GROUPS, PARTS
from sprawl.edit._specs import Spec, by_name

PREVIEW = by_name(
    Spec("held", "flag", "false", hint="It plays on, as a component does, instead of once."),
    Spec("over", "choice", "terrain", choices=GROUNDS[:4]),
    Spec("height", "number", "0.2", 0, 100, "m"),
    Spec("speed", "number", "0", 0, 100, "m/s", hint="Moves it round a circle, for trails."),
)
LONGEST = 60
"""Seconds that the timeline shows."""


class EffectEditor(Editor):
    def __init__(self, effect: Effect, draft: Draft, options: Options) -> None:
        self.source = effect
        game = _sprawl.Game(b"", bytes(make_studio(draft, None)), 1, 1, [], "client")
        super().__init__(effect, draft, options, game, Camera(CENTRE + (0, 3, 0), 16, 30, -10))
        self.timeline, self._curves = Timeline(not options.screenshot), CurveEditor(self.form)
        self.timeline.seconds = min(0.4 * effect.root.get("duration"), 2) * bool(options.screenshot)
        self.part = next(iter(effect.parts), effect.root)
        self._group, self._curve = "Birth", "colour"
        self._preview = {name: spec.default for name, spec in PREVIEW.items()}
        self._previewed: object = None
        folders = [effect.path.parent.parent]
        self._assets = [*effects_in(folders), *sounds_in(folders)]
        self.counts: dict[str, int] = {}
        self._peak = 0
        self._update_preview()

    def is_animated(self) -> bool:
        return self.timeline.is_playing

    def actions(self) -> list[Action]:
        self.part = self.part if self.part in self.source.parts else self.source.root
        return [
            Action("Edit", "Duplicate", self._duplicate, "Ctrl+D", self.part.kind == "layer"),
            Action("Edit", "Delete", self.part.delete, "Delete", self.part.kind != "effect"),
            Action("", "Play", self.timeline.toggle, "Space"),
        ]

    def toolbar(self) -> None:
        gui.label(f"{sum(self.counts.values()):,} particles (peak {self._peak:,})", TEXT)
        gui.same_line(240)
        self.timeline.show(self._length(), 21)

    def left_panel(self) -> None:
        source = self.source
        for index, part in enumerate([source.root, *source.parts]):
            name = part.name if part.kind != "sound" else f"♪ {part.name}"
            if gui.row(f"{'The effect' if index == 0 else name}##{index}", part == self.part):
                self.part = part
            if part.kind == "layer":
                gui.same_line(190)
                gui.text(f"{self.counts.get(part.name, 0):,}", FAINT)
        gui.separator()
        present = {part.kind for part in source.parts} - {"layer"}
        kinds = [kind for kind in ("layer", "light", "mark") if kind not in present]
        if pressed := buttons([f"Add a {kind}" for kind in kinds]):
            kind = pressed.split()[-1]
            self.part = (
                source.add_layer(source._unused_name(kind)) if kind == "layer" else source.add(kind)
            )
        gui.heading("Preview")
        for name, value in self.form.rows(PREVIEW, {}, self._preview).items():
            self._preview[name] = PREVIEW[name].text(value)
        caption("hour")
        if (hour := gui.slider("##hour", self.hour, 0, 24, "%.1f")) is not None:
            self.hour = hour

    def right_panel(self) -> None:
        part = self.part = self.part if self.part in self.source.parts else self.source.root
        specs = PARTS[part.kind]
        with named(hash(part)):
            if part.kind == "layer":
                if self._show_layer_head(part):
                    return
                specs = LAYER_GROUPS.get(self._group, {})
            else:
                gui.heading(part.kind.capitalize())
            if edits := self.form.rows(specs, part._element().attrib, names=self._offered):
                part.set(**{name: None if value == "" else value for name, value in edits.items()})
            if part.kind == "light" or (part.kind, self._group) == ("layer", "Curves"):
                self._show_curves(part)

    def bottom_panel(self) -> None:
        picked = self.browser.show(self._assets)
        if picked and picked.file:
            self.import_file(picked.file)
        elif picked:
            self.part = self.source.add("sound", name=picked.name)

    def work_in_view(self) -> None:
        self.timeline.advance(self.seconds, self._length())
        self._update_preview()
        if (
            self._group == "Emitter"
            and self.part.kind == "layer"
            and self.part in self.source.parts
        ):
            self._draw_emitter(self.part)

    def import_file(self, file: Path) -> None:
        added = self.source.import_file(file)
        self.part = next(iter(added), self.part)
        self.say(f"Added {', '.join(part.name for part in added)} from {file.name}.")

    def _length(self) -> float:
        duration = self.source.root.get("duration")
        layers = [part for part in self.source.parts if part.kind == "layer"]
        ends = (
            part.get("life")[-1] + (duration if not part.get("count") else part.get("start"))
            for part in layers
        )
        return float(min(max([duration, *ends]), LONGEST))

    def _update_preview(self) -> None:
        settings = self._preview
        if self._previewed != (state := (self.source._revision, *settings.values())):
            self._previewed, self._peak = state, 0
            place = CENTRE, float(settings["height"]), float(settings["speed"])
            how = settings["held"] == "true", GROUNDS.index(settings["over"])
            self.effect = self.source._compiled(lambda file: EffectPreview(file, *place, *how))
        if self.effect:
            self.effect.seek(round(self.timeline.seconds * 60))
            layers = [part.name for part in self.source.parts if part.kind == "layer"]
            self.counts = dict(zip(layers, self.effect.counts(), strict=False))
            self._peak = max(self._peak, sum(self.counts.values()))

    def _duplicate(self) -> None:
        self.part = self.part.duplicate()

    def _offered(self, field: str) -> list[str]:
        if field == "from":
            layers = [part.name for part in self.source.parts if part.kind == "layer"]
            return ["", *layers[: layers.index(self.part.name)]]
        is_sound = (self.part.kind, field) == ("sound", "name")
        return [asset.name for asset in self._assets if is_sound and asset.kind == "Sounds"]

    def _show_layer_head(self, layer: EffectPart) -> bool:
        """Says whether the layer has changed its name."""
        caption("name")
        if name := self.form.text("##name", layer.name):
            self.part = layer.rename(name)
            return True
        if pressed := buttons(["Up", "Down"]):
            layer.reorder(-1 if pressed == "Up" else 1)
        gui.separator()
        self._group = buttons([*LAYER_GROUPS, "Curves"], self._group) or self._group
        if self._group == "Emitter":
            caption("shape")
            if shape := choose("##emitter", "Set a shape", EMITTER_SHAPES):
                layer.set_shape(shape)
        return False

    def _show_curves(self, part: EffectPart) -> None:
        curves = CURVES[part.kind]
        gui.separator()
        self._curve = buttons(list(curves), self._curve) or self._curve
        self._curve = self._curve if self._curve in curves else "colour"
        if keys := self._curves.show(curves[self._curve], part.curve(self._curve)):
            part.set_curve(self._curve, keys)
        gui.text("A click adds a key, a drag moves it, and the right button removes it.", FAINT)

    def _draw_emitter(self, layer: EffectPart) -> None:
        """Where its particles start, and the ways that they leave by."""
        foot = CENTRE + (0, float(self._preview["height"]) * (layer.get("at") == "emitter"), 0)
        scatter, reach = layer.get("scatter"), max(layer.get("distance")[-1], 1.0)
        for offset in layer.get("offset"):
            centre = foot + (0, offset, 0)
            self.sketch.dot(centre, CHOSEN, 3)
            self.sketch.line(circle(centre, Vec3(scatter, 0, 0), Vec3(0, 0, scatter)), CHOSEN)
        for angle in map(math.radians, layer.get("angle")):
            radius, rise = scatter + reach * math.sin(angle), reach * math.cos(angle)
            rim = circle(centre + (0, rise, 0), Vec3(radius, 0, 0), Vec3(0, 0, radius))
            self.sketch.line(rim, faded(CHOSEN, 0xB0))
            starts = circle(centre, Vec3(scatter, 0, 0), Vec3(0, 0, scatter))
            for start, end in list(zip(starts, rim, strict=True))[::6]:
                self.sketch.line([start, end], faded(CHOSEN, 0x80))
