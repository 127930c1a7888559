"""A client with no window draws an effect and a line of interface at dusk.

Prints: Wrote dusk.png
"""

import sys

import sprawl

sim = sprawl.Simulation(world=sys.argv[1])
player = sim.players.join()
car = player.respawn()
client = sprawl.Client.open(player)
client.ui.screen().add("text", text="Mind the fire", anchor="top", margin=24, size=40)
sim.play_effect("explosion", at=car.position + car.forward * 25)
sim.run(0.5)
client.camera.save_picture("dusk.png", size=(480, 270), hour=18.5, quality="software", hud=True)
print("Wrote dusk.png")
