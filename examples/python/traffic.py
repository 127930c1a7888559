"""One component fills the streets with traffic and crowds.

Prints: There is traffic: True
"""

import sys

import sprawl

sim = sprawl.Simulation(world=sys.argv[1])
sim.create().add("population", hour=8)
player = sim.players.join()
sim.run(5)
moving = [car for car in sim.traffic.near(player.position, 300) if car.speed > 1]
print(f"There is traffic: {bool(moving)}. {len(moving)} cars are moving within 300 m.")
