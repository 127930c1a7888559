"""A client records what its player hears.

Prints: Wrote drive.wav
"""

import sys

import sprawl

sim = sprawl.Simulation(world=sys.argv[1])
client = sprawl.Client.open(sim.players.join(), audio="drive.wav")
client.step(120, hold=["throttle"])
client.close()
print("Wrote drive.wav")
