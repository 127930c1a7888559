"""How badly the police want a player: crimes add heat, and getting away sheds it."""

import police
import sprawl
from citizen import Citizen

STAR_HEAT = (10, 40, 100, 200, 400)  # The heat at which each star lights.
HEAT = {"alarm": 4, "carjack": 10, "wound": 4, "blast": 8, "wreck": 15, "kill": 22}
POLICE_FACTOR = 3  # For what is done to the police.
SEARCH_RADIUS = 70  # Metres round where the player was last seen.
ESCAPE_SECONDS = 8  # For each star: unseen, and outside that circle.
STEP = 0.5  # Seconds.


class WantedLevel(sprawl.Behaviour):
    heat: float = sprawl.field(0.0, visible="owner")
    last_seen: sprawl.Vec3 = sprawl.field(sprawl.Vec3(), visible="server")
    hidden_for: float = sprawl.field(0.0, visible="owner")

    @property
    def stars(self) -> int:
        return sum(self.heat >= least for least in STAR_HEAT)

    def on_start(self) -> None:
        self.sim.every(STEP, self.review)

    def commit(self, crime: str, factor: float = 1) -> None:
        """The autopilot's accidents do not count, nor what a blast does after one's death."""
        if not self.player.autopilot and self.player[Citizen].state == "free":
            self.raise_to(self.heat + HEAT[crime] * factor)

    def raise_to(self, heat: float) -> None:
        self.heat = min(max(self.heat, heat), STAR_HEAT[-1])
        self.last_seen, self.hidden_for = self.player.position, 0

    def review(self) -> None:
        if self.heat == 0:
            return
        if self.stars == 0:
            self.heat = max(self.heat - STEP / 4, 0)
            return
        units = police.dispatch(self.player, self.stars)
        if any(unit.sees_suspect() for unit in units):
            self.raise_to(self.heat)
        elif self.player.position.distance(self.last_seen) > SEARCH_RADIUS:
            self.hidden_for += STEP
        if self.hidden_for >= ESCAPE_SECONDS * self.stars:
            self.pardon()

    def pardon(self) -> None:
        self.heat = self.hidden_for = 0
        police.call_off(self.player)

    def wounded(self, damage: sprawl.Damage) -> None:
        if self.is_to_blame(damage) and (
            damage.cause != "crash" or damage.entity.has("sprawl.character")
        ):
            share = min(damage.points / 25, 1)  # Fire and gas wound a little at a time.
            self.commit("wound", share * self.weight_of(damage.entity))

    def destroyed(self, damage: sprawl.Damage) -> None:
        if self.is_to_blame(damage):
            crime = "kill" if damage.entity.has("sprawl.character") else "wreck"
            self.commit(crime, self.weight_of(damage.entity))

    def took(self, vehicle: sprawl.Entity) -> None:
        if vehicle.name == "police_car":
            self.commit("carjack", POLICE_FACTOR)
        elif vehicle.has("sprawl.vehicle_state") and vehicle.vehicle_state.alarm == "sounding":
            self.commit("alarm")

    def is_to_blame(self, damage: sprawl.Damage) -> bool:
        victim = damage.entity
        return (
            victim.alive
            and victim.player != self.player
            and (victim.has("sprawl.character") or victim.has("vehicle"))
        )

    @staticmethod
    def weight_of(victim: sprawl.Entity) -> float:
        return POLICE_FACTOR if victim.name.startswith("police") else 1
