"""A small map, written out so that tests know where everything is.

Streets run along X and Z = 400, 520 and 640, on land 2 m high. The south-east block is a car park
and a drive. A lake lies to the east, with a road bridge, and a flyover crosses the west street.
"""

import itertools

import sprawl
from sprawl import Vec3

LINES = (400, 520, 640)
HALF_ROAD = 3.2
PAVEMENT = 3.2
LAND, ROAD, LAKE, DECK = 2.0, 2.1, 1.0, 9.0
SMALL_CAR_PARK = (200, 200, 208, 205)  # Three bays.
DRIVE = 580  # The X of a road with no pavements, which leaves the south street.
FIELD = Vec3(200, LAND, 600)


def box(west, north, east, south):
    return f'outline="{west},{north} {east},{north} {east},{south} {west},{south}"'


def road(start, end, height=ROAD, more=f'pavement-width="{PAVEMENT}"'):
    points = " ".join(f"{x},{height},{z}" for x, z in (start, end))
    return f'road lane-width="{HALF_ROAD}" points="{points}" {more}/>'


def features():
    for line, (low, high) in itertools.product(LINES, itertools.pairwise(LINES)):
        yield road((line, low), (line, high))
        stops = (low, DRIVE, high) if line == high == 640 else (low, high)
        for west, east in itertools.pairwise(stops):
            yield road((west, line), (east, line))
    yield road((DRIVE, 640), (DRIVE, 720), more='class="service" pavement-width="0"')
    bridge = 'structure="bridge" layer="1" pavement-width="0"'
    yield road((360, 460), (404, 460), DECK, bridge)
    yield road((700, 380), (880, 380), DECK, bridge)
    blocks = [(x + 8, z + 8, x + 112, z + 112) for x, z in ((400, 400), (520, 400), (400, 520))]
    for block in (*blocks, (670, 420, 700, 640)):
        yield f'building use="apartments"><part top="18" {box(*block)}/></building>'
    yield f'area use="car-park" {box(540, 540, 600, 580)}/>'
    yield f'area use="car-park" {box(*SMALL_CAR_PARK)}/>'
    yield f'area use="water" water-level="{LAKE}" {box(720, 300, 860, 700)}/>'


def write(folder, side="right"):
    (folder / "map").mkdir(parents=True)
    (folder / "world.xml").write_text(
        f'<world version="1" name="Borough" driving-side="{side}">'
        '<tiles west="0" north="0" east="0" south="0"/></world>'
    )
    lines = (
        "<" + text.replace(" ", f' id="{number}" ', 1) for number, text in enumerate(features(), 1)
    )
    (folder / "map" / "0_0.xml").write_text('<map version="1">\n' + "\n".join(lines) + "\n</map>")
    return folder


NO_CARS = """
class Rules(sprawl.Game):
    def on_join(self, player):
        pass
"""


def visit(game, at, seed=1, threads=1, **population):
    """A simulation, and a player with no body. Keywords are those of its `population`."""
    sim = sprawl.Simulation(game, seed=seed, threads=threads)
    player = sim.players.join()
    player.position = at
    if population:
        sim.create().add("population", **population)
    return sim, player


def travel(sim, player, to, speed=60):
    """Moves a player with no body there, too slowly for it to count as put there."""
    while (left := player.position.distance(to)) > 0.01:
        player.position += (to - player.position) * min(1, speed / 60 / left)
        sim.tick()


def from_centre_line(point):
    """Metres to the middle of the nearest street."""
    return min(abs(value - line) for value in (point.x, point.z) for line in LINES)


def take(sim, player, car):
    car.vehicle_state.locked = False
    player.respawn("person", at=car.position + Vec3(0, 0, 5))
    player.character.enter(car)
    sim.tick(10)
    assert player.body == car
