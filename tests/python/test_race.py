"""The game that `sprawl new` makes."""

import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
import sprawl

GAMES = Path(__file__).resolve().parents[2] / "games"
RACE = GAMES / "template"


def state(player):
    return player["racer"].state


def results(client):
    return [[cell.text for cell in row.children] for row in client.results["table"].children]


def test_two_players_race_to_the_finish_line(town):
    sim = sprawl.Simulation(RACE, world=town)
    players = [sim.players.join(name) for name in ("Ann", "Bob")]
    clients = [sprawl.Client.open(player) for player in players]
    sim.run(until=lambda: sim.game.under_way, seconds=1)
    gates, nearest = sim.game.gates, {}
    for player in players:
        player.autopilot = True

    def all_home():
        for player in players:
            for gate in gates:
                metres = player.position.distance(gate)
                nearest[player, gate] = min(metres, nearest.get((player, gate), metres))
        return all(client.results.visible for client in clients)

    sim.run(until=all_home, seconds=240)
    assert len(gates) == 6
    assert max(nearest.values()) < 9
    assert [state(player) for player in players] == ["finished", "finished"]
    assert results(clients[0]) == results(clients[1])
    (winner, best), (_, second) = results(clients[0])
    assert "0:30" < best < second
    for player, client in zip(players, clients, strict=True):
        assert client.results["verdict"].text == (
            "You won!" if player.name in winner else "Finished"
        )

    clients[0].results["again"].click()
    clients[1].results["back"].click()
    sim.run(seconds=1)
    assert clients[0].hud["waiting"].visible
    clients[1].menu["start"].click()
    sim.run(until=lambda: state(players[0]) == "racing", seconds=1)
    assert sim.game.gates != gates


def test_gates_count_only_in_order_and_a_straggler_runs_out_of_time(town):
    sim = sprawl.Simulation(RACE, world=town)
    ann, bob = sim.players.join("Ann"), sim.players.join("Bob")
    for player in sim.players:
        sim.game.ready(player, 300)
    sim.run(seconds=4)
    newcomer = sim.players.join("Cy")
    for gate, passed in [(1, 0), (0, 1), (1, 2)]:
        ann.respawn(at=sim.game.gates[gate], facing=(1, 0, 0))
        sim.tick(5)
        assert ann["racer"].gates_passed == passed
    sim.run(seconds=44)
    assert state(bob) == "racing"
    sim.run(seconds=2)
    assert [state(player) for player in (ann, bob, newcomer)] == ["finished", "out", "idle"]


@pytest.mark.parametrize("seconds", [1.5, 8])
def test_a_saved_race_goes_on_to_its_end(town, tmp_path, seconds):
    sim = sprawl.Simulation(RACE, world=town)
    sim.players.join("Ann").autopilot = True
    sim.game.ready(sim.players[0], 300)
    sim.run(seconds=seconds)
    sim.save(tmp_path / "race.save")
    sim = sprawl.Simulation(RACE, world=town, load=tmp_path / "race.save")
    sim.run(until=lambda: state(sim.players[0]) == "finished", seconds=90)


@pytest.mark.parametrize("ticks", [60, 240])
def test_a_player_may_give_up_and_start_again(town, ticks):
    sim = sprawl.Simulation(RACE, world=town)
    client = sprawl.Client.open(sim.players.join("Ann"))
    client.step(ticks)
    client.step(3, hold=["give_up"])
    assert client.results["verdict"].text == "Did not finish"
    client.results["again"].click()
    sim.run(until=lambda: state(client.player) == "racing", seconds=4)
    assert client.player.frozen


def test_an_edit_during_a_race_shapes_the_next(town, tmp_path):
    game = shutil.copytree(RACE, tmp_path / "race")
    sim = sprawl.Simulation(game, world=town)
    ann = sim.players.join("Ann")
    client, ann.autopilot = sprawl.Client.open(ann), True
    sim.run(until=lambda: ann["racer"].gates_passed == 1)
    rules = game / "main.py"
    rules.write_text(rules.read_text().replace("GATE_SPACING = 150", "GATE_SPACING = 300"))
    sim.reload()
    sim.run(until=lambda: ann["racer"].gates_passed == 2)
    assert client.hud["gates"].text == "2 / 6"
    sim.players.leave(ann)
    sim.tick()
    sim.players.join("Bob")
    assert len(sim.game.gates) == 3


def test_a_world_with_no_roads_is_refused_by_name(plain):
    with pytest.raises(sprawl.Error, match="needs a world with roads"):
        sprawl.Simulation(RACE, world=plain).players.join()


@pytest.mark.parametrize("game", ["template", "city"])
def test_russian_has_every_text(game):
    english, russian = (
        {
            string.get("key")
            for string in ElementTree.parse(GAMES / game / "languages" / name).getroot()
        }
        for name in ("en.xml", "ru.xml")
    )
    assert english == russian
