"""Makes the battlefield. game.xml names this file, so the engine runs it once, and after each edit.

The post is on a hill in the south. It looks north over a valley of fields, rocks and ruins.
"""

import math
import random
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

type Metres = NDArray[np.float64]
type Spot = tuple[float, float]

POST = (0.0, 240.0)  # X and Z.
POND = (-170.0, -70.0)
POND_LEVEL = 17.0
TILE, SECTOR, SAMPLES = 1024, 128, 257
LOWEST, STEP = -64.0, 1 / 64  # Of the stored heights, in metres.

# An area must lie within one tile, so none crosses X = 0 or Z = 0.
AREAS = (
    ("farmland", (130, -130), (95, 70)),
    ("farmland", (-130, -290), (100, 60)),
    ("farmland", (-120, 75), (80, 45)),
    ("farmland", (330, -380), (120, 70)),
    ("wood", (-440, -140), (90, 120)),
    ("wood", (430, 150), (100, 120)),
    ("wood", (-330, 380), (130, 90)),
    ("wood", (170, -600), (150, 70)),
    ("wood", (-380, -620), (160, 80)),
    ("wood", (600, -260), (90, 170)),
    ("scrub", (220, 70), (60, 45)),
    ("scrub", (-300, 130), (60, 70)),
    ("scrub", (130, 420), (90, 60)),
)
TRACKS = (
    ((4, 232), (20, 190), (12, 140), (34, 90), (26, 40), (14, 0)),
    ((14, 0), (8, -60), (18, -140), (16, -220), (50, -320), (44, -420), (8, -520), (6, -700)),
)


def height(x: Metres, z: Metres) -> Metres:
    chance = random.Random(5)
    rolling = np.zeros_like(x + z)
    for wavelength in (420, 330, 260, 190, 140, 95, 60):
        heading, phase = chance.uniform(0, math.pi), chance.uniform(0, math.tau)
        along = x * math.cos(heading) + z * math.sin(heading)
        rolling += wavelength / 150 * np.sin(math.tau * along / wavelength + phase)
    from_post = np.hypot((x - POST[0]) / 1.4, z - POST[1])
    rim = _ramp(np.hypot(x, z), 430, 1000)
    # The hill's sides are hollow, so that its top sees all of them.
    hill = 27 * np.exp(-(np.hypot(from_post, 26) - 26) / 130)
    land = 22 + hill + 62 * rim + rolling * (_ramp(from_post, 30, 260) * 0.8 + 3.2 * rim)
    basin = _ramp(np.hypot(x - POND[0], z - POND[1]), 48, 130)
    return basin * land + (1 - basin) * (POND_LEVEL + 0.6)


def _ramp(value: Metres, start: float, end: float) -> Metres:
    share = np.clip((value - start) / (end - start), 0, 1)
    return share * share * (3 - 2 * share)


def _png(samples: NDArray[np.uint16]) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(f">I4s{len(data)}sI", len(data), kind, data, zlib.crc32(kind + data))

    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in samples)
    header = struct.pack(">IIBBBBB", SAMPLES, SAMPLES, 16, 0, 0, 0, 0)
    parts = chunk(b"IHDR", header), chunk(b"IDAT", zlib.compress(rows)), chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + b"".join(parts)


def _blob(centre: Spot, radii: Spot, chance: random.Random) -> Iterator[Spot]:
    phase = chance.uniform(0, math.tau)
    for step in range(28):
        angle = math.tau * step / 28
        reach = 0.9 + 0.1 * math.sin(3 * angle + phase)
        yield (
            centre[0] + radii[0] * reach * math.cos(angle),
            centre[1] + radii[1] * reach * math.sin(angle),
        )


