"""The game of game-2.save, which was made 1.5 s after Ann had left and Bob had stayed."""

import sprawl


class Mine(sprawl.Behaviour):
    radius: float = 8.0
    owner: sprawl.Player | None = None


class Rules(sprawl.Game):
    prize: sprawl.Entity | None = None
    counted: int = 0

    def on_start(self) -> None:
        self.start(self.count, 0)

    def on_join(self, player: sprawl.Player) -> None:
        player.respawn()
        self.prize = self.sim.spawn("prize", at=player.position + sprawl.Vec3(9, 0, 0))
        self.prize[Mine].owner = player

    async def count(self, first: int) -> None:
        for done in range(first, 3):
            self.sim.checkpoint(first=done)
            await self.sim.seconds(1)
            self.counted += 1
