"""The rules of a checkpoint race, for any number of players. Edit them while you play."""

import sprawl
import view  # noqa: F401  The game is made of whatever this file imports.
from racer import Racer

GATE_SPACING = 150  # Metres of road from one gate to the next.
GRID_SPACING = 8  # Metres from one car to the next at the start.
GRACE_SECONDS = 45  # How long the others have once somebody has finished.
GATE_COLOUR = "#ff6a13"
PAINTS = ("#c8342b", "#1f6fc2", "#e9a21b", "#1e9e7e", "#8a4fc8", "#f0f0ec")


def straight(route: sprawl.Route, metres: float) -> sprawl.RoadPlace:
    """A place a little before `metres`, as clear of corners as may be."""

    def bend(middle: float) -> float:
        before, after = route.at(middle - 20), route.at(middle + 20)
        return round(1 - before.direction.dot(after.direction), 2)

    return route.at(min((metres - back for back in range(20, 70, 5)), key=bend))


class Gate(sprawl.Behaviour):
    number: int = 0

    def on_enter(self, other: sprawl.Entity) -> None:
        if other.player:
            self.sim.game.pass_gate(other.player, self.number)


class Race(sprawl.Game):
    metres: float = 900.0
    route: sprawl.Route | None = None
    gates: tuple[sprawl.Vec3, ...] = ()
    course: sprawl.Entity | None = None  # The gates are its children.
    under_way: bool = False
    start_time: float = 0.0

    def on_start(self) -> None:
        self.start(self.gather)

    def on_join(self, player: sprawl.Player) -> None:
        player.add(Racer)
        player.respawn()
        if not self.under_way:
            self.line_up()

    def on_respawn(self, player: sprawl.Player) -> None:
        if player.body and player.body.name == "sedan":  # Other vehicles keep their own paint.
            player.body.tint = PAINTS[self.sim.players.index(player) % len(PAINTS)]

    @sprawl.remote
    def ready(self, player: sprawl.Player, metres: float) -> None:
        if player[Racer].state != "racing":
            player[Racer].state = "ready"
            self.metres = min(max(metres, 300), 10_000)  # A client may send anything.

    @sprawl.remote
    def give_up(self, player: sprawl.Player) -> None:
        if player[Racer].state == "racing":
            player[Racer].state = "out"

    @sprawl.remote
    def hoot(self, player: sprawl.Player) -> None:
        self.sim.players.call("hooted", player.position)

    # A race is three tasks, each of which starts the next.

    async def gather(self) -> None:
        self.under_way = False
        await self.sim.until(lambda: self.states() == {"ready"})
        self.under_way = True
        self.line_up()
        for player in self.sim.players:
            player.add(Racer, state="racing")
        self.start(self.count_down, 3)

    async def count_down(self, first: int) -> None:
        for count in range(first, 0, -1):
            self.sim.checkpoint(first=count)  # A save made now goes on from this number.
            self.start_time = self.sim.time + count
            self.sim.players.call("counted", count)
            await self.sim.seconds(1)
        self.sim.players.call("counted", 0)
        for player in self.sim.players:
            player.frozen = False
        self.start(self.referee)

    async def referee(self) -> None:
        await self.sim.until(lambda: "finished" in self.states() or "racing" not in self.states())
        all_home = self.sim.until(lambda: "racing" not in self.states())
        await self.sim.first(all_home, self.sim.seconds(GRACE_SECONDS))
        for player in self.sim.players:
            self.give_up(player)
        self.start(self.gather)

    def states(self) -> set[str]:
        return {player[Racer].state for player in self.sim.players}

    def pass_gate(self, player: sprawl.Player, number: int) -> None:
        racer = player[Racer]
        if racer.state == "racing" and number == racer.gates_passed:
            racer.gates_passed += 1
            racer.seconds = self.sim.time - self.start_time
            if racer.gates_passed == len(self.gates):
                racer.state = "finished"
            player.call("passed_gate")

    def line_up(self) -> None:
        """Lays a new course from where the first player is, and puts everybody on the grid."""
        roads, grid = self.sim.roads, GRID_SPACING * len(self.sim.players)
        start = roads.nearest(self.sim.players[0].position) or roads.start()
        seed = self.sim.random.getrandbits(32)
        route = roads.tour(start, grid + self.metres, seed) if start else None
        if route is None:
            raise sprawl.Error("a race needs a world with roads")
        self.lay_course(route, start_line=grid + 6)
        for row, player in enumerate(self.sim.players):
            player.respawn(at=route.at(GRID_SPACING * row))
            player.frozen = True
            player.waypoints = self.gates  # For the autopilot.

    def lay_course(self, route: sprawl.Route, start_line: float) -> None:
        if self.course:
            self.course.destroy()
        self.course = self.sim.create(at=route.at(0))
        self.build_arch("finish_gate", route.at(start_line))
        length = route.length - start_line
        count = max(1, round(length / GATE_SPACING))
        places = [straight(route, start_line + length * (n + 1) / count) for n in range(count)]
        for number, place in enumerate(places):
            gate = self.build_arch("gate" if number < count - 1 else "finish_gate", place)
            gate.add("trigger", size=(15, 10, 4), centre=(0, 3, 0), notices="players")
            gate.add(Gate, number=number)
        self.route, self.gates = route, tuple(place.position for place in places)

    def build_arch(self, prefab: str, lane: sprawl.RoadPlace) -> sprawl.Entity:
        """Stands it over both sides of the road."""
        oncoming = self.sim.roads.nearest(lane, facing=-lane.direction, radius=9) or lane
        middle = (lane.position + oncoming.position) / 2
        arch = self.sim.spawn(prefab, at=middle, facing=lane.direction, parent=self.course)
        arch.tint = GATE_COLOUR
        return arch
