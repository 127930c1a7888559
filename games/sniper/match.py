"""The team battle that a server plays: one side holds the post, and the other comes to take it."""

import sprawl
from crew import PAINTS, SIDES, Crew, Side, Volunteer, fit_tanks, other
from defender import Defender
from field import POST_METRES, at_post, from_post, on_ground
from raider import Raider

LEAST_TANKS = 3  # Of a side. The game drives those for which there is no player.
MATCH_SECONDS = 300.0  # After which the hill has won.
CAPTURE_SECONDS = 30.0
VALLEY_METRES = 440.0  # North of the post.
SPOTTED_SECONDS = 4.0  # For which a tank stays known after it was seen, or has fired.
STEP = 0.25  # Seconds.


def station(side: Side, place: int) -> sprawl.Vec3:
    """Lines of five, from the middle outwards. Its height is left at zero."""
    row, file = divmod(place, 5)
    across = (file + 1) // 2 * (-1) ** file
    if side == "hill":
        return at_post(7 * across, -10 + 32 * row)
    return at_post(18 + 22 * across, -VALLEY_METRES - 14 * row)


class Match(sprawl.Behaviour):
    """On the game's entity. It keeps the game's `state`, `seconds` and `capture`."""

    winner: str = ""  # The side that has won the last battle.
    left: tuple[int, int] = (0, 0)  # Fit tanks, in the order of `SIDES`.

    def on_start(self) -> None:
        self.sim.every(STEP, self.review)

    def welcome(self, player: sprawl.Player) -> None:
        """One who comes late takes over a tank that the game has driven, or waits."""
        player.team = side = min(SIDES, key=lambda one: len(self.sim.players.team(one)))
        player.add(Volunteer)
        player.add(Defender)
        player.position = station(side, 0)  # Wakes what an earlier battle has left there.
        for tank in self.sim.entities(Raider):
            if tank[Raider].battle != self.sim.game.number:
                tank.destroy()
        if self.sim.game.state != "fighting":
            self.deploy(side, self.free_place(side), player)
        elif spare := [tank for tank in fit_tanks(self.sim, side) if tank.has(Raider)]:
            self.take_over(spare[0], player)
        self.keep_secrets()

    def see_off(self, player: sprawl.Player) -> None:
        if self.sim.game.state == "fighting" and player[Defender].fighting and player.body:
            self.take_over(player.body, None)

    def change_side(self, player: sprawl.Player) -> None:
        if self.sim.game.state != "fighting":
            player.team = side = other(player.team)
            self.deploy(side, self.free_place(side), player)

    def free_place(self, side: Side) -> int:
        taken = {tank[Crew].place for tank in self.sim.entities(Crew) if tank[Crew].side == side}
        return min(set(range(len(taken) + 1)) - taken)

    def take_over(self, tank: sprawl.Entity, player: sprawl.Player | None) -> None:
        side, place, points = tank[Crew].side, tank[Crew].place, tank.health.points
        pose = tank.position, tank.forward
        tank.destroy()
        self.deploy(side, place, player, pose).health.points = points

    def deploy(
        self,
        side: Side,
        place: int,
        player: sprawl.Player | None,
        pose: tuple[sprawl.Vec3, sprawl.Vec3] | None = None,
    ) -> sprawl.Entity:
        game = self.sim.game
        spot, facing = pose or (station(side, place), sprawl.Vec3(z=-1 if side == "hill" else 1))
        if player:
            if player.body:
                player.body.destroy()
            player.position = spot  # Wakes the ground there.
        spot = spot if pose else self.clear_ground(spot, side)
        if player:
            tank = player.respawn("defender_tank", at=spot, facing=facing)
            player.add(Defender)
            player.frozen = game.state != "fighting"
        else:
            tank = self.sim.spawn("defender_tank", at=spot, facing=facing)
            tank.add(Raider, skill=game.skill, battle=game.number, holds=side == "hill")
        tank.tint = PAINTS[side]
        tank.add(Crew, side=side, place=place)
        self.keep_secrets()
        return tank

    def clear_ground(self, spot: sprawl.Vec3, side: Side) -> sprawl.Vec3:
        """In the valley, a rock or a tree may stand on a station."""
        tries = [on_ground(self.sim, spot - (0, 0, 5 * step)) for step in range(8)]
        free = (one for one in tries if side == "hill" or not self.sim.near(one, 5))
        return next(free, tries[0]) + sprawl.Vec3(y=0.2)

    def review(self) -> None:
        game, players = self.sim.game, self.sim.players
        if game.state == "fighting" and not players:
            self.finish("hill")
        elif game.state == "fighting":
            self.spot()
            self.judge()
        elif players and all(player[Volunteer].ready for player in players):
            self.begin()
        self.keep_secrets()

    def begin(self) -> None:
        game, players = self.sim.game, self.sim.players
        for tank in self.sim.entities(Crew):
            tank.destroy()
        game.state, game.number = "fighting", game.number + 1
        game.seconds = game.capture = 0.0
        size = max(LEAST_TANKS, *(len(players.team(side)) for side in SIDES))
        for side in SIDES:
            for place, player in enumerate(players.team(side)):
                player[Volunteer].ready = False
                self.deploy(side, place, player)
        for side in SIDES:
            for place in range(len(players.team(side)), size):
                self.deploy(side, place, None)
        self.left = size, size
        players.call("match_began")

    def judge(self) -> None:
        game = self.sim.game
        hill, valley = (fit_tanks(self.sim, side) for side in SIDES)
        self.left = len(hill), len(valley)
        game.seconds += STEP
        at_it = any(from_post(tank.position) < POST_METRES for tank in valley)
        game.capture = min(max(game.capture + (STEP if at_it else -STEP) / CAPTURE_SECONDS, 0), 1)
        if not hill or game.capture == 1:
            self.finish("valley")
        elif not valley or game.seconds >= MATCH_SECONDS:
            self.finish("hill")

    def finish(self, winner: Side) -> None:
        self.sim.game.state, self.winner = "won" if winner == "hill" else "overrun", winner
        teams = {side: [player.name for player in self.sim.players.team(side)] for side in SIDES}
        self.sim.record_result(self.sim.game.number, {"winner": winner, "teams": teams})
        for tank in self.sim.entities(Raider):
            tank.halt()
        for player in self.sim.players:
            player.frozen = True
            player[Volunteer].victories += player.team == winner
            player.call("finished", "victory" if player.team == winner else "defeat")

    @sprawl.on("wrecked")
    def count_wreck(self, damage: sprawl.Damage) -> None:
        tank, player = damage.entity, damage.credited
        if player and player.present and tank.alive and tank.has(Crew):
            player[Defender].kills += tank[Crew].side != player.team
            player.call("scored", "destroyed")

    # A client is sent no enemy that its side has not spotted, so it has none to cheat with.

    def spot(self) -> None:
        for side in SIDES:
            watchers = fit_tanks(self.sim, other(side))
            for tank in fit_tanks(self.sim, side):
                if any(watcher.can_see(tank) for watcher in watchers):
                    tank[Crew].shown_until = self.sim.time + SPOTTED_SECONDS

    @sprawl.on("fired")
    def give_away(self, shot: sprawl.Shot) -> None:
        if shot.owner and shot.owner.alive and (crew := shot.owner.root.get(Crew)):
            crew.shown_until = self.sim.time + SPOTTED_SECONDS
            self.keep_secrets()

    def keep_secrets(self) -> None:
        for tank in self.sim.entities(Crew):
            unseen = self.sim.time >= tank[Crew].shown_until and tank.health.state != "wrecked"
            for player in self.sim.players:
                player.hide(tank, unseen and player.team != tank[Crew].side)
