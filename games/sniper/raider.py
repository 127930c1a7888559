"""A tank that the game drives. It dashes from cover to cover, and fires at whoever shows."""

import math
from typing import Literal

import sprawl
from cover import Cover, next_cover
from crew import Crew, fit_tanks, other
from field import POST_METRES, at_post, flat, from_post, middle_of

STORM_METRES = 120.0  # From here it makes straight for the post.
OPEN_DASH = 70.0  # Metres between halts, where there is no cover.
HIDING_SECONDS = 3.0
PEEKING_SECONDS = 6.0  # At most.
LAYING_SECONDS = 1.5  # That the gunner needs, at a halt and with the target in sight.
STRAY = 0.0045  # Metres by which a gunner of skill 1 is off, for each metre of range.


class Raider(sprawl.Behaviour):
    skill: float = sprawl.field(1.0, min=0.1, max=10)
    battle: int = 0  # The number of that for which it has come.
    holds: bool = False  # Whether it stays where it is, to defend the post.
    doing: Literal["advancing", "hiding", "peeking", "storming"] = "advancing"
    heading_for: sprawl.Vec3 = sprawl.field(sprawl.Vec3(), visible="server")
    laying: float = sprawl.field(0.0, visible="server")  # Seconds so far.
    error: sprawl.Vec3 = sprawl.field(sprawl.Vec3(), visible="server")  # For each metre of range.
    shots: int = 0

    @property
    def fighting(self) -> bool:
        return self.sim.game.state == "fighting" and self.entity.health.state != "wrecked"

    def on_start(self) -> None:
        self.entity.add("controls")
        self.misjudge()
        if self.holds:
            self.entity.controls.handbrake = True
        else:
            self.start(self.command)
        self.sim.every(0.1, self.lay_gun)
        self.sim.every(1, self.look_after_itself)

    def look_after_itself(self) -> None:
        if self.battle != self.sim.game.number:  # It has slept through the end of its own.
            self.entity.destroy()
        elif self.fighting and self.entity.controls.stranded:
            self.entity.controls.reset = True

    def threat(self) -> sprawl.Entity | None:
        """The nearest enemy that can still fire. In a team battle, one in sight comes first."""
        if crew := self.entity.get(Crew):
            tanks = fit_tanks(self.sim, other(crew.side))
            tanks = [one for one in tanks if self.entity.can_see(one)] or tanks
        else:
            bodies = (player.body for player in self.sim.players)
            tanks = [one for one in bodies if one and one.has("health") and one.health.points > 0]
        return min(tanks, key=lambda one: one.position.distance(self.entity.position), default=None)

    # The driver. After a load, this starts again from wherever the tank stands.

    async def command(self) -> None:
        await self.sim.seconds(self.sim.random.uniform(0.1, 2))
        while self.fighting and from_post(self.entity.position) > STORM_METRES:
            threat = self.threat()
            taken = [one[Raider].heading_for for one in self.sim.entities(Raider)]
            cover = next_cover(self.entity, threat, taken) if threat else None
            await (self.fight_from(cover) if cover else self.cross_open_ground())
        while self.fighting:
            angle = self.sim.random.uniform(0, math.tau)
            spot = at_post(0.5 * POST_METRES * math.cos(angle), 0.5 * POST_METRES * math.sin(angle))
            await self.go("storming", spot, within=6)
            await self.sim.until(lambda: from_post(self.entity.position) > POST_METRES)
            await self.sim.seconds(1)

    async def go(
        self, doing: Literal["advancing", "peeking", "storming"], spot: sprawl.Vec3, within: float
    ) -> bool:
        if not self.fighting:
            return False
        self.doing = doing
        return await self.entity.drive_to(spot, within=within, roads=False) and self.fighting

    async def fight_from(self, cover: Cover) -> None:
        self.heading_for = cover.hide
        if not await self.go("advancing", cover.hide, within=2.5):
            return
        self.doing = "hiding"
        await self.sim.seconds(HIDING_SECONDS)
        await self.sim.until(lambda: self.entity.weapon.ready_in < LAYING_SECONDS)
        if await self.go("peeking", cover.peek, within=2):
            await self.await_shot()

    async def cross_open_ground(self) -> None:
        here = self.entity.position
        way = flat(at_post() - here).normalised() * OPEN_DASH
        self.heading_for = (
            here + sprawl.Rotation.about((0, 1, 0), self.sim.random.uniform(-30, 30)) * way
        )
        await self.go("advancing", self.heading_for, within=8)
        await self.await_shot()

    async def await_shot(self) -> None:
        shots = self.shots
        fired = self.sim.until(lambda: self.shots > shots)
        await self.sim.first(fired, self.sim.seconds(PEEKING_SECONDS))

    # The gunner.

    def lay_gun(self) -> None:
        tank, target = self.entity, self.threat() if self.fighting else None
        if target is None:
            return
        point = middle_of(target)
        metres = point.distance(tank.position)
        point += self.error * metres
        # At arm's length the muzzle is past the target, so it aims from the turret.
        pivot = tank.find("barrel") or tank
        tank.controls.aim = tank.aim_for(point) if metres > 30 else point - pivot.position
        steady = abs(tank.vehicle.speed) < 1.5 or self.doing == "storming"
        self.laying = self.laying + 0.1 if steady and tank.can_see(target) else 0.0
        if self.laying >= LAYING_SECONDS and tank.turret.on_target and tank.fire():
            self.shots += 1
            self.misjudge()

    def misjudge(self) -> None:
        """Each shot teaches the gunner a little."""
        stray = STRAY / self.skill * max(0.85**self.shots, 0.5)
        self.error = sprawl.Vec3(*(self.sim.random.gauss(0, stray) for _ in range(3)))
