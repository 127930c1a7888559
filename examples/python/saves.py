"""A saved game goes on where it was.

Prints: The car is back: True
"""

import sys

import sprawl

sim = sprawl.Simulation(world=sys.argv[1])
player = sim.players.join()
player.autopilot = True
sim.run(5)
sim.save("drive.save")
saved_at = player.position
sim.run(5)
sim.load("drive.save")
print(f"The car is back: {sim.players[0].position.distance(saved_at) < 0.1}")
