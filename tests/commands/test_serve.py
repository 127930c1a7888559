"""`sprawl serve`, `join` and `bots`, and `play --clients`, as separate processes."""

import json
import shutil
import socket

import pytest
from servers import Caller, free_port, serving, wait_until
from test_play_games import write_game
from test_prefabs import STORED

OPEN = ("--guests", "--db=none")
BRIEFLY = ("--headless", "--ticks=30")
PICKY = """
class Rules(sprawl.Game):
    def on_join(self, player):
        assert player.name != "Eve"
        print("welcome", player.name, flush=True)

    def on_tick(self):
        raise ValueError
"""


@pytest.fixture
def world(tmp_path):
    return shutil.copytree(STORED, tmp_path / "world")


def test_bots_drive_over_a_poor_link_and_a_player_sees_them(sprawl, small_city):
    with serving(sprawl, small_city, *OPEN, "--metrics-port=0", "--json") as server:
        flags = ("--count=6", "--seconds=8", "--lag=100", "--loss=5")
        report = sprawl("bots", server.address, *flags)
        assert (report["connected"], report["dropped"]) == (6, 0)
        assert report["metres_median"] > 10
        assert report["entities_seen_median"] > 100
        assert 4 < report["kilobits_most"] <= 128
        status, text = server.get("/metrics")
        figures = dict(line.split() for line in text.splitlines() if line[0] != "#")
        assert status == 200
        assert int(figures["sprawl_bytes_sent_total"]) > 100_000
        assert (
            figures["sprawl_tick_seconds_count"] == figures['sprawl_tick_seconds_bucket{le="+Inf"}']
        )
        assert json.loads(server.get("/health")[1])["ticking"]
        assert server.get("/other")[0] == 404
        server.stop()
        assert json.loads(server.wait_for("most_players"))["most_players"] == 6


def test_play_starts_a_server_and_two_clients_with_pictures(sprawl, small_city, tmp_path):
    flags = ("--clients=2", "--lag=150", "--loss=5", "--headless", "--ticks=420", "--autopilot")
    picture = ("--screenshot", tmp_path / "view.png", "--size=160x90", "--quality=software")
    summary = sprawl("play", small_city, *flags, *picture)
    assert summary["players"] == 2
    assert summary["round_trip_ms"] >= 140
    assert summary["metres_driven"] > 5
    assert (tmp_path / "view.png").read_bytes() != (tmp_path / "view-2.png").read_bytes()


def test_another_protocol_or_world_is_told_so(sprawl, world, small_city):
    with serving(sprawl, world, *OPEN) as server:
        assert "protocol 2, and this client 999" in Caller(server, "Ann", protocol=999).refusal
        done = sprawl.run("join", server.address, small_city, *BRIEFLY, status=1)
        assert "both need the same world" in done.stderr


def test_a_client_pins_the_first_certificate(sprawl, world, tmp_path):
    port, home = free_port(socket.SOCK_DGRAM), {"XDG_CONFIG_HOME": str(tmp_path)}

    def join(data, *flags, status=0):
        keys = {"XDG_DATA_HOME": str(tmp_path / data)}
        with serving(sprawl, world, *OPEN, environment=keys, port=port) as server:
            words = ("join", server.address, *BRIEFLY, *flags)
            return sprawl.run(*words, status=status, environment=home).stderr, server.facts

    _, first = join("first")
    assert (tmp_path / "first/sprawl/server.pem").stat().st_mode & 0o077 == 0
    join("first")
    complaint, second = join("second", status=1)
    assert second["fingerprint"] in complaint
    join("second", "--trust")
    with serving(
        sprawl, world, *OPEN, "--certificate", tmp_path / "first/sprawl/server.pem"
    ) as own:
        assert own.facts["fingerprint"] == first["fingerprint"]


def test_join_registers_and_logs_in(sprawl, world, tmp_path):
    with serving(sprawl, world, "--db", tmp_path / "game.db") as server:
        words = ("join", server.address, "--name=Ann", *BRIEFLY, "--trust")
        assert "takes no guests" in sprawl.run(*words, status=1).stderr
        sprawl.run(*words, "--register", environment={"SPRAWL_PASSWORD": "long enough"})
        (tmp_path / "secret").write_text("long enough\n")
        sprawl.run(*words, "--password-file", tmp_path / "secret")
        done = sprawl.run(*words, "--login", status=1, environment={"SPRAWL_PASSWORD": "other"})
        assert "the name or the password is wrong" in done.stderr


def test_the_console_lists_and_kicks_and_a_full_server_says_so(sprawl, world):
    with serving(sprawl, world, *OPEN, "--max-players=1") as server:
        ann = Caller(server, "Ann")
        assert Caller(server, "Bob").refusal == "the server is full"
        server.command("players")
        assert server.wait_for("Ann  guest  loopback")
        server.command("kick ann be nice")
        ann.until(lambda: False)
        assert ann.refusal == "you are kicked from this server: be nice"
        server.command("stop")
        assert wait_until(lambda: server.process.poll() == 0)


def test_a_port_that_is_taken_or_empty_is_named(sprawl, world):
    with serving(sprawl, world, *OPEN) as server:
        port = server.facts["port"]
        done = sprawl.run("serve", world, *OPEN, f"--port={port}", status=1)
        assert f"cannot use UDP port {port}" in done.stderr
    assert "no server" in sprawl.run("join", server.address, *BRIEFLY, status=1).stderr


def test_a_failing_script_costs_one_player_and_not_the_game(sprawl, world, tmp_path):
    game = write_game(tmp_path / "game", PICKY)
    with serving(sprawl, game, "--world", world, *OPEN) as server:
        eve = Caller(server, "Eve")
        eve.until(lambda: False)
        assert eve.refusal == "the game has failed to take you in"
        Caller(server, "Bob")
        assert server.wait_for("welcome Bob")
        assert server.log.read_text().count("script_failed") == 4  # Eve's, and three of the tick's.
    assert "nope" in sprawl.run("serve", world, *OPEN, "--vehicle=nope", status=1).stderr


def test_a_second_start_keeps_the_first_replay_and_another_folder_has_its_own_database(
    sprawl, world, tmp_path
):
    for folder in (world, shutil.copytree(world, tmp_path / "twin")):
        with serving(sprawl, folder, "--record", tmp_path / "last.replay") as server:
            assert not server.facts["resumed"]
            server.stop()
    assert len(list(tmp_path.glob("last*.replay"))) == 2
