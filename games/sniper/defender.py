"""What each player has: a tank, and a record."""

import sprawl


class Defender(sprawl.Behaviour):
    shots: int = 0
    hits: int = 0  # That have pierced.
    kills: int = 0

    @property
    def fighting(self) -> bool:
        tank = self.player.body
        return tank is not None and tank.has("health") and tank.health.state != "wrecked"

    def repair(self, points: float) -> None:
        if self.fighting and (tank := self.player.body):
            tank.health.points = min(tank.health.points + points, tank.health.full)

    @sprawl.on("fired")
    def count_shot(self, shot: sprawl.Shot) -> None:
        self.shots += shot.credited == self.player

    @sprawl.on("impact")
    def report_hit(self, impact: sprawl.Impact) -> None:
        target = impact.target
        if target is None or not target.alive or not target.root.has("turret"):
            return
        if target.root == self.player.body:
            source = impact.owner if impact.owner and impact.owner.alive else target
            self.player.call("struck", impact.outcome, source.position)
        elif impact.credited == self.player:
            self.hits += impact.outcome == "pierce"
            self.player.call("scored", impact.outcome)
