"""Makes the benchmark's world: a town, a wood and a shore, from west to east along Z = 500."""

import math
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from pathlib import Path

type Spot = tuple[float, float]
type Feature = tuple[Spot, str]
"""A place in its tile, and an element whose id is still to be filled in."""

LINE = 500.0
TOWN, WOOD, SHORE = -600.0, 200.0, 760.0  # The X of each fight's middle.
GROUND, TILE = 2, 1024
BLOCK = 90
AVENUES = [TOWN + BLOCK * (step - 3.5) for step in range(8)]
STREETS = [LINE + BLOCK * (step - 3) for step in range(7)]


def _text(points: Iterable[Spot]) -> str:
    return " ".join(f"{x:.1f},{z:.1f}" for x, z in points)


def _box(west: float, north: float, east: float, south: float) -> list[Spot]:
    return [(west, north), (east, north), (east, south), (west, south)]


def _road(start: Spot, end: Spot, is_main: bool) -> Feature:
    points = " ".join(f"{x},{GROUND},{z}" for x, z in (start, end))
    wide = 'class="primary" lanes-forward="2" lanes-backward="2" pavement-width="4" '
    return start, f'<road id="ID" {wide * is_main}points="{points}"/>'


def _area(use: str, outline: list[Spot], more: str = "") -> Feature:
    middle = sum(x for x, _ in outline) / len(outline), sum(z for _, z in outline) / len(outline)
    return middle, f'<area id="ID" use="{use}" {more}outline="{_text(outline)}"/>'


def _town(chance: random.Random) -> Iterator[Feature]:
    yield _area("commercial", _box(AVENUES[0], STREETS[0], AVENUES[-1], STREETS[-1]))
    for z, (west, east) in product(STREETS, pairwise(AVENUES)):
        yield _road((west, z), (east, z), z == LINE)
    for x, (north, south) in product(AVENUES, pairwise(STREETS)):
        yield _road((x, north), (x, south), False)
    for west, north in product(AVENUES[:-1], STREETS[:-1]):
        top, bottom = north + 6 + 5 * (north == LINE), north + 84 - 5 * (north + BLOCK == LINE)
        if (west, north) == (AVENUES[3], LINE):
            yield _area("square", _box(west + 6, top, west + 84, bottom))
            continue
        for column, z in product(range(4), (top, bottom - 26)):
            x = west + 6 + 19.5 * column
            is_tall = abs(z - LINE) > 80 and chance.random() < 0.22
            height = chance.randint(10, 26) if is_tall else chance.randint(3, 7)
            use = "offices" if is_tall else chance.choice(("shops", "apartments"))
            roof = "flat" if is_tall else chance.choice(("flat", "gabled", "hipped"))
            outline = _text(_box(x, z, x + 19.5, z + 26))
            part = f'<part top="{3.3 * height:.1f}" roof="{roof}" outline="{outline}"/>'
            yield (x, z), f'<building id="ID" use="{use}">{part}</building>'


def _country(chance: random.Random) -> Iterator[Feature]:
    yield _area("farmland", _box(-240, 200, -10, 470))
    yield _area("wood", _box(5, 150, 470, LINE - 16))
    yield _area("wood", _box(5, LINE + 16, 440, 820))
    track = _text((x, LINE + 4 * math.sin(x / 40)) for x in range(5, 1000, 20))
    yield (500, LINE), f'<strip id="ID" use="track" width="3.5" points="{track}"/>'
    for _ in range(14):
        spot = WOOD + chance.uniform(-70, 70), LINE + chance.uniform(-14, 14)
        yield spot, f'<prop id="ID" prefab="tree" at="{_text([spot])}"/>'
    coast: list[Spot] = [(x, LINE + 34 + 7 * math.sin(x / 45)) for x in range(540, TILE + 1, 22)]
    yield _area("beach", [(x, z - 62) for x, z in coast] + coast[::-1])
    sea = [*coast, (TILE, TILE), (480, TILE), (500, 620)]
    yield _area("water", sea, 'water-level="0.8" ')
    for x in range(640, 960, 34):
        outline = _text(_box(x, LINE - 82, x + 13, LINE - 72))
        part = f'<part top="7" roof="gabled" outline="{outline}"/>'
        yield (x, LINE), f'<building id="ID">{part}</building>'


def make_world(folder: Path) -> None:
    (folder / "world.xml").write_text(
        '<world version="1" name="The Stage">\n'
        '  <tiles west="-1" north="0" east="0" south="0"/>\n'
        "</world>\n"
    )
    chance, tiles = random.Random(1), defaultdict(list)
    for number, ((x, _), element) in enumerate([*_town(chance), *_country(chance)], start=1):
        tiles[f"{x // TILE:.0f}_0.xml"].append(element.replace("ID", str(number)))
    (folder / "map").mkdir()
    for name, lines in tiles.items():
        (folder / "map" / name).write_text("\n".join(['<map version="1">', *lines, "</map>\n"]))
