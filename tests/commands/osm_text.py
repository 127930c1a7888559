"""Draws small OpenStreetMap files, in metres east and north of a place on Earth."""

import math
from xml.sax.saxutils import quoteattr

METRES_PER_DEGREE = 111_300


def square(east, north, side):
    """Anticlockwise from its south-west corner, and closed."""
    corners = [(0, 0), (side, 0), (side, side), (0, side), (0, 0)]
    return [(east + x, north + y) for x, y in corners]


class OsmText:
    """Ways share a node wherever they share a point. In the names of tags, `__` stands for `:`."""

    def __init__(self, longitude=10.0, latitude=51.0):
        self.origin = longitude, latitude
        self.node_ids = {}
        self.nodes = []
        self.ways = []
        self.relations = []

    def lonlat(self, east, north):
        longitude, latitude = self.origin
        longitude += east / METRES_PER_DEGREE / math.cos(math.radians(latitude))
        return math.remainder(longitude, 360), latitude + north / METRES_PER_DEGREE

    def flag(self, east, north):
        """For `sprawl probe`."""
        return "--lonlat={:.7f},{:.7f}".format(*self.lonlat(east, north))

    def node(self, point, **tags):
        """`None` stands for a node that the file lacks."""
        if point is None:
            return 999_999_999
        if point not in self.node_ids:
            self.node_ids[point] = len(self.node_ids) + 1
            start = '<node id="{}" lon="{:.7f}" lat="{:.7f}">'
            start = start.format(self.node_ids[point], *self.lonlat(*point))
            self.nodes.append(f"{start}{self.tags(tags)}</node>")
        return self.node_ids[point]

    def way(self, points, **tags):
        nodes = "".join(f'<nd ref="{self.node(point)}"/>' for point in points)
        self.ways.append(f'<way id="{len(self.ways) + 1}">{nodes}{self.tags(tags)}</way>')
        return len(self.ways)

    def multipolygon(self, outer, inner=(), **tags):
        members = "".join(
            f'<member type="way" ref="{way}" role="{role}"/>'
            for role, ways in (("outer", outer), ("inner", inner))
            for way in ways
        )
        text = members + self.tags({"type": "multipolygon"} | tags)
        self.relations.append(f'<relation id="{len(self.relations) + 1}">{text}</relation>')

    def village(self):
        """A crossroads at the origin, and a building that covers 40 east, 40 north."""
        self.way([(-200, 0), (0, 0), (200, 0)], highway="secondary")
        self.way([(0, -150), (0, 0), (0, 150)], highway="residential")
        self.way(square(30, 30, 20), building="yes")
        return self

    @staticmethod
    def tags(tags):
        pairs = ((key.replace("__", ":"), str(value)) for key, value in tags.items())
        return "".join(f"<tag k={quoteattr(key)} v={quoteattr(value)}/>" for key, value in pairs)

    def text(self, elements=None):
        lines = "\n".join(elements or self.nodes + self.ways + self.relations)
        return f'<?xml version="1.0" encoding="UTF-8"?>\n<osm version="0.6">\n{lines}\n</osm>\n'

    def write(self, path):
        path.write_text(self.text(), encoding="utf-8")
        return path
