"""A living city, with weapons, police and missions. A bare world is played with this game."""

import missions
import sprawl
import view  # noqa: F401  The game is made of whatever this file imports.
from armoury import Armoury
from citizen import Citizen
from switchboard import Switchboard
from wanted import WantedLevel

PAINTS = ("#c8342b", "#e9a21b", "#1f6fc2", "#1e9e7e", "#e2641f")
CRASH_DAMAGE = 35  # Points for each 10 m/s of a collision.
DAY_MINUTES = 48


class City(sprawl.Game):
    def on_wake(self) -> None:
        """A save may be from a city that had no life in it yet."""
        if not self.entity.has("sprawl.population"):
            self.entity.add("sprawl.population")
            self.entity.add("sprawl.combat", crash_damage=CRASH_DAMAGE)
        if not self.entity.has("sprawl.sky"):
            self.entity.add("sprawl.sky", day_minutes=DAY_MINUTES)
        if not self.entity.has(Switchboard):
            self.entity.add(Switchboard)
        self.start(self.welcome_everybody)

    def on_join(self, player: sprawl.Player) -> None:
        player.respawn(at=player.last_position, driver=Citizen.PREFAB)
        self.welcome(player)

    def on_respawn(self, player: sprawl.Player) -> None:
        if player.body and player.body.name == "sedan":  # Other vehicles keep their own paint.
            player.body.tint = self.sim.random.choice(PAINTS)
        if player.character:
            player.character.tint = Citizen.SHIRT

    async def welcome_everybody(self) -> None:
        for player in self.sim.players:
            self.welcome(player)

    def welcome(self, player: sprawl.Player) -> None:
        if player.has(Citizen):
            return
        if player.body and player.body.has("vehicle") and not player.character:
            player.add_driver(Citizen.PREFAB).tint = Citizen.SHIRT
        player.add(Citizen, home=player.position)
        player.add(Armoury)
        player.add(WantedLevel)
        if not self.sim.entities(missions.MissionOffer):
            missions.offer_all(self.sim, player)
