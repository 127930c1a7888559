"""Poses, as the attributes of nodes hold them."""

import math
from typing import NamedTuple
from xml.etree.ElementTree import Element

from sprawl._maths import Point, Rotation, Vec3
from sprawl.edit import _xml


class Pose(NamedTuple):
    position: Vec3 = Vec3()
    rotation: Rotation = Rotation()
    scale: float = 1.0

    def apply(self, point: Point) -> Vec3:
        return self.position + self.rotation * point * self.scale

    def then(self, inner: "Pose") -> "Pose":
        """Where a child with the pose `inner` is."""
        rotation = self.rotation @ inner.rotation
        return Pose(self.apply(inner.position), rotation, self.scale * inner.scale)

    def inverse(self) -> "Pose":
        back = self.rotation.inverse()
        return Pose(back * -self.position / self.scale, back, 1 / self.scale)


def rotation_of(numbers: tuple[float, ...]) -> Rotation:
    """From degrees about X, Y and Z, or from a quaternion."""
    if len(numbers) == 4:
        return Rotation(*numbers)
    x, y, z = numbers
    about = Rotation.about
    return about((0, 1, 0), y) @ about((1, 0, 0), x) @ about((0, 0, 1), z)


def degrees_of(rotation: Rotation) -> tuple[float, ...]:
    right, up, back = rotation * (1, 0, 0), rotation * (0, 1, 0), rotation * (0, 0, 1)
    level = math.hypot(back.x, back.z)
    pitch = math.atan2(-back.y, level)
    if level > 1e-6:
        angles = pitch, math.atan2(back.x, back.z), math.atan2(right.y, up.y)
    else:
        angles = pitch, math.atan2(-right.z, right.x), 0.0
    return tuple(round(math.degrees(angle), 3) + 0.0 for angle in angles)


def read_pose(element: Element) -> Pose:
    return Pose(
        Vec3(*_xml.numbers_in(element.get("position", "0,0,0"))),
        rotation_of(_xml.numbers_in(element.get("rotation", "0,0,0"))),
        float(element.get("scale", 1)),
    )


def write_pose(element: Element, pose: Pose) -> None:
    if not 1e-6 <= pose.scale <= 1e6:
        raise ValueError(f"a scale must be from 0.000001 to 1,000,000, not {pose.scale}")
    if max(map(abs, pose.position)) > 1e6:
        raise ValueError("a position must be within 1,000 km")
    for name, text, usual in (
        ("position", _xml.point_text(pose.position), "0,0,0"),
        ("rotation", _xml.point_text(degrees_of(pose.rotation)), "0,0,0"),
        ("scale", f"{pose.scale:.6g}", "1"),
    ):
        is_needed = element.tag == "override" or (element.tag, name) == ("entity", "position")
        _xml.assign(element, name, text if is_needed or text != usual else None)