def _features(chance: random.Random) -> Iterator[tuple[Spot, str]]:
    """A place in each one's tile, and its element, whose id is still to be filled in."""

    def text(points: Iterator[Spot] | tuple[Spot, ...]) -> str:
        return " ".join(f"{x:.1f},{z:.1f}" for x, z in points)

    for use, centre, radii in AREAS:
        yield centre, f'<area id="ID" use="{use}" outline="{text(_blob(centre, radii, chance))}"/>'
    shore = text(_blob(POND, (46, 40), chance))
    yield POND, f'<area id="ID" use="water" water-level="{POND_LEVEL}" outline="{shore}"/>'
    for points in TRACKS:
        yield points[1], f'<strip id="ID" use="track" width="3.5" points="{text(points)}"/>'
    for _ in range(150):
        x, z = chance.uniform(-600, 600), chance.uniform(-600, 560)
        if math.dist((x, z), POST) > 130:  # None spoils the view from close by.
            kind = chance.choice(("tree", "tree", "poplar", "conifer"))
            yield (x, z), f'<prop id="ID" prefab="{kind}" at="{x:.1f},{z:.1f}"/>'


def _cover(chance: random.Random) -> Iterator[tuple[Spot, str, float]]:
    """Places, prefabs and degrees. Rings of cover lead up to the post, and face it."""
    yield (POST[0] - 11, POST[1] - 17), "ruin_wall", 15
    yield (POST[0] + 13, POST[1] - 15), "rock_large", -20
    yield (POST[0] - 16, POST[1] + 12), "ruin_house", 80
    for east, south in ((-8, 9), (-6, 10), (-8, 11)):
        yield (POST[0] + east, POST[1] + south), "crate", chance.uniform(0, 90)
    for ring in range(95, 560, 62):
        count = round(ring / 38) + 2
        for place in range(count):
            bearing = 2.0 * ((place + chance.uniform(0.25, 0.75)) / count - 0.5)
            reach = ring + chance.uniform(-12, 12)
            spot = POST[0] + reach * math.sin(bearing), POST[1] - reach * math.cos(bearing)
            if math.dist(spot, POND) > 70:
                kind = chance.choice(("rock_large", "rock_large", "ruin_wall", "ruin_house"))
                yield spot, kind, chance.uniform(-15, 15) - math.degrees(bearing)
                beside = spot[0] + chance.choice((-22, 22)), spot[1] + chance.uniform(4, 12)
                yield beside, "rock", chance.uniform(0, 360)


def _write(folder: Path, root: str, side: int, elements: list[tuple[Spot, str]]) -> None:
    """Sorts elements into one file for each square of that side."""
    files = defaultdict(list)
    for number, ((x, z), element) in enumerate(elements, start=1):
        files[f"{x // side:.0f}_{z // side:.0f}.xml"].append(element.replace("ID", str(number)))
    folder.mkdir()
    for name, lines in files.items():
        (folder / name).write_text("\n".join([f'<{root} version="1">', *lines, f"</{root}>\n"]))


def make_world(folder: Path) -> None:
    (folder / "world.xml").write_text(
        '<world version="1" name="The Hills">\n'
        '  <tiles west="-1" north="-1" east="0" south="0"/>\n'
        f'  <heights lowest="{LOWEST}" step="{STEP}"/>\n'
        "</world>\n"
    )
    (folder / "heights").mkdir()
    across = np.linspace(0, TILE, SAMPLES)
    for east in (-1, 0):
        for south in (-1, 0):
            land = height(across[None, :] + east * TILE, across[:, None] + south * TILE)
            samples = np.round((land - LOWEST) / STEP).astype(np.uint16)
            (folder / "heights" / f"{east}_{south}.png").write_bytes(_png(samples))
    _write(folder / "map", "map", TILE, list(_features(random.Random(1))))
    cover: list[tuple[Spot, str]] = []
    for (x, z), kind, degrees in _cover(random.Random(2)):
        sunk = 0 if kind == "crate" else 0.3  # Metres, for the slope.
        place = f'at="{round(x)},{round(z)}" height="{-sunk}" rotation="0,{degrees:.0f},0"'
        cover.append(((round(x), round(z)), f'<entity id="ID" prefab="{kind}" {place}/>'))
    _write(folder / "sectors", "sector", SECTOR, cover)
