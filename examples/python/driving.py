"""A player's inputs drive a car.

Prints: The car has passed 30 km/h.
"""

import sys

import sprawl

sim = sprawl.Simulation(world=sys.argv[1])
player = sim.players.join()
car = player.respawn("sports_car")
player.input.throttle = 1
sim.run(20, until=lambda: car.vehicle.speed > 30 / 3.6)
print("The car has passed 30 km/h.")
