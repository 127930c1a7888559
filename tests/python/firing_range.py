"""A level floor above open country, for tests of combat."""

import sprawl
from sprawl import Vec3

HEIGHT = 400.0
NORTH = (0, 0, -1)


def at(x, z, up=0.0):
    return Vec3(x, HEIGHT + up, z)


class Log(sprawl.Behaviour):
    """Keeps each event of combat, and the time of each."""

    def __init__(self):
        self.shots, self.impacts, self.blasts, self.hurts, self.wrecks = [], [], [], [], []
        self.times = {}

    def keep(self, records, record):
        records.append(record)
        self.times[record] = self.sim.time

    @sprawl.on("fired")
    def fired(self, shot):
        self.keep(self.shots, shot)

    @sprawl.on("impact")
    def impact(self, impact):
        self.keep(self.impacts, impact)

    @sprawl.on("explosion")
    def explosion(self, explosion):
        self.keep(self.blasts, explosion)

    @sprawl.on("damaged")
    def damaged(self, damage):
        self.keep(self.hurts, damage)

    @sprawl.on("wrecked")
    def wrecked(self, damage):
        self.keep(self.wrecks, damage)


class FiringRange:
    """Ann stands at 0, 0 and faces north."""

    def __init__(self, world, **options):
        self.sim = sprawl.Simulation(world=world, **options)
        self.floor = self.block(at(0, 0, -1), (600, 2, 600), surface="road")
        self.player = self.sim.players.join("Ann")
        self.ann = self.player.respawn("person", at=at(0, 0), facing=NORTH)
        self.log = self.sim.create().add(Log)
        self.sim.tick(2)

    def block(self, centre, size, **fields):
        block = self.sim.create(at=centre)
        block.add("collider", size=size, **fields)
        return block

    def wall(self, z, thickness=0.2):
        return self.block(at(0, z, 3), (40, 6, thickness), surface="building")

    def dummy(self, centre, points=10_000):
        """A fixed cube of 1 m that takes damage."""
        dummy = self.block(centre, (1, 1, 1))
        dummy.add("health", points=points)
        return dummy

    def spawn(self, prefab, x, z, facing=NORTH):
        return self.sim.spawn(prefab, at=at(x, z), facing=facing)

    def gun(self, projectile, place, **fields):
        gun = self.sim.create(at=place)
        gun.add("weapon", **{"projectile": projectile, "reload": 0, "offset": (0, 0, 0)} | fields)
        self.sim.tick(2)
        return gun

    @property
    def outcomes(self):
        return [impact.outcome for impact in self.log.impacts]


def lost(entity):
    return entity.health.full - entity.health.points
