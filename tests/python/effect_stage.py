"""What the tests of effects share: a game with effects of its own, and a client that watches."""

import _sprawl
import numpy as np
import sprawl


def effect(body, attributes=""):
    return f'<effect version="1" {attributes}>{body}</effect>'


def layer(attributes, children="", name="dots"):
    return f'<layer name="{name}" {attributes}>{children}</layer>'


class Stage:
    """The camera is 10 m south of `spot`, which is high above `ground`."""

    def __init__(self, game, audio=None):
        self.sim = sprawl.Simulation(game)
        self.player = self.sim.players.join("Ann")
        self.client = sprawl.Client.open(self.player, audio=audio)
        self.sim.tick()
        x, _, z = self.player.position
        self.ground = self.sim.ground(x + 30, z).position
        self.spot = self.ground + sprawl.Vec3(0, 100, 0)
        self.watch(self.spot)

    def watch(self, point, offset=(0, 0, 10)):
        self.client.camera.look(point + offset, point)

    def particles(self, layer=None):
        rows = _sprawl.particles_of(self.client._seat.native)
        return [row for row in rows if layer in (None, row[1])]

    def count(self, layer=None):
        return len(self.particles(layer))

    def places(self, layer=None):
        return np.array([row[2] for row in self.particles(layer)])

    def velocities(self, layer=None):
        return np.array([row[3] for row in self.particles(layer)])

    def sizes(self, layer=None):
        return np.array([row[4] for row in self.particles(layer)])

    def take_edits(self):
        return _sprawl.take_effect_edits(self.client._seat.native)
