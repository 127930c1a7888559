"""The inspector of a node: its pose, and its components as their schemas describe them."""

from collections.abc import Callable, Sequence

from _sprawl_editor import gui

from sprawl._editor.widgets import FAINT, Form, caption, named, scope, scrolled
from sprawl._maths import Vec3
from sprawl.edit import Node, _xml
from sprawl.edit._poses import degrees_of
from sprawl.edit._specs import Spec

POSITION = Spec("position", "vector", least=-1e6, most=1e6)
ROTATION = Spec("rotation", "rotation")
SCALE = Spec("scale", "number", least=1e-3, most=1e6)
TINT = Spec("tint", "colour", "#ffffff")

REPORTS = {
    "action": "spent ticks_left",
    "animator": "since fade faded old_clip old_time old_speed old_loop old_blend_clip old_blend",
    "generator": "vehicle made waiting timed_to",
    "health": "last_attacker last_cause",
    "switch": "changed",
    "trigger": "inside",
    "vehicle": "velocity spin speed steering rpm gear wheel_angles awake resets",
    "wind": "drift",
}
"""Fields that only play writes."""

type Names = Callable[[str, str], Sequence[str]]
"""What a component's field may name, if there is a list of that."""


class Inspector:
    def __init__(self, form: Form, names: Names) -> None:
        self._form, self._names = form, names
        self._search = ""

    def show(self, node: Node, others: Sequence[Node] = ()) -> None:
        """A change to a component also goes to the `others` that have it."""
        with named(hash(node)):
            if node._element().tag in ("entity", "node"):
                self.pose(node)
            for component in node.components:
                self.component(node, component, others)
            self.adder([node, *others])

    def pose(self, node: Node) -> None:
        element, pose = node._element(), node._pose()
        caption("name")
        if (name := self._form.text("##name", element.get("name", ""), node.name)) is not None:
            node.rename(name)
        if source := element.get("prefab") or element.get("model"):
            caption("prefab" if "prefab" in element.attrib else "model")
            gui.label(source, FAINT)
        edits = {
            spec.name: edit[0]
            for spec, text in (
                (POSITION, _xml.point_text(pose.position)),
                (ROTATION, _xml.point_text(degrees_of(pose.rotation))),
                (SCALE, str(pose.scale)),
            )
            if (edit := self._form.row(spec, text))
        }
        if edits:
            node.move(edits.pop("position", None), by=Vec3(), **edits)  # type: ignore[arg-type]
        if tint := self._form.row(
            TINT, element.get("tint", TINT.default), "tint" in element.attrib
        ):
            node.tint(tint[0])  # type: ignore[arg-type]

    def component(self, node: Node, name: str, others: Sequence[Node] = ()) -> None:
        """One that the node lacks shows its defaults, and is added by the first edit."""
        reports = REPORTS.get(name, "").split()
        specs = node._document._catalogue.components[name]
        own = node._find(node._element(), name)
        with named(name):
            is_open, is_removed = gui.section(name.replace("_", " "), name in node.components)
            edits = self._form.rows(
                {field: spec for field, spec in specs.items() if is_open and field not in reports},
                own.attrib if own is not None and own.tag != "remove" else {},
                node._inherited()[1].get(name),
                lambda field: self._names(name, field),
            )
        if edits or is_removed:
            with node._document.step(f"{'Remove' if is_removed else 'Set'} {name}"):
                for one in (node, *(other for other in others if name in other.components)):
                    one.remove(name) if is_removed else one.set(name, **edits)

    def adder(self, nodes: Sequence[Node]) -> None:
        gui.space((0, 4))
        if gui.button("Add a component", False, -1):
            self._search = ""
            gui.open_popup("components")
        with scope(gui.begin_popup("components"), gui.end_popup) as is_open:
            chosen = self._chosen_component(nodes[0]) if is_open else None
            if chosen:
                gui.close_popup()
        if chosen:
            with nodes[0]._document.step(f"Add {chosen}"):
                for node in nodes:
                    node.set(chosen)

    def _chosen_component(self, node: Node) -> str | None:
        if gui.has_just_opened():
            gui.focus_next()
        gui.next_width(240)
        if (typed := gui.typed("##component", self._search, "Search components")) is not None:
            self._search = typed
        present, wanted = node.components, self._search.casefold().replace(" ", "_")
        offered = node._document._catalogue.offered
        found = [name for name in offered if wanted in name and name not in present]
        found.sort(key=lambda name: not name.startswith(wanted))
        with scrolled("found", 260):
            clicked = [name for name in found if gui.row(name, False)]
        return next(iter(clicked or (found if gui.key_pressed("enter") else [])), None)
