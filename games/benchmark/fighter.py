"""A tank of the staged battle. It drives to its mark, and fires at the nearest enemy."""

import sprawl

SPEED = 5.5  # Metres a second.
OPENING_SECONDS = 7.0  # Before the first shot.


class Fighter(sprawl.Behaviour):
    side: int = -1
    number: int = 0
    goal: sprawl.Vec3 = sprawl.field(sprawl.Vec3(), visible="server")

    @property
    def is_fit(self) -> bool:
        return bool(self.entity.health.state != "wrecked")

    def on_start(self) -> None:
        self.entity.add("controls")
        self.entity.drive_to(self.goal, speed=SPEED, roads=False)
        self.start(self.fight)

    async def fight(self) -> None:
        tank, chance = self.entity, self.sim.random
        await self.sim.seconds(OPENING_SECONDS + chance.uniform(0, 6))
        while self.is_fit:
            others = (one[Fighter] for one in self.sim.entities(Fighter))
            enemies = [one.entity for one in others if one.side != self.side and one.is_fit]
            if seen := [one for one in enemies if tank.can_see(one)]:
                target = min(seen, key=lambda one: one.position.distance(tank.position))
                stray = sprawl.Vec3(0, chance.uniform(-0.4, 1.6), chance.uniform(-4, 4))
                tank.controls.aim = tank.aim_for(target.position + stray)
                await self.sim.seconds(1.5)
                tank.fire()
            await self.sim.seconds(chance.uniform(2.5, 6))
