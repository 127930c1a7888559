"""Drawing and changing buildings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement

from sprawl._maths import finite
from sprawl.edit import _xml
from sprawl.edit._features import Features, bounds_of
from sprawl.edit._grid import LARGEST_FEATURE, Place, area_of, place_of, span_of
from sprawl.edit._lines import crosses_itself, encloses, flat
from sprawl.edit._specs import Spec, assign_all, by_name, texts_of

if TYPE_CHECKING:
    from sprawl.edit._world import World

USES = ("house", "apartments", "offices", "shops", "industry", "civic", "shed", "canopy", "tank")
BUILDING = by_name(
    Spec("name", "text"),
    Spec("height", "number", "9", 0.5, 1000, "m", hint="With its roof."),
    Spec("use", "choice", "house", choices=USES),
    Spec("roof", "choice", "flat", choices=("flat", "gabled", "hipped")),
    Spec("wall-colour", "colour"),
    Spec("roof-colour", "colour"),
)


@dataclass(frozen=True)
class Building:
    """A building as it was when it was asked for."""

    id: int
    """The map's, or a new one."""
    outline: tuple[Place, ...]
    """Of its first part."""
    height: float
    """Metres, of its highest part."""
    settings: dict[str, str]
    """Its attributes as XML has them, with `height` and `roof`."""


def _outline_of(part: Element) -> list[Place]:
    return [flat(place) for place in _xml.points_in(part.attrib["outline"], 2)]


def _described(element: Element) -> Building:
    parts = element.findall("part")
    highest = max(parts, key=lambda part: float(part.attrib["top"]))
    settings = {name: text for name, text in element.attrib.items() if name != "id"}
    settings |= {"height": highest.attrib["top"], "roof": highest.get("roof", "flat")}
    outline = tuple(_outline_of(parts[0]))
    return Building(int(element.attrib["id"]), outline, float(settings["height"]), settings)


def _outline_text(outline: Sequence[Sequence[float]]) -> str:
    ring = list(dict.fromkeys((round(x, 2), round(z, 2)) for x, z in map(place_of, outline)))
    closed = [*ring, *ring[:1]]
    if len(ring) >= 3 and crosses_itself(closed):
        raise ValueError("a footprint cannot cross itself")
    if abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise(closed))) < 2:
        raise ValueError("a footprint needs three corners or more, round a square metre at least")
    return _xml.points_text(ring)


def _apply(element: Element, settings: dict[str, object]) -> None:
    texts = texts_of(BUILDING, settings, "a building")
    before = _described(element).height
    stretch = float(texts.pop("height", None) or before) / before
    for part in element.findall("part"):
        if "roof" in texts:
            _xml.assign(part, "roof", texts["roof"])
        if stretch != 1:
            top = max(float(part.attrib["top"]) * stretch, 0.5)
            bottom = min(float(part.get("bottom", 0)) * stretch, top - 0.1)
            part.set("top", _xml.decimal(top, 2))
            _xml.assign(part, "bottom", _xml.decimal(bottom, 2) if bottom else None)
            part.attrib.pop("storeys", None)
    texts.pop("roof", None)
    opaque = {name: text[:7] for name, text in texts.items() if text and name.endswith("colour")}
    assign_all(element, texts | opaque)


class Buildings:
    """A world's buildings."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._features = Features(world, "building")

    def __getitem__(self, id: int) -> Building:
        """By its id."""
        return _described(self._features.get(id))

    def at(self, place: Sequence[float]) -> Building | None:
        """The one whose footprint holds the place."""
        point = place_of(place)
        for element in reversed(self._features.within(area_of([point])).values()):
            if any(encloses(_outline_of(part), point) for part in element.findall("part")):
                return _described(element)
        return None

    def draw(
        self, outline: Sequence[Sequence[float]], height: float, **settings: object
    ) -> Building:
        """`settings` are `name`, `use`, `roof`, `wall_colour` and `roof_colour`."""
        element = Element("building", id=str(self._world._new_id()))
        SubElement(element, "part", top="1", outline=_outline_text(outline))
        _apply(element, settings | {"height": finite(height, "height")})
        return self._put("Draw a building", element)

    def reshape(self, id: int, outline: Sequence[Sequence[float]]) -> Building:
        """Gives its first part another footprint; other parts stay. A courtyard outside it goes."""
        element = self._features.copy(id)
        part = element.findall("part")[0]
        part.set("outline", _outline_text(outline))
        ring = _outline_of(part)
        if span_of(area_of(ring)) <= LARGEST_FEATURE < span_of(bounds_of(element)):
            raise ValueError(
                f"building {id} has other parts, which stay where they are, and would then "
                f"span more than {LARGEST_FEATURE} m"
            )
        holes = part.findall("hole")
        part[:] = [hole for hole in holes if all(encloses(ring, at) for at in _outline_of(hole))]
        return self._put("Reshape a building", element)

    def change(self, id: int, **settings: object) -> Building:
        """Takes `height`, which stretches all its parts, and what `draw` takes."""
        _apply(element := self._features.copy(id), settings)
        return self._put("Change a building", element)

    def delete(self, id: int) -> None:
        """One of the map's, or one that was drawn."""
        with self._world.step("Delete a building"):
            self._features.delete(id)

    def _tallest_near(self, place: Place, reach: float) -> float:
        near = self._features.within(area_of([place], reach)).values()
        return max((_described(element).height for element in near), default=0.0)

    def _put(self, name: str, element: Element) -> Building:
        with self._world.step(name):
            self._features.put(element)
        return _described(element)
