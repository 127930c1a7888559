"""The pages of the model editor's right panel."""

from __future__ import annotations

from typing import TYPE_CHECKING

from _sprawl_editor import gui

from sprawl._editor.widgets import FAINT, TEXT, WARNING, buttons, caption, choose, named
from sprawl.edit import _xml
from sprawl.edit._model import ASSET, MAPS, MATERIAL
from sprawl.edit._specs import Spec

if TYPE_CHECKING:
    from sprawl._editor.model_editor import ModelEditor

HANDLING = ("chassis", "engine", "gearbox", "suspension", "tyres", "brakes", "steering", "assists")
AUTOMATIC = "By distance"


def _settings(editor: ModelEditor, *names: str) -> None:
    specs = {name: ASSET[name] for name in names}
    given = editor.model._settings().attrib
    own = {
        name: given[name] for name in names if given.get(name, "") not in ("", ASSET[name].default)
    }
    if edits := editor.form.rows(specs, own):
        editor.model.set(**edits)


def _chosen_node(editor: ModelEditor) -> None:
    if editor.node:
        gui.heading(editor.node.name)
        editor.inspector.show(editor.node)


def model_page(editor: ModelEditor) -> None:
    size = " × ".join(f"{side:.3g}" for side in editor.size)
    triangles = next(iter(editor.facts.triangles), 0)
    gui.text(f"{editor.model._settings().get('model')}\n{size} m, {triangles:,} triangles", TEXT)
    for warning in editor.facts.warnings:
        gui.text(warning, WARNING)
    _settings(editor, "scale", "up", "facing", "rig", "texture_size")
    gui.heading(f"Components of {editor.node.name if editor.node else 'the root'}")
    editor.inspector.show(editor.node or editor.model.root)


def materials_page(editor: ModelEditor) -> None:
    materials = editor.facts.materials
    if editor.material not in materials:
        editor.material = next(iter(materials), "")
    caption("material")
    editor.material = choose("##material", editor.material, list(materials)) or editor.material
    if not materials:
        return
    own = editor.model._material(editor.material)
    textures = ["", *(asset.name for asset in editor.textures)]
    with named(editor.material):
        edits = editor.form.rows(
            MATERIAL,
            {} if own is None else own.attrib,
            materials[editor.material],
            lambda field: textures if field in MAPS else (),
        )
    if edits:
        editor.model.set_material(editor.material, **edits)
    gui.text("Drop an image on the window to add a texture. A click on one below uses it.", FAINT)


def detail_page(editor: ModelEditor) -> None:
    _settings(editor, "lods")
    levels = [f"Level {level}" for level in range(len(editor.facts.triangles))]
    gui.heading("Preview")
    shown = AUTOMATIC if editor.level is None else f"Level {editor.level}"
    if pressed := buttons([AUTOMATIC, *levels], shown):
        editor.show_level(None if pressed == AUTOMATIC else levels.index(pressed))
    gui.text(f"The camera is {editor.camera.distance:.3g} m away.", FAINT)
    given = list(_xml.numbers_in(editor.model._settings().get("lod_distances", "")))
    distances = given + editor.facts.distances[len(given) :]
    for level, triangles in enumerate(editor.facts.triangles):
        gui.heading(f"Level {level}: {triangles:,} triangles")
        if not 0 < level <= len(distances):
            continue
        least = distances[level - 2] + 0.1 if level > 1 else 0.1
        with named(level):
            spec = Spec("from", "number", "", least, 1e4, "m")
            edit = editor.form.row(spec, f"{distances[level - 1]:.4g}", level <= len(given))
        if edit:
            wanted = distances[: level - 1]
            if isinstance(edit[0], float):
                wanted += [edit[0], *(far for far in given[level:] if far > edit[0])]
            editor.model.set_lod_distances(wanted)


def collision_page(editor: ModelEditor) -> None:
    _settings(editor, "collision")
    gui.heading("Add a shape")
    if shape := buttons(["box", "sphere", "capsule"]):
        size = editor.size if shape == "box" else (max(editor.size) / 2,) * 3
        editor.node = editor.model.add_collider(shape, size, editor.middle)
    _chosen_node(editor)


