"""Takes each event to the player whom it concerns. If all listened, a thousand would be asked."""

import sprawl
from armoury import Armoury
from citizen import Citizen
from wanted import WantedLevel


def citizen(player: sprawl.Player | None) -> sprawl.Player | None:
    return player if player and player.present and player.has(Citizen) else None


def played_by(person: sprawl.Entity) -> sprawl.Player | None:
    player = citizen(person.player) if person.alive else None
    return player if player and player.character == person else None


class Switchboard(sprawl.Behaviour):
    """On the game's entity."""

    def on_tick(self) -> None:
        for player in self.sim.players.with_new_buttons():
            if armoury := player.get(Armoury):
                armoury.heed_buttons()

    @sprawl.on("fired")
    def fired(self, shot: sprawl.Shot) -> None:
        if shot.name == "remote_charge" and (player := citizen(shot.credited)):
            player[Armoury].note_charge(shot.projectile)

    @sprawl.on("damaged")
    def damaged(self, damage: sprawl.Damage) -> None:
        if victim := played_by(damage.entity):
            victim[Citizen].hurt_at = self.sim.time
        if culprit := citizen(damage.credited):
            culprit[WantedLevel].wounded(damage)

    @sprawl.on("wrecked")
    def wrecked(self, damage: sprawl.Damage) -> None:
        if culprit := citizen(damage.credited):
            culprit[WantedLevel].destroyed(damage)

    @sprawl.on("explosion")
    def blew_up(self, explosion: sprawl.Explosion) -> None:
        if culprit := citizen(explosion.credited):
            culprit[WantedLevel].commit("blast")

    @sprawl.on("boarded")
    def boarded(self, person: sprawl.Entity, vehicle: sprawl.Entity) -> None:
        if player := played_by(person):
            player[Armoury].put_away()
            player[WantedLevel].took(vehicle)

    @sprawl.on("alighted")
    def alighted(self, person: sprawl.Entity, vehicle: sprawl.Entity) -> None:
        if player := played_by(person):
            player[Armoury].got_out(vehicle)
        if vehicle.alive and (thief := citizen(vehicle.player)) and thief.character != person:
            thief[WantedLevel].commit("carjack")

    @sprawl.on("player_lost")
    def lost(self, player: sprawl.Player) -> None:
        player[WantedLevel].pardon()

    @sprawl.on("player_back")
    def came_back(self, player: sprawl.Player) -> None:
        player[Armoury].restock()
