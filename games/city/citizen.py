"""A player's life: healing, dying, being arrested and starting again."""

from typing import ClassVar, Literal

import sprawl

HEALING_DELAY = 8  # Seconds after the last wound.
HEALING = 5  # Points a second.
DOWNTIME = 4  # Seconds from death or arrest to the new start.
FEE = 100
CAR_SECONDS = 30  # From one `new_car` to the next.


def health_of(entity: sprawl.Entity) -> sprawl.Component:
    """This game is played in any world, and one may have a `health` of its own."""
    return entity["sprawl.health"]


class Citizen(sprawl.Behaviour):
    PREFAB: ClassVar = "person"
    SHIRT: ClassVar = "#e2641f"

    state: Literal["free", "dead", "arrested"] = sprawl.field("free", visible="owner")
    money: int = sprawl.field(0, visible="owner", persistent=True)
    home: sprawl.Vec3 = sprawl.field(sprawl.Vec3(), visible="server")
    hurt_at: float = sprawl.field(0.0, visible="server")

    def on_start(self) -> None:
        self.sim.every(0.5, self.look_after)

    def look_after(self) -> None:
        person = self.player.character
        if person is None or not person.has("sprawl.health"):
            return
        health = health_of(person)
        if health.state == "wrecked":
            self.lose("dead")
        elif health.points < health.full and self.sim.time > self.hurt_at + HEALING_DELAY:
            health.points = min(health.points + HEALING / 2, health.full)

    @sprawl.remote
    def new_car(self, player: sprawl.Player) -> None:
        """On a server, one who is on foot may send for a car now and then."""
        on_foot = player.body == player.character and self.state == "free"
        if self.sim.online and on_foot and self.sim.time >= self._next_car:
            self._next_car = self.sim.time + CAR_SECONDS
            player.respawn(at=player.position, driver=self.PREFAB)
            self.sim.send("player_back", player=player)

    _next_car = 0.0

    def lose(self, how: Literal["dead", "arrested"]) -> None:
        if self.state == "free":
            self.state, self.player.frozen = how, True
            self.sim.send("player_lost", player=self.player)
            self.sim.after(DOWNTIME, self.start_again)

    def start_again(self) -> None:
        self.player.respawn(self.PREFAB, at=self.home)
        self.state, self.player.frozen = "free", False
        self.money = max(self.money - FEE, 0)
        self.sim.send("player_back", player=self.player)
