"""NumPy moves ten thousand entities at once.

Prints: The highest balloon is at 9999 m.
"""

import sprawl


class Balloon(sprawl.Behaviour):
    lift: float = 0.0


sim = sprawl.Simulation()
for number in range(10_000):
    sim.create().add(Balloon, lift=number)
with sim.table(Balloon) as balloons:
    balloons.position[:, 1] += balloons.lift
highest = max(balloon.position.y for balloon in sim.entities(Balloon))
print(f"The highest balloon is at {highest:.0f} m.")
