"""`sprawl cluster` on one machine, its split of a world, and rooms."""

import json
import os
import signal
import subprocess
from collections import Counter
from contextlib import closing

import pytest
from _sprawl import Error
from clusters import Cluster, Valkey, call
from program import ROOT
from servers import Served, wait_until
from sprawl._cluster.plan import BEYOND, split_as_given, split_by_density

WORLD = 0, 0, 1280, 1280  # Ten sectors by ten.
MATCHES = """
import json, time
import sprawl

class Rules(sprawl.Game):
    rounds: int = 0

    def on_join(self, player):
        pass

    def on_start(self):
        time.sleep(1.5)  # For longer than the lease.

    @sprawl.remote
    def play(self, player):
        self.start(self.play_rounds)

    async def play_rounds(self):
        while self.rounds < 200:
            self.rounds = number = self.rounds + 1
            self.sim.record_result(number, [sorted(one.name for one in self.sim.players), number])
            await self.sim.commit()
            print(json.dumps(["stored", number]) + "\\n", end="", flush=True)
"""


def test_the_split_shares_out_the_town_and_not_the_land():
    kinds = bytes(3 if x >= 6 and z < 2 else 0 for z in range(10) for x in range(10))
    cells = split_by_density(WORLD, kinds, 4)
    town = [(128 * x + 64, 128 * z + 64) for x in range(6, 10) for z in range(2)]
    shares = [sum(w <= x < e and n <= z < s for x, z in town) for w, n, e, s in cells.values()]
    assert shares == [2, 2, 2, 2]
    assert split_as_given(WORLD, list(cells.values())) == cells
    assert split_by_density(WORLD, kinds, 1) == {"1": (-BEYOND, -BEYOND, BEYOND, BEYOND)}
    with pytest.raises(Error, match="too small for 101 cells"):
        split_by_density(WORLD, kinds, 101)


@pytest.mark.parametrize(
    ("cells", "complaint"),
    [
        ([(0, 0, 640, 1280)], "leave out part of the world, which is 0,0,1280,1280"),
        ([(0, 0, 640, 1280), (512, 0, 1280, 1280)], "overlaps"),
        ([(0, 0, 600, 1280), (600, 0, 1280, 1280)], "multiples of 128 m"),
        ([WORLD, (2560, 0, 3840, 1280)], "outside the world"),
    ],
)
def test_an_operators_cells_must_cover_the_world_once(cells, complaint):
    with pytest.raises(Error, match=complaint):
        split_as_given(WORLD, cells)


def test_one_command_starts_it_all_and_mends_it(sprawl, small_city, tmp_path):
    log = tmp_path / "log"
    words = [sprawl.program, "cluster", small_city, "--workers=2", "--guests", "--port=0"]
    with (
        log.open("w") as output,
        subprocess.Popen(
            words,
            env=sprawl.environment,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            start_new_session=True,
        ) as process,
    ):
        try:
            served = Served(process, log)

            def status():
                return sprawl("cluster", "status", "--port", served.facts["port"])

            def posts():
                return {one["pid"]: len(one["posts"]) for one in status()["workers"]}

            first = posts()
            assert list(first.values()) == [1, 1]
            assert {os.getpgid(pid) for pid in first} == {process.pid}
            report = sprawl("bots", served.address, "--count", 12, "--seconds", 15)
            assert (report["connected"], report["dropped"]) == (12, 0)
            assert report["metres_median"] > 30
            text = sprawl.run("cluster", "status", "--port", served.facts["port"]).stdout
            assert "worker-2: a worker" in text
            os.kill(min(first), signal.SIGKILL)
            wait_until(lambda: min(first) not in (now := posts()) and list(now.values()) == [1, 1])
            twin = sprawl.run("cluster", small_city, "--port=0", "--workers=1", status=1)
            assert "another cluster is using it" in twin.stderr
            os.killpg(process.pid, signal.SIGTERM)
            assert process.wait(60) == 0, log.read_text()
            assert "failed" not in log.read_text()
            with pytest.raises(ProcessLookupError):
                os.killpg(process.pid, 0)
        finally:
            process.kill()


def test_wrong_settings_are_named(sprawl, small_city):
    def complaint(*words, status=1, password=""):
        secret = {"SPRAWL_VALKEY_PASSWORD": password}
        return sprawl.run("cluster", *words, status=status, environment=secret).stderr

    valkey = Valkey()
    assert "Connection refused" in complaint("status", "--valkey", valkey.url)
    valkey.start()
    try:
        assert "SPRAWL_VALKEY_PASSWORD" in complaint("status", "--valkey", valkey.url)
        refusal = complaint("worker", "--valkey", valkey.url, "--db", "a.db", password="guessed")
        assert "another password" in refusal
        assert "guessed" not in refusal
    finally:
        valkey.kill()
    assert "must not hold a password" in complaint("status", "--valkey", "valkey://:a@127.0.0.1")
    assert "no cluster on port 9" in complaint("status", "--port", 9)
    assert "needs --valkey and --db" in complaint("worker", status=2)
    assert "needs a database" in complaint("--db", "none", status=2)
    assert "leave out part" in complaint(small_city, "--cell", "-128,0,128,128")


def test_a_queue_fills_rooms_whose_results_are_stored_once(sprawl, small_city, mysql, tmp_path):
    game = tmp_path / "game"
    game.mkdir()
    (game / "game.xml").write_text(f'<game version="1" name="Duel" world="{small_city}" room="2"/>')
    (game / "main.py").write_text(MATCHES)
    with closing(
        Cluster(sprawl, tmp_path, next(mysql.urls), game, "--room-wait=30", "--lease=1.2")
    ) as cluster:
        cluster.start(["a", "b"])
        pairs = [cluster.join("Ann", "Bob"), cluster.join("Cat", "Dan")]
        for pair in pairs:
            names = sorted(one.name for one in pair)
            cluster.until(lambda: sorted(one.name for one in pair[0].sim.players) == names)  # noqa: B023
            call(pair[0], "play")
        cluster.until(lambda: [len(one["posts"]) for one in cluster.status()["workers"]] == [1, 1])
        cluster.until(lambda: len(cluster.said("stored")) > 40)
        cluster.parts.pop("a").kill()
        cluster.until(lambda: cluster.rows("SELECT COUNT(*) FROM sprawl_results")[0][0] >= 400)
        results = Counter(result for (result,) in cluster.rows("SELECT result FROM sprawl_results"))
        names = ["Ann", "Bob"], ["Cat", "Dan"]
        assert results == {json.dumps([two, n]): 1 for two in names for n in range(1, 201)}
        for player in cluster.clients:
            assert player._host.ending is None
            player._host.leave()
        cluster.until(lambda: not cluster.rows("SELECT name FROM sprawl_posts"))
        assert not cluster.rows("SELECT id FROM sprawl_trees")


def test_sniper_is_played_in_rooms(sprawl, mysql, tmp_path):
    flags = ROOT / "games" / "sniper", "--room-wait=2"
    with closing(Cluster(sprawl, tmp_path, next(mysql.urls), *flags)) as cluster:
        cluster.start(["a"])
        ann = cluster.join("Ann")
        cluster.until(lambda: ann.has("volunteer"))
        call(ann, "set_ready", True)
        cluster.until(lambda: ann.sim.game.state == "fighting")
        assert len(ann.sim.entities("crew")) == 3  # The other side is hidden.
        ann._host.leave()
        ((result,),) = cluster.until(lambda: cluster.rows("SELECT result FROM sprawl_results"))
        assert json.loads(result)["winner"] == "hill"
