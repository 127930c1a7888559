"""A task has a person walk to a place, round whatever is in the way.

Prints: Arrived: True
"""

import sys

import sprawl


async def errand(sim: sprawl.Simulation, walker: sprawl.Entity, goal: sprawl.Vec3) -> None:
    print(f"Arrived: {await walker.move_to(goal, speed=4)}")


sim = sprawl.Simulation(world=sys.argv[1])
car = sim.players.join().respawn()
walker = sim.spawn("person", at=car.position - car.forward * 8)
sim.start(errand, walker, car.position + car.forward * 8)
sim.run(15)
