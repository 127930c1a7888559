"""The save names this module and its contents, so they keep their names."""

from pathlib import Path

import sprawl

STORED = Path(__file__).resolve().parents[1] / "stored"


class Parcel(sprawl.Behaviour):
    weight: float = 1.0
    stops: tuple[sprawl.RoadPlace, ...] = ()
    courier: sprawl.Player | None = None

    def spoil(self, by):
        self.weight -= by


async def deliver(sim, parcel, cargo, leg=0):
    await sim.seconds(1)
    sim.game.delivered = parcel, cargo, leg


def test_scripts_format_1_opens():
    sim = sprawl.Simulation(load=STORED / "scripts-1.save")
    (ann,), (entity,) = sim.players, sim.entities(Parcel)
    assert (ann.name, ann.team, ann.frozen, ann.waypoints) == ("Ann", "red", True, ((1, 2, 3),))
    assert (sim.seed, sim.time, sim.random.randrange(1000)) == (5, 0.5, 637)
    parcel = entity[Parcel]
    assert (parcel.courier, parcel.stops) == (ann, (((1, 0, 0), (0, 0, -1)),))
    sim.run(1)
    assert parcel.weight == 2.25
    cargo = {"for": ann, "paint": sprawl.Colour(1, 2, 3), "more": [(1, 2.5), None]}
    assert sim.game.delivered == (entity, cargo, 2)
