"""Hold the post on the hill against three waves of tanks. On a server, match.py has the rules."""

import math
from typing import Literal

import sprawl
import view  # noqa: F401  (The engine finds the client among the modules that this one imports.)
from defender import Defender
from field import DESERTION_METRES, POST_METRES, at_post, flat, from_post, on_ground
from match import Match
from raider import Raider

WAVES = (2, 3, 4)  # Tanks.
PAUSE_SECONDS = 8.0  # Before each wave.
CAPTURE_SECONDS = 30.0  # That raiders need at the post, or twice that if it is only deserted.
REPAIR_POINTS = 300.0  # After each wave.
START_METRES = 500.0  # From the post.


class Battle(sprawl.Game):
    state: Literal["briefing", "fighting", "won", "overrun", "wrecked"] = "briefing"
    skill: float = 1.0  # Of the raiders' gunners.
    waves: int = len(WAVES)
    wave: int = 0  # That have come so far.
    raiders_left: int = 0
    pause: float = 0.0  # Seconds until the next wave.
    capture: float = 0.0  # The post falls at 1.
    seconds: float = 0.0
    number: int = 0  # Of battles begun.

    def on_wake(self) -> None:
        if self.sim.online:  # A server that starts again drops the battle that it had.
            self.state, self.number = "briefing", self.number + 1
            self.entity.add(Match)

    def on_join(self, player: sprawl.Player) -> None:
        if self.sim.online:
            self.entity[Match].welcome(player)
        else:
            self.deploy(player)

    def on_quit(self, player: sprawl.Player) -> None:
        if self.sim.online:
            self.entity[Match].see_off(player)

    @sprawl.remote
    def change_side(self, player: sprawl.Player) -> None:
        if self.sim.online:
            self.entity[Match].change_side(player)

    def deploy(self, player: sprawl.Player) -> None:
        """Puts the player in a new tank on the brow of the hill."""
        number = list(self.sim.players).index(player)
        spot = at_post(6 * ((number + 1) // 2) * (-1) ** number, -10)
        player.position = spot  # Wakes the ground there.
        player.respawn("defender_tank", at=on_ground(self.sim, spot), facing=(0, 0, -1))
        player.add(Defender)

    @sprawl.remote
    def begin(self, player: sprawl.Player, skill: float = 1.0) -> None:
        if self.state == "fighting" or self.sim.online:
            return
        if self.state != "briefing":
            for each in self.sim.players:
                self.deploy(each)
            for raider in self.sim.entities(Raider):
                raider.destroy()
        self.state, self.skill, self.pause = "fighting", min(max(skill, 0.25), 4.0), PAUSE_SECONDS
        self.number += 1
        self.wave = self.raiders_left = 0
        self.capture = self.seconds = 0.0

    def on_tick(self) -> None:
        if self.state != "fighting" or self.sim.online:
            return
        self.seconds += sprawl.TICK_SECONDS
        if self.raiders_left == 0:
            self.pause -= sprawl.TICK_SECONDS
            if self.pause <= 0:
                self.send_wave()
        if self.sim.ticks_run % 15 == 0:
            self.contest_post(15 * sprawl.TICK_SECONDS)

    def send_wave(self) -> None:
        count = WAVES[self.wave]
        bearings = [1.3 * ((place + 0.5) / count - 0.5) for place in range(count)]
        spots = [self.find_start(bearing) for bearing in bearings]
        if None in spots:  # Nobody is near enough for the ground there to be awake.
            self.pause = 1.0
            return
        for spot in filter(None, spots):
            tank = self.sim.spawn("raider_tank", at=spot, facing=flat(at_post() - spot))
            tank.add(Raider, skill=self.skill, battle=self.number)
        self.wave, self.raiders_left = self.wave + 1, count
        self.sim.players.call("wave_came", self.wave, count)

    def find_start(self, bearing: float) -> sprawl.Vec3 | None:
        """Open, level ground at about that many radians east of north."""
        for _ in range(30):
            angle = bearing + self.sim.random.uniform(-0.12, 0.12)
            metres = START_METRES + self.sim.random.uniform(-25, 25)
            spot = at_post(metres * math.sin(angle), -metres * math.cos(angle))
            hit = self.sim.ground(spot.x, spot.z)
            if hit and hit.surface == "terrain" and not self.sim.near(hit.position, 9):
                return hit.position + sprawl.Vec3(0, 0.3, 0)
        return None

    def contest_post(self, seconds: float) -> None:
        raiders = [tank for tank in self.sim.entities(Raider) if tank[Raider].fighting]
        if any(from_post(tank.position) < POST_METRES for tank in raiders):
            rate = 1.0
        elif all(from_post(player.position) > DESERTION_METRES for player in self.sim.players):
            rate = 0.5
        else:
            rate = -1.0
        self.capture = min(max(self.capture + rate * seconds / CAPTURE_SECONDS, 0.0), 1.0)
        if self.capture == 1:
            self.finish("overrun")
        elif not any(player[Defender].fighting for player in self.sim.players):
            self.finish("wrecked")

    @sprawl.on("wrecked")
    def count_wreck(self, damage: sprawl.Damage) -> None:
        in_waves = self.state == "fighting" and not self.sim.online
        if in_waves and damage.entity.alive and damage.entity.has(Raider):
            if player := damage.credited:
                player[Defender].kills += 1
                player.call("scored", "destroyed")
            self.raiders_left -= 1
            if self.raiders_left == 0:
                self.end_wave()

    def end_wave(self) -> None:
        if self.wave == len(WAVES):
            self.finish("won")
            return
        self.pause = PAUSE_SECONDS
        for player in self.sim.players:
            player[Defender].repair(REPAIR_POINTS)

    def finish(self, verdict: Literal["won", "overrun", "wrecked"]) -> None:
        self.state = verdict
        for tank in self.sim.entities(Raider):
            tank.halt()
        self.sim.players.call("finished", verdict)
