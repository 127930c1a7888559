"""A blast wrecks a van, and a behaviour hears who gets the credit.

Prints: Ann has wrecked the van.
"""

import sys

import sprawl


class Reporter(sprawl.Behaviour):
    @sprawl.on("wrecked")
    def report(self, damage: sprawl.Damage) -> None:
        if damage.credited and damage.entity.alive:
            print(f"{damage.credited.name} has wrecked the {damage.entity.name}.")


sim = sprawl.Simulation(world=sys.argv[1])
sim.game.entity.add(Reporter)
ann = sim.players.join("Ann").respawn("person")
van = sim.spawn("van", at=ann.position + ann.forward * 16)
sim.run(1)
sim.explode(van.position, radius=6, damage=2000, by=ann)
sim.run(10, until=lambda: van.health.state == "wrecked")
sim.tick(2)