def states_page(editor: ModelEditor) -> None:
    model = editor.model
    cases = {
        node.name: str(node.get("switch_case", "states")).split()
        for node in model.root.children
        if "switch_case" in node.components and node._element().tag == "override"
    }
    first = model.root.get("switch", "state") if "switch" in model.root.components else ""
    named_states = [first, *(state for states in cases.values() for state in states)]
    states = editor.states = list(dict.fromkeys(filter(None, [*editor.states, *named_states])))
    if gui.button("Add a state…"):
        text = "Its name, such as intact, damaged or wrecked."
        editor.ask("Add a state", text, "", lambda name: editor.states.extend(name.split()))
    if not states:
        return gui.text("A switch shows different parts of a model in each of its states.", FAINT)
    editor.state = buttons(states, editor.state) or (
        editor.state if editor.state in states else states[0]
    )
    caption("starts as")
    if start := choose("##start", first, states):
        model.root.set("switch", state=start)
    gui.heading(f"Parts that are there when {editor.state}")
    for part in editor.facts.parts:
        shown_in = cases.get(part, states)
        if gui.checkbox(part, editor.state in shown_in) is not None:
            wanted = [state for state in states if (state in shown_in) != (state == editor.state)]
            with model.step("Set a part's states"):
                model.root.set("switch", state=first or states[0])
                model.show_in(part, None if wanted == states else wanted)


def animation_page(editor: ModelEditor) -> None:
    if editor.facts.rig is None:
        return gui.text("The model has no skeleton or clips.", FAINT)
    gui.heading("Clips")
    for clip, (seconds, _) in {"": (0, []), **editor.facts.clips}.items():
        if gui.row(f"{clip}  ({seconds:.2f} s)" if clip else "At rest", clip == editor.clip):
            editor.clip, editor.timeline.seconds = clip, 0.0
    if editor.clip and gui.button("Play this clip wherever it is placed"):
        editor.model.root.set("animator", clip=editor.clip)
    gui.heading("Skeleton")
    depths: list[int] = []
    for index, (name, parent) in enumerate(editor.facts.joints):
        depths.append(depths[parent] + 1 if parent >= 0 else 0)
        if gui.row(f"{' ' * depths[-1]}{name or '(unnamed)'}##{index}", index == editor.joint):
            editor.joint = index


def points_page(editor: ModelEditor) -> None:
    model, joints = editor.model, [name for name, _ in editor.facts.joints]
    gui.text("Named places that scripts find, such as a muzzle, a seat or a hand.", FAINT)
    joint = joints[editor.joint] if editor.joint < len(joints) else ""
    if joints:
        caption("on the joint")
        if (picked := choose("##joint", joint, list(dict.fromkeys(joints)))) is not None:
            editor.joint = joints.index(picked)
    if gui.button("Add a point"):
        at = (0, 0, 0) if joint else editor.middle + (0, editor.size.y / 2, 0)
        editor.node = model.add_attachment_point(model._unused_name("point"), at, joint)
    _chosen_node(editor)


def vehicle_page(editor: ModelEditor) -> None:
    root = editor.model.root
    if "vehicle" not in root.components:
        gui.text("A model whose four wheels are nodes of their own can be driven.", FAINT)
        if gui.button("Make it a vehicle"):
            with editor.model.step("Make it a vehicle"):
                root.set("vehicle")
                if editor.facts.rig:
                    editor.model.set(rig=False)
        return
    if editor.wheel_problem:
        gui.text(editor.wheel_problem, WARNING)
    elif gui.button("■ Stop" if editor.playing else "▶ Test drive", bool(editor.playing), -1):
        editor.stop_playing() if editor.playing else editor.test_drive()
    gui.text("Changes reach a test drive while it runs.", FAINT)
    for component in ("vehicle", *HANDLING):
        editor.inspector.component(root, component)


PAGES = {
    "Model": model_page,
    "Materials": materials_page,
    "Detail": detail_page,
    "Collision": collision_page,
    "States": states_page,
    "Animation": animation_page,
    "Points": points_page,
    "Vehicle": vehicle_page,
}
