"""Drawing and reshaping roads."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement

from sprawl._maths import Vec3, finite
from sprawl.edit import _xml
from sprawl.edit._features import Features
from sprawl.edit._grid import Place, area_of, place_of, span_of
from sprawl.edit._lines import between, flat, nearest_on, simplified
from sprawl.edit._road_course import NODE_REACH, Network, plan_course
from sprawl.edit._specs import Spec, assign_all, by_name, texts_of

if TYPE_CHECKING:
    from sprawl.edit._world import World

CLASSES = ("motorway", "primary", "secondary", "tertiary", "residential", "service")
ROAD = by_name(
    Spec("name", "text"),
    Spec("class", "choice", "residential", choices=CLASSES),
    Spec("structure", "choice", "ground", choices=("ground", "bridge")),
    Spec("lanes-forward", "integer", "1", 1, 8),
    Spec("lanes-backward", "integer", "1", 0, 8, hint="None makes it one-way."),
    Spec("lane-width", "number", "3", 1.5, 8, "m"),
    Spec("pavement-width", "number", "2", 0, 10, "m"),
    Spec("speed-limit", "number", "13.9", 1, 100, "m/s"),
)
# Metres.
LONGEST_PIECE = 500
JUNCTION_REACH = 3
"""Within which the cooker joins a road to a junction."""


@dataclass(frozen=True)
class Road:
    """A road as it was when it was asked for."""

    id: int
    """The map's, or a new one."""
    through: tuple[Place, ...]
    """The places that it was drawn through, or the corners of one of the map's."""
    points: tuple[Vec3, ...]
    """Along the middle of its surface."""
    settings: dict[str, str]
    """Its other attributes, as XML has them."""


def _described(element: Element) -> Road:
    points = tuple(Vec3(*point) for point in _xml.points_in(element.attrib["points"], 3))
    through = [flat(place) for place in _xml.points_in(element.get("through", ""), 2)]
    through = through or simplified([flat(point) for point in points], 0.5)
    shape = ("id", "points", "through")
    settings = {name: text for name, text in element.attrib.items() if name not in shape}
    return Road(int(element.attrib["id"]), tuple(through), points, settings)


def _pieces(places: list[Place]) -> Iterator[list[Place]]:
    """A stored road is of a bounded size, and is no ring."""
    piece = places[:1]
    for index, (start, end) in enumerate(pairwise(places)):
        count = math.ceil(math.dist(start, end) / LONGEST_PIECE)
        for place in (flat(between(start, end, (step + 1) / count)) for step in range(count)):
            closes = index == len(places) - 2 and math.dist(place, piece[0]) < NODE_REACH
            if len(piece) > 1 and (closes or span_of(area_of([*piece, place])) > LONGEST_PIECE):
                yield piece
                piece = piece[-1:]
            piece.append(place)
    yield piece


class Roads:
    """A world's roads. One that is drawn joins those that it touches or crosses."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._features = Features(world, "road")

    def __getitem__(self, id: int) -> Road:
        """By its id."""
        return _described(self._features.get(id))

    def near(self, at: Sequence[float], radius: float) -> list[Road]:
        """The nearest first."""
        place, radius = place_of(at), min(finite(radius, "radius"), 1e5)
        roads = map(_described, self._features.within(area_of([place], radius)).values())
        found = [(nearest_on(road.points, place)[0], road) for road in roads]
        return [road for gap, road in sorted(found, key=lambda both: both[0]) if gap <= radius]

    def draw(self, through: Sequence[Sequence[float]], **settings: object) -> list[Road]:
        """A smooth road through the places. One that spans over 500 m comes in pieces.

        `settings` are a road's attributes, such as `class_="primary"` or `lanes_backward=0`.
        """
        places, texts = self._places(through), texts_of(ROAD, settings, "a road")
        made = []
        with self._world.step("Draw a road"):
            for piece in _pieces(places):
                assign_all(element := Element("road", id=str(self._world._new_id())), texts)
                made.append(self._lay(element, piece))
        return made

    def reshape(self, id: int, through: Sequence[Sequence[float]]) -> Road:
        """Lays it again, over the land as that now is. Roads that join it follow."""
        places, old = self._places(through), self[id]
        if old.settings.get("structure") == "tunnel":
            raise ValueError("a tunnel cannot be reshaped")
        others = self._features.within(area_of(old.points, JUNCTION_REACH))
        followers = [
            _described(other)
            for number, other in others.items()
            if number != id and self._is_left_behind(other, old, places)
        ]
        with self._world.step("Reshape a road"):
            new = self._lay(self._features.copy(id), places, {road.id for road in followers})
            for index, road in enumerate(followers):
                moved = [self._followed(place, old, new) for place in road.through]
                self._lay(
                    self._features.copy(road.id), moved, {one.id for one in followers[index:]}
                )
        return new

    def change(self, id: int, **settings: object) -> Road:
        """Sets its attributes, as `draw` takes them."""
        element = self._features.copy(id)
        assign_all(element, texts_of(ROAD, settings, "a road"))
        if element.get("structure") != "tunnel":
            element.attrib.pop("open", None)
        with self._world.step("Change a road"):
            self._features.put(element)
        return self[id]

    def delete(self, id: int) -> None:
        """One of the map's, or one that was drawn."""
        with self._world.step("Delete a road"):
            self._features.delete(id)

    def _places(self, through: Sequence[Sequence[float]]) -> list[Place]:
        places = [place_of(place) for place in through]
        if len(places) < 2:
            raise ValueError("a road needs two places or more")
        self._world._require_inside(*places)
        return places

    def _network(self, places: Sequence[Place], ignored: Collection[int] = ()) -> Network:
        bulge = 0.3 * span_of(area_of(places)) + NODE_REACH
        near = self._features.within(area_of(places, bulge))
        return Network([road for id, road in near.items() if id not in ignored])

    def _lay(self, element: Element, places: list[Place], ignored: Collection[int] = ()) -> Road:
        network = self._network(places, {int(element.attrib["id"]), *ignored})
        is_bridge = element.get("structure") == "bridge"
        course = plan_course(places, network, self._world.terrain._heights, is_bridge)
        element.set("through", _xml.points_text(course.through))
        element.set("points", _xml.points_text(course.points))
        del element[:]
        for junction in course.junctions:
            SubElement(element, "junction", at=_xml.point_text(junction, 2))
        self._features.put(element)
        return _described(element)

    @staticmethod
    def _is_left_behind(other: Element, old: Road, places: list[Place]) -> bool:
        """Whether it joins the old road at an end that has moved, or along its way."""
        points = _xml.points_in(other.attrib["points"], 3)
        ends = {old.through[0]: places[0], old.through[-1]: places[-1]}
        joints = [flat(_xml.numbers_in(one.attrib["at"])) for one in other.findall("junction")]
        return other.get("structure") != "tunnel" and (
            any(ends.get(end, end) != end for end in (flat(points[0]), flat(points[-1])))
            or any(
                ends.get(joint) != joint and nearest_on(old.points, joint)[0] < JUNCTION_REACH
                for joint in joints
            )
        )

    @staticmethod
    def _followed(place: Place, old: Road, new: Road) -> Place:
        ends = {old.through[0]: new.through[0], old.through[-1]: new.through[-1]}
        if place in ends or nearest_on(old.points, place)[0] >= JUNCTION_REACH:
            return ends.get(place, place)
        return flat(nearest_on(new.points, place)[1])
