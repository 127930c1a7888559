from itertools import pairwise

import pytest
import sprawl

RULES = """
    class Score(sprawl.Behaviour):
        points: int = 0

        @sprawl.remote
        def claim(self, player, points: int):
            self.points += points

    class Rules(sprawl.Game):
        log: tuple[str, ...] = ()

        def on_join(self, player):
            player.team = ("red", "blue")[len(self.sim.players) % 2]
            player.add(Score)
            player.respawn()

        def on_respawn(self, player):
            self.log += (f"{player.name} is back",)

        def on_quit(self, player):
            self.log += (f"{player.name} quits with {player[Score].points}",)

        @sprawl.remote
        def echo(self, player, where: sprawl.Vec3, items: list[str]):
            player.call("heard", where.x, items)
"""


class Ear:
    @sprawl.remote
    def heard(self, x: float, items):
        self.last = x, items


@pytest.fixture
def sim(make_game, town):
    return sprawl.Simulation(make_game(RULES, world=town), seed=2)


def test_players_join_respawn_and_leave(sim, tmp_path):
    ann, bob = sim.players.join("Ann"), sim.players.join("Bob")
    assert (sim.players.team("blue"), sim.players.team("red")) == ([ann], [bob])
    old, place = ann.body, sim.roads.start(5)
    car = ann.respawn(at=place)
    assert not old.alive
    assert car.children[0].player is ann
    assert (*car.position, *car.forward) == pytest.approx((*place[0], *place[1]), abs=0.01)
    with pytest.raises(sprawl.Error, match="zeppelin"):
        ann.respawn("zeppelin")
    assert ann.body == car
    sim._host.calls.to_server(ann, "claim", [3])
    sim.tick()
    sim.players.leave(ann)
    assert sim.game.log[2:] == ("Ann is back", "Ann quits with 3")
    assert not car.alive
    with pytest.raises(sprawl.DestroyedError):
        _ = ann.position
    sim.save(tmp_path / "save")
    sim.load(tmp_path / "save")
    assert list(sim.players) == [bob]
    assert (bob.name, bob.team, bob.body.player) == ("Bob", "red", bob)


def test_a_frozen_player_ignores_the_throttle(sim):
    ann = sim.players.join()
    ann.frozen, ann.input.throttle, start = True, 1, ann.position
    sim.run(2)
    assert ann.position.distance(start) < 0.3
    ann.frozen = False
    sim.run(5, until=lambda: ann.body.vehicle.speed > 10)
    ann.input.hold("handbrake")
    assert ann.input.pressed("handbrake")
    sim.tick()
    assert (ann.input.held("handbrake"), ann.input.pressed("handbrake")) == (True, False)


def test_the_autopilot_leaves_the_games_actions_alone(make_game, town):
    game = f'<game version="1" name="T" world="{town}"><action name="horn" keys="h"/></game>'
    sim = sprawl.Simulation(make_game("", {"game.xml": game}))
    ann = sim.players.join()
    ann.autopilot = True
    ann.input.hold("horn")
    sim.tick(5)
    assert ann.input.throttle > 0
    assert ann.input.held("horn")


def test_calls_are_checked_copied_and_late(sim):
    ann, calls, ear, items = sim.players.join(), sim._host.calls, Ear(), ["a"]
    with pytest.raises(TypeError, match="items must be"):
        calls.to_server(ann, "echo", [(1, 2, 3), [1]])
    with pytest.raises(ValueError, match="remote method 'on_quit'"):
        calls.to_server(ann, "on_quit", [])
    calls.to_server(ann, "echo", [(1, 2, 3), items])
    items.clear()
    sim.tick()
    calls.deliver(ann, ear)
    assert ear.last == (1, ["a"])


def test_a_client_can_read_but_change_nothing(sim):
    ann = sim.players.join()
    before = sim.state_hash
    changes = [
        ann.respawn,
        ann.body.destroy,
        sim.create,
        sim.players.join,
        lambda: sim.random,
        lambda: sim.send("x"),
        lambda: setattr(ann, "team", "x"),
        lambda: setattr(sim.game, "log", ()),
        lambda: setattr(ann.body, "position", (0, 0, 0)),
    ]
    with sim._host.client_side():
        assert sim.ground(ann.position.x, ann.position.z).surface == "road"
        for change in changes:
            with pytest.raises(sprawl.Error, match="client cannot"):
                change()
    assert sim.state_hash == before


def test_routes_keep_to_the_roads(sim):
    start = sim.roads.start(1)
    tour = sim.roads.tour(start, 1500, seed=3)
    assert tour.length == pytest.approx(1500, abs=1)
    route = sim.roads.route(start, tour.at(1500))
    assert route.points[-1].distance(tour.points[-1]) < 5
    assert sum(a.distance(b) for a, b in pairwise(route.points)) == pytest.approx(route.length)
    for metres in range(0, int(route.length), 20):
        place = route.at(metres).position
        assert sim.roads.nearest(place).position.distance(place) < 15
    behind = start.position - start.direction * 5
    assert sim.roads.route(start, behind).length > 50


def test_the_autopilot_passes_its_waypoints_in_order(sim):
    ann = sim.players.join()
    goals = [sim.roads.nearest(point) for point in [(200, 0, 0), (-100, 0, 150), (0, 0, -150)]]
    ann.autopilot, ann.waypoints = True, goals
    for goal in goals:
        sim.run(200, until=lambda: ann.position.distance(goal.position) < 6)  # noqa: B023
    assert ann.waypoints == ()


def test_threads_do_not_change_a_scripted_game(make_game, town):
    hashes = set()
    for threads in (1, 2):
        sim = sprawl.Simulation(make_game(RULES, world=town), threads=threads)
        for name in "ab":
            sim.players.join(name).autopilot = True
        sim.run(5)
        hashes.add(sim.state_hash)
    assert len(hashes) == 1


def test_a_car_tuned_wrongly_outside_the_world_still_saves(sim, tmp_path):
    ann = sim.players.join()
    ann.body.add("gearbox", shift_down=0.9)
    ann.position = (3000, 0, 0)
    sim.tick(2)
    sim.save(tmp_path / "save")
    sim.load(tmp_path / "save")
    assert ann.body.gearbox.shift_down == 0.9
