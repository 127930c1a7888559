"""The editor's commands change a world, and undo takes them back. Nothing is saved.

Prints: ['Place']
"""

import sys

from sprawl import edit

world = edit.World(sys.argv[1])
world.place("rock_large", (40, 40))
world.terrain.lift((40, 40), radius=30, metres=6)
world.undo()
print(world.history)
