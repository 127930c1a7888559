"""A server and two clients, in one process and over a poor link.

Prints: Bob sees Ann's car: True
"""

import sys

from sprawl.testing import Network

# A world in place of a game is played with the city game.
with Network(sys.argv[1], lag=150, loss=5) as net:
    ann, bob = net.join("Ann"), net.join("Bob")
    net.hold(ann, "throttle")
    net.run(seconds=2)
    seen = bob.sim.players[0].position
    print(f"Bob sees Ann's car: {seen.distance(net.player(ann).position) < 10}")
