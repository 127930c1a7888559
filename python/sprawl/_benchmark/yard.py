"""A bare field with a camera over it, which `limits` fills with objects."""

import math
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

import _sprawl

from sprawl._benchmark.figures import Settings
from sprawl._entity import Entity
from sprawl._maths import Vec3
from sprawl._seat import Seat
from sprawl._simulation import Simulation

CENTRE = Vec3(512, 2, 512)
FILES = {
    "world.xml": '<world version="1"><tiles west="0" north="0" east="0" south="0"/></world>',
    "map/0_0.xml": '<map version="1"><area id="1" use="square" '
    'outline="212,212 812,212 812,812 212,812"/></map>',
    "prefabs/box.xml": '<prefab version="1" prefab="cube" tint="#d08030"/>',
    "prefabs/solid_box.xml": '<prefab version="1" prefab="box">'
    '<collider/><body may_sleep="false" bounce="0.4"/></prefab>',
}


def make_world(folder: Path) -> None:
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


class Yard:
    def __init__(self, world: Path, settings: Settings) -> None:
        self.sim = Simulation(world=world, threads=settings.threads)
        self.player = self.sim.players.join()
        if body := self.player.body:
            body.destroy()
        self.player.position = CENTRE
        self.seat = Seat(self.player)
        self.seat.start()
        self.screen = _sprawl.Screen(self.seat.native, settings.screen_options())
        self.things: list[Entity] = []
        self.sim.tick()

    def look_over(self, side: float) -> None:
        """At a square of so many metres."""
        self.seat.camera.look(CENTRE + (0, 0.62 * side + 1, 0.8 * side + 2), CENTRE)

    def fill(self, prefabs: list[str], spacing: float, layers: int = 1, lift: float = 0.55) -> None:
        """In a square, with all of it in view."""
        side = math.ceil(math.sqrt(len(prefabs) / layers))
        for prefab, place in zip(prefabs, _grid(side, spacing), strict=False):
            self.things.append(self.sim.spawn(prefab, at=place + (0, lift, 0)))
        self.look_over(side * spacing)

    def clear(self) -> None:
        for thing in self.things:
            thing.destroy()
        self.things.clear()
        self.sim.tick()

    def settle(self) -> None:
        self.screen.load_view()
        self.draw()

    def draw(self) -> float:
        """Milliseconds, until the GPU has finished."""
        start = time.perf_counter()
        self.screen.draw(1 / 60)
        self.screen.finish()
        return 1000 * (time.perf_counter() - start)

    def typical_draw(self, most: int = 100) -> float:
        """The median of as many as fit in a third of a second, and of three at least."""
        times: list[float] = []
        while len(times) < 3 or (len(times) < most and sum(times) < 330):
            times.append(self.draw())
        return statistics.median(times)


def _grid(side: int, spacing: float) -> Iterator[Vec3]:
    """Each layer is shifted, so that what falls on another topples."""
    for layer in range(1000):
        for cell in range(side * side):
            x, z = (spacing * (step - side / 2 + 0.3 * (layer % 2)) for step in divmod(cell, side))
            yield CENTRE + (x, 1.2 * layer, z)
