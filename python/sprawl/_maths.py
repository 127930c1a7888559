"""Vectors, rotations and colours, as immutable values that are never NaN."""

import math
from collections.abc import Sequence
from numbers import Real
from operator import itemgetter
from typing import TYPE_CHECKING, Self

type Point = Sequence[float]
"""A `Vec3`, or any three numbers."""


def finite(value: float, name: str = "a number") -> float:
    """`value` as a float. Raises for what is no number, and for NaN and infinity."""
    if type(value) is not float:
        if isinstance(value, bool) or not isinstance(value, Real):
            raise TypeError(f"{name} must be a number, not {type(value).__name__}")
        value = float(value)
    if value - value != 0.0:
        raise ValueError(f"{name} must be finite, not {value}")
    return value


def vector(value: Point, name: str = "a vector") -> "Vec3":
    """`value` as a `Vec3`. Raises unless it is three finite numbers."""
    if type(value) is Vec3:
        return value
    try:
        x, y, z = value
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be three numbers, not {value!r}") from None
    return tuple.__new__(Vec3, (finite(x, name), finite(y, name), finite(z, name)))


def trusted(value: Point) -> "Vec3":
    """Three floats from the engine, which need no check."""
    return tuple.__new__(Vec3, value)


class Vec3(tuple[float, float, float]):
    """A position or a direction. +X is east, +Y up and -Z north.

    It adds, subtracts and scales with the usual operators. Wherever one is wanted, any three
    numbers will do.
    """

    __slots__ = ()

    if TYPE_CHECKING:
        x: float
        y: float
        z: float
    else:
        x, y, z = (property(itemgetter(index)) for index in range(3))

    def __new__(cls, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> Self:
        return tuple.__new__(cls, (finite(x, "x"), finite(y, "y"), finite(z, "z")))

    def __getnewargs__(self) -> tuple[float, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        return f"Vec3({self.x:g}, {self.y:g}, {self.z:g})"

    def __add__(self, other: Point) -> "Vec3":  # type: ignore[override]
        x, y, z = vector(other)
        return Vec3(self[0] + x, self[1] + y, self[2] + z)

    def __radd__(self, other: Point) -> "Vec3":
        return self + other

    def __sub__(self, other: Point) -> "Vec3":
        x, y, z = vector(other)
        return Vec3(self[0] - x, self[1] - y, self[2] - z)

    def __rsub__(self, other: Point) -> "Vec3":
        return vector(other) - self

    def __mul__(self, factor: float) -> "Vec3":  # type: ignore[override]
        return Vec3(self[0] * factor, self[1] * factor, self[2] * factor)

    def __rmul__(self, factor: float) -> "Vec3":  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> "Vec3":
        return Vec3(self[0] / divisor, self[1] / divisor, self[2] / divisor)

    def __neg__(self) -> "Vec3":
        return self * -1.0

    @property
    def length(self) -> float:
        """Its size."""
        return math.hypot(*self)

    def distance(self, other: Point) -> float:
        """The length of the straight line to `other`."""
        return math.dist(self, vector(other))

    def normalised(self) -> "Vec3":
        """The same direction with length 1. Zero stays zero."""
        return self / (self.length or 1.0)

    def dot(self, other: Point) -> float:
        """The scalar product."""
        return math.sumprod(self, vector(other))

    def cross(self, other: Point) -> "Vec3":
        """The vector product, by the right hand."""
        x, y, z = vector(other)
        return Vec3(self.y * z - self.z * y, self.z * x - self.x * z, self.x * y - self.y * x)


class Rotation(tuple[float, float, float, float]):
    """A unit quaternion: x, y, z and w. Unrotated things face -Z.

    `rotation * point` turns a vector, and `second @ first` joins two rotations.
    """

    __slots__ = ()

    def __new__(cls, x: float = 0.0, y: float = 0.0, z: float = 0.0, w: float = 1.0) -> Self:
        parts = [finite(part, "a rotation") for part in (x, y, z, w)]
        length = math.hypot(*parts)
        if length == 0.0:
            raise ValueError("a rotation cannot be all zeros")
        return tuple.__new__(cls, [part / length for part in parts])

    def __getnewargs__(self) -> tuple[float, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        return "Rotation({:g}, {:g}, {:g}, {:g})".format(*self)

    @staticmethod
    def about(axis: Point, degrees: float) -> "Rotation":
        """A turn by the right hand: about +Y, it turns to the left."""
        half = math.radians(finite(degrees, "degrees")) / 2.0
        if (unit := vector(axis, "axis").normalised()).length == 0.0:
            raise ValueError("axis must not be zero")
        return Rotation(*(unit * math.sin(half)), math.cos(half))

    @staticmethod
    def facing(direction: Point) -> "Rotation":
        """The rotation that points a thing along `direction`, without rolling it."""
        x, y, z = vector(direction, "direction")
        if x == y == z == 0.0:
            raise ValueError("direction must not be zero")
        yaw, pitch = math.atan2(-x, -z), math.atan2(y, math.hypot(x, z))
        return Rotation.about((0, 1, 0), math.degrees(yaw)) @ Rotation.about(
            (1, 0, 0), math.degrees(pitch)
        )

    def __mul__(self, point: Point) -> Vec3:  # type: ignore[override]
        axis = Vec3(*self[:3])
        twice = axis.cross(point) * 2.0
        return twice * self[3] + axis.cross(twice) + point

    def __matmul__(self, first: "Rotation") -> "Rotation":
        a, b = Vec3(*self[:3]), Vec3(*first[:3])
        return Rotation(*(b * self[3] + a * first[3] + a.cross(b)), self[3] * first[3] - a.dot(b))

    def inverse(self) -> "Rotation":
        """The rotation that undoes this one."""
        return Rotation(-self[0], -self[1], -self[2], self[3])


def rotation(value: Sequence[float], name: str = "a rotation") -> Rotation:
    """`value` as a `Rotation`. Raises unless it is four finite numbers."""
    if isinstance(value, Rotation):
        return value
    if isinstance(value, str) or not hasattr(value, "__len__") or len(value) != 4:
        raise TypeError(f"{name} must be a sprawl.Rotation, not {value!r}")
    return Rotation(*value)


class Colour(tuple[int, int, int, int]):
    """Red, green, blue and alpha, from 0 to 255. Wherever one is wanted, "#rrggbb" will do."""

    __slots__ = ()

    def __new__(cls, red: int = 255, green: int = 255, blue: int = 255, alpha: int = 255) -> Self:
        parts = [finite(part, "a colour") for part in (red, green, blue, alpha)]
        if not all(0 <= part <= 255 for part in parts):
            raise ValueError(f"a colour's parts must be from 0 to 255, not {parts}")
        return tuple.__new__(cls, map(round, parts))

    def __getnewargs__(self) -> tuple[int, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        return f"Colour{tuple(self)}"


def colour(value: str | Sequence[int], name: str = "a colour") -> Colour:
    """`value` as a `Colour`. Raises unless it is "#rrggbb", "#rrggbbaa" or three or four parts."""
    if isinstance(value, str):
        try:
            parts = bytes.fromhex(value[1:]) if value.startswith("#") else b""
        except ValueError:
            parts = b""
        if len(parts) not in (3, 4):
            raise ValueError(f"{name} must be like '#rrggbb' or '#rrggbbaa', not {value!r}")
        return Colour(*parts)
    if not hasattr(value, "__len__") or len(value) not in (3, 4):
        raise TypeError(f"{name} must be a sprawl.Colour or '#rrggbb', not {value!r}")
    return Colour(*value)
