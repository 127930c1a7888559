"""The staged battle of `sprawl benchmark`, which records it once and then plays the replay."""

import director  # noqa: F401  (The engine finds the client among the modules that this one imports.)
import sprawl
from acts import ACT_SECONDS, ACTS, Act
from fighter import Fighter

TANKS = 8  # On each side.
CARS = ("sedan", "van", "hatchback", "pickup", "suv")
BARRAGE_SECONDS = (21.0, 44.0)


class Battle(sprawl.Game):
    def on_start(self) -> None:
        self.entity.add("sky", hour=ACTS[0].hour, cloud_shadows=0.2)
        self.entity.add("population", traffic=0, pedestrians=2, parked=2)

    def on_join(self, player: sprawl.Player) -> None:
        if len(self.sim.players) == 1:
            self.start(self.direct)

    async def direct(self) -> None:
        for act in ACTS:
            self.entity.sky.hour = act.hour
            for player in self.sim.players:
                player.position = act.at(0, 0, 0)
            for tank in self.sim.entities(Fighter):
                tank.destroy()
            self.deploy(act)
            self.dress(act)
            for seconds in BARRAGE_SECONDS:
                self.sim.after(seconds, self.shell, act.x)
            await self.sim.seconds(ACT_SECONDS)

    def deploy(self, act: Act) -> None:
        for side, prefab in ((-1, "green_tank"), (1, "sand_tank")):
            for number in range(TANKS):
                rank, south = number // 2, act.spacing * (number % 2 - 0.5)
                start = act.at(side * (110 + 22 * rank + 8 * (number % 2)), 0.3, south)
                goal = act.at(side * (14 + 15 * rank + 6 * (number % 2)), 0, south)
                tank = self.sim.spawn(prefab, at=start, facing=(-side, 0, 0))
                tank.add(Fighter, side=side, number=number, goal=goal)

    def dress(self, act: Act) -> None:
        """Cars, crates and barrels along both sides of the fight."""
        chance, edge = self.sim.random, act.spacing / 2 + 4.4
        for east in range(-84, 85, 12):
            for south in (-edge, edge):
                if chance.random() < 0.5:
                    car = chance.choice(CARS)
                    self.sim.spawn(car, at=act.at(east, 0.3, south), facing=(south, 0, 0))
                    continue
                for step in range(4):
                    prop = chance.choice(("barrel", "crate", "crate"))
                    self.sim.spawn(prop, at=act.at(east + 1.3 * step, 0.2, south))

    async def shell(self, x: float) -> None:
        """A barrage walks through the fight."""
        act = next(one for one in ACTS if one.x == x)
        for east in range(-50, 51, 10):
            south = self.sim.random.choice((-1, 1)) * (act.spacing / 2 + 4)
            place = act.at(east + self.sim.random.uniform(-3, 3), 0.5, south)
            self.sim.explode(place, radius=7, damage=260)
            await self.sim.seconds(0.55)
