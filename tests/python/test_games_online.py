"""The games that come with the engine, on a server."""

from pathlib import Path

import sprawl
from test_replication import copy_of, kind

GAMES = Path(__file__).resolve().parents[2] / "games"


def press(net, client, action):
    for keys in ([action], []):
        net.hold(client, *keys)
        net.run(0.7)


def test_two_roam_the_city_and_one_is_hunted(network, town):
    net = network(GAMES / "city", world=town, lag=100, loss=2)
    ann, bob = net.join("Ann"), net.join("Bob")
    net.player(bob).respawn(at=net.player(ann).position, driver="person")
    net.run(2)
    assert net.player(ann).position.distance(net.player(bob).position) > 3
    assert [one.name for one in ann.neighbours.near] == ["Bob"]

    for action in ("enter", "next_weapon"):
        press(net, ann, action)
    assert ann.hud["rounds"].text == "120"
    assert copy_of(bob, net.player(ann)[kind(net, "armoury")].held).name == "pistol"

    net.player(ann)[kind(net, "wanted_level")].raise_to(50)
    net.run(until=lambda: ann.sim.entities(kind(ann, "police_patrol")), seconds=20)
    assert (ann.hud["stars"].visible, bob.hud["stars"].visible) == (True, False)
    press(net, ann, "new_car")
    assert ann.player.body.has("vehicle")
    ann.online.leave()
    net.run(2)
    assert net.ending(bob) is None


def tanks(owner, side):
    crew = kind(owner, "crew")
    return [tank for tank in owner.sim.entities(crew) if tank[crew].side == side]


def start(net, *clients):
    net.run(1)
    for client in clients:
        assert client.lobby.screen.visible
        assert net.sim.game.state != "fighting"
        client.lobby.screen["ready"].on_click()
        net.run(1)
    assert net.sim.game.state == "fighting"


def test_two_fight_a_team_battle_to_its_end_and_play_again(network):
    net = network(GAMES / "sniper", lag=100, loss=2)
    ann, bob = net.join("Ann"), net.join("Bob")
    assert (ann.player.team, bob.player.team) == ("hill", "valley")
    start(net, ann, bob)
    assert [len(tanks(net, side)) for side in ("hill", "valley")] == [3, 3]
    assert len(tanks(bob, "valley")) == 3

    crew, unspotted, spotted = kind(net, "crew"), 0, 0
    while net.sim.game.state == "fighting":
        net.run(1)
        for tank in tanks(net, "valley"):
            if tank.health.state != "wrecked" and net.sim.time > tank[crew].shown_until + 1:
                assert copy_of(ann, tank) is None
                unspotted += 1
            spotted += copy_of(ann, tank) is not None
    assert unspotted > 0
    assert spotted > 0
    assert any(tank.health.state == "wrecked" for tank in net.sim.entities(crew))

    net.run(4)
    bob.lobby.screen["side"].on_click()
    start(net, ann, bob)
    assert bob.player.team == "hill"
    assert all(tank.health.points == 1400 for tank in net.sim.entities(crew))
    assert [tank.player for tank in tanks(net, "valley")] == [None] * 3


def test_the_game_gives_up_a_tank_to_a_latecomer_and_takes_it_back(network):
    net = network(GAMES / "sniper")
    start(net, net.join("Ann"))
    bob = net.join("Bob")
    net.player(bob).body.health.points = 700
    assert len(tanks(net, "valley")) == 3
    bob.online.leave()
    net.run(1)
    assert sorted(tank.health.points for tank in tanks(net, "valley")) == [700, 1400, 1400]


def test_the_template_race_starts_when_both_are_ready(network, town):
    net = network(GAMES / "template", world=town, lag=100)
    ann, bob = net.join("Ann"), net.join("Bob")
    net.run(until=lambda: net.sim.game.under_way and not ann.player.frozen, seconds=20)
    start_line = bob.player.position
    net.hold(bob, "throttle")
    net.run(2)
    assert ann.sim.players[1].position.distance(start_line) > 3
    assert isinstance(ann.sim.game.route, sprawl.Route)


def test_a_latecomer_waits_when_no_tank_is_free_and_a_restart_drops_the_battle(network, tmp_path):
    with network(GAMES / "sniper", db=tmp_path / "game.db") as net:
        start(net, net.join("Ann"), net.join("Bob"))
        for tank in tanks(net, "hill"):
            if not tank.player:
                tank.damage(1e6)
        net.run(1)
        cat = net.join("Cat")
        net.run(1)
        assert (cat.player.team, cat.player.body) == ("hill", None)
        assert cat.lobby.screen.visible
    net = network(GAMES / "sniper", db=tmp_path / "game.db")
    ann = net.player(net.join("Ann"))
    assert (net.sim.game.state, tanks(net, "hill")) == ("briefing", [ann.body])
