"""Shows the entities that have no mesh, such as lights and triggers, and what they reach."""

from typing import Any

from sprawl._editor.sketch import Sketch
from sprawl._editor.widgets import faded
from sprawl._maths import Vec3
from sprawl.edit import Node
from sprawl.edit._poses import Pose

SIGNS = {
    "light": ("L", 0xFFE070FF),
    "trigger": ("T", 0x7CE0A0FF),
    "sound": ("♪", 0xD0A0FFFF),
    "wind": ("W", 0x90D8FFFF),
    "generator": ("G", 0xFF9A60FF),
    "effect": ("✶", 0xFF8080FF),
    "district": ("D", 0xC8C8A0FF),
    "car_park": ("P", 0x80A8FFFF),
    "clearing": ("C", 0xB0D080FF),
}
PLAIN = ("", 0xC8CCD4FF)
BOXES = {
    "trigger": "size",
    "wind": "box",
    "district": "size",
    "car_park": "size",
    "clearing": "size",
}

KITS: dict[str, tuple[float, dict[str, dict[str, Any]]]] = {
    "light": (3, {"light": {}}),
    "trigger": (0, {"trigger": {"size": (8, 4, 8), "centre": (0, 2, 0)}}),
    "sound": (1, {"sound": {"name": "wind"}}),
    "wind box": (5, {"wind": {"box": (20, 10, 20), "strength": 15}}),
    "vehicle generator": (0, {"generator": {}}),
    "empty": (0, {}),
}
"""What the browser offers: the metres above the ground, and the components."""


def sign_of(components: list[str]) -> tuple[str, int]:
    return next((SIGNS[name] for name in components if name in SIGNS), PLAIN)


def draw_reach(sketch: Sketch, node: Node, pose: Pose, is_chosen: bool) -> None:
    components = node.components
    colour = faded(sign_of(components)[1], 0xFF if is_chosen else 0x70)
    for name in BOXES.keys() & components:
        half = Vec3(*node.get(name, BOXES[name])) / 2
        centre = Vec3(*node.get(name, "centre")) if name == "trigger" else Vec3()
        if name == "trigger" and node.get(name, "shape") == "sphere":
            sketch.ball(pose.apply(centre), half.x * pose.scale, colour)
        elif half.length:
            sketch.box(pose, centre - half, centre + half, colour)
    if "wind" in components and (way := Vec3(*node.get("wind", "direction"))).length:
        sketch.arrow(pose.position, pose.apply(way.normalised() * 5), colour)
    if "generator" in components:
        sketch.box(pose, (-0.9, 0, -2.3), (0.9, 1.4, 2.3), colour)
        sketch.arrow(pose.position, pose.apply((0, 0, -4)), colour)
    if "light" in components and is_chosen:
        sketch.ball(pose.position, node.get("light", "radius"), colour)
