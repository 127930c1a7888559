"""Works out where a drawn road runs: its curve, its junctions and its heights."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from xml.etree.ElementTree import Element

import numpy as np

from sprawl.edit import _xml
from sprawl.edit._grid import Place
from sprawl.edit._land import Grid
from sprawl.edit._lines import crosses_itself, crossings, curve_through, flat, nearest_on

type Position = tuple[float, ...]

# Metres.
STEP = 6
NODE_REACH = 10
"""Within which a road goes to a junction or an end that is there, instead of making another."""
CLEAR_OF_JUNCTIONS = 4
"""Within which it has no other point."""
STEEPEST = 0.12
SMOOTHED_POINTS = 7


@dataclass(frozen=True)
class Course:
    through: list[Place]
    points: list[Position]
    junctions: list[Position]


class Network:
    """The roads that a new one may join."""

    def __init__(self, roads: Sequence[Element]) -> None:
        self._lines: list[tuple[list[Position], float]] = []
        self._nodes: list[Position] = []
        for road in roads:
            points = _xml.points_in(road.attrib["points"], 3)
            if road.get("structure", "ground") == "ground":
                lanes = int(road.get("lanes-forward", 1)) + int(road.get("lanes-backward", 1))
                self._lines.append((points, lanes * float(road.get("lane-width", 3)) / 2 + 3))
            if road.get("structure") != "tunnel":
                self._nodes += [points[0], points[-1]]
            self._nodes += [_xml.numbers_in(one.attrib["at"]) for one in road.findall("junction")]

    def joint(self, place: Place) -> Position | None:
        """Where a road that is drawn to there would join."""
        nodes = [(math.dist(flat(node), place), node) for node in self._nodes]
        if nodes and min(nodes)[0] <= NODE_REACH:
            return min(nodes)[1]
        near = [(nearest_on(line, place), reach) for line, reach in self._lines]
        found = [(distance, point) for (distance, point, _), reach in near if distance <= reach]
        return tuple(round(number, 2) for number in min(found)[1]) if found else None

    def crossed_by(self, line: Sequence[Place]) -> list[Position]:
        met = (point for other, _ in self._lines for _, _, point in crossings(line, other))
        return [self.joint(flat(point)) or point for point in met]


def _with_junctions(line: list[Place], junctions: list[Position]) -> list[Place]:
    for junction in map(flat, junctions):
        if junction not in line:
            line.insert(nearest_on(line, junction)[2] + 1, junction)
    fixed = {line[0], line[-1], *map(flat, junctions)}
    return [
        place
        for place in line
        if place in fixed or all(math.dist(place, one) > CLEAR_OF_JUNCTIONS for one in fixed)
    ]


def _profile(line: list[Place], land: Grid, pins: dict[int, float], is_bridge: bool) -> Grid:
    """Near the smoothed land, through the pinned heights, and no steeper than need be."""
    along = np.array([0, *accumulate(math.dist(*pair) for pair in pairwise(line))])
    rim = np.pad(land, SMOOTHED_POINTS // 2, "edge")
    heights = np.convolve(rim, np.ones(SMOOTHED_POINTS) / SMOOTHED_POINTS, "valid")
    if is_bridge:
        heights = np.interp(along, along[[0, -1]], land[[0, -1]])
    room = STEEPEST * np.abs(along[:, None] - along)
    heights = ((heights + room).min(axis=1) + (heights - room).max(axis=1)) / 2
    if not pins:
        return np.asarray(heights)
    at = sorted(pins)
    pinned = np.array([pins[index] for index in at])
    misses = pinned - heights[at]
    reaches = np.maximum(2 * np.abs(misses) / STEEPEST, 5 * STEP)  # Then it is back on the land.
    nearness = (1 - np.abs(along[:, None] - along[at]) / reaches).max(axis=1).clip(0, 1)
    shifted = heights + np.interp(along, along[at], misses) * (1 if is_bridge else nearness)
    straight = np.interp(along, along[at], pinned)
    heights = shifted.clip(np.minimum(heights, straight), np.maximum(heights, straight))
    lowest, highest = (pinned - room[:, at]).max(axis=1), (pinned + room[:, at]).min(axis=1)
    return np.asarray(heights.clip(np.minimum(lowest, straight), np.maximum(highest, straight)))


def plan_course(
    wanted: Sequence[Place],
    network: Network,
    land: Callable[[Grid, Grid], Grid],
    is_bridge: bool,
) -> Course:
    """A bridge joins other roads only at its ends."""
    through: list[Place] = []
    junctions: list[Position] = []
    for index, place in enumerate(wanted):
        joint = network.joint(place) if not is_bridge or index in (0, len(wanted) - 1) else None
        place = flat(joint) if joint else (round(place[0], 2), round(place[1], 2))
        if not through or math.dist(through[-1], place) >= 1:
            through.append(place)
            junctions += [joint] if joint else []
    if len(through) < 2:
        raise ValueError("a road needs two places that are a metre or more apart")
    line = curve_through(through, STEP)
    if crosses_itself(line):
        raise ValueError("a road cannot cross itself; draw it in two parts")
    for met in [] if is_bridge else network.crossed_by(line):
        if all(math.dist(flat(met), flat(known)) > NODE_REACH for known in junctions):
            junctions.append(met)
    line = _with_junctions(line, junctions)
    levels = {flat(junction): junction[1] for junction in junctions}
    pins = {index: levels[place] for index, place in enumerate(line) if place in levels}
    xs, zs = np.array(line).T
    heights = _profile(line, land(xs, zs), pins, is_bridge).tolist()
    return Course(through, [(x, y, z) for (x, z), y in zip(line, heights, strict=True)], junctions)
