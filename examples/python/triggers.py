"""A behaviour on a trigger hears what enters it.

Prints: The sedan has entered.
"""

import sys

import sprawl


class Doorbell(sprawl.Behaviour):
    def on_enter(self, other: sprawl.Entity) -> None:
        print(f"The {other.name} has entered.")


sim = sprawl.Simulation(world=sys.argv[1])
player = sim.players.join()
car = player.respawn()
door = sim.create(at=car.position + car.forward * 12)
door.add("trigger", size=(6, 6, 6), notices="players")
door.add(Doorbell)
player.input.throttle = 1
sim.run(4)
