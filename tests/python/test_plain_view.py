"""Nobody and nothing comes or goes where a player would see it."""

from collections import Counter

import _sprawl
from borough import ROAD, travel, visit
from sprawl import Vec3

MIDDLE = Vec3(520, ROAD, 520)
UNNOTICED = 0.1  # Of its full size.
AT_THE_DOOR = 0.7  # Metres from a vehicle's side.
EVERY = 3  # Ticks.


class Witness:
    """Compares what is drawn from one look to the next."""

    def __init__(self, sim, player):
        self.sim, self.player = sim, player
        sim.run(seconds=1)  # The streets fill at once for one who has just come.
        self.drawn = _sprawl.population_drawn(sim._host.native)
        self.changes, self.from_doors, self.pops = Counter(), 0, []

    def look(self):
        before, self.drawn = self.drawn, _sprawl.population_drawn(self.sim._host.native)
        for one in before.keys() ^ self.drawn.keys():
            came = one in self.drawn
            point, size, is_person = (self.drawn if came else before)[one]
            point = Vec3(*point)
            self.changes["person" if is_person else "vehicle", came] += 1
            if size < UNNOTICED or not self.sees(point) or (not came and self.sim.find(one)):
                continue
            if came and is_person and self.is_at_a_door(point):
                self.from_doors += 1
            else:
                metres = round(point.distance(self.player.position))
                self.pops.append((round(self.sim.time, 2), is_person, came, metres, size))

    def sees(self, point):
        eye = self.player.position + Vec3(0, 2.5, 0)
        return self.sim.ray(eye, point + Vec3(0, 1.2, 0), moving=False) is None

    def is_at_a_door(self, point):
        for car in self.sim.near(point, 3, kinds="vehicle"):
            chest = point + Vec3(0, 0.6, 0)
            hit = self.sim.ray(chest, car.position + Vec3(0, 0.6, 0), ignore=self.person_at(point))
            if hit and hit.entity == car and hit.distance < AT_THE_DOOR:
                return True
        return False

    def person_at(self, point):
        return next(iter(self.sim.near(point, 0.3, kinds="pedestrian")), None)

    def wait(self, seconds):
        for _ in range(seconds * 60 // EVERY):
            self.sim.tick(EVERY)
            self.look()

    def go(self, to, speed):
        """For a player with no body."""
        while (left := self.player.position.distance(to)) > 0.01:
            share = min(1, speed * EVERY / 60 / left)
            here = self.player.position
            travel(self.sim, self.player, here + (to - here) * share, speed * 1.001)
            self.look()

    def farthest_person(self, size):
        return max(
            Vec3(*point).distance(self.player.position)
            for point, drawn, is_person in self.drawn.values()
            if is_person and drawn >= size
        )


def test_walkers_come_and_go_unseen(streets):
    witness = Witness(*visit(streets, (200, ROAD, 520), traffic=0, parked=0))
    witness.go(Vec3(660, ROAD, 520), speed=30)
    assert witness.pops == []
    assert min(witness.changes["person", True], witness.changes["person", False]) > 30


def test_moving_traffic_comes_and_goes_unseen(streets):
    witness = Witness(*visit(streets, (100, ROAD, 520), traffic=2, pedestrians=0, parked=0))
    witness.go(Vec3(400, ROAD, 520), speed=30)
    witness.go(Vec3(100, ROAD, 520), speed=30)
    assert witness.pops == []
    assert min(witness.changes["vehicle", True], witness.changes["vehicle", False]) > 10


def test_a_driver_who_has_parked_steps_out_at_the_door(streets):
    witness = Witness(*visit(streets, MIDDLE, traffic=1.5, pedestrians=0.05, parked=0.1))
    while witness.from_doors < 3 and not witness.pops:
        witness.wait(1)
        assert witness.sim.time < 280
    assert witness.pops == []


def test_a_dense_crowd_dwindles_nearer_and_so_comes_and_goes_unseen(streets):
    witness = Witness(*visit(streets, MIDDLE, traffic=0, parked=0, pedestrians=8))
    assert witness.farthest_person(size=1) > 130
    witness.wait(14)
    assert 50 < witness.farthest_person(size=1) < witness.farthest_person(UNNOTICED) < 110
    witness.go(Vec3(520, ROAD, 600), speed=20)
    assert witness.pops == []
    assert min(witness.changes["person", True], witness.changes["person", False]) > 50
