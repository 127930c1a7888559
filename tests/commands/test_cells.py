"""A world in cells, over a real Valkey and a real MySQL server: borders, crossings and failures."""

import math
import os
import random
import shutil
import signal
import sqlite3
import statistics
import time
from collections import Counter
from contextlib import closing
from itertools import pairwise

import pytest
from clusters import EAST_AND_WEST, Cluster, call, handoffs, writable
from program import ROOT
from servers import Caller, serving

RULES = """
import json, math, os, signal, time
import sprawl

def say(*words):
    print(json.dumps(words) + "\\n", end="", flush=True)

def ground(sim, x, z):
    return sim.ground(x, z).position + (0, 0.3, 0)

class Purse(sprawl.Behaviour):
    coins: int = sprawl.field(0, persistent=True)
    earns: bool = False

    @sprawl.remote
    def shuttle(self, player):
        self.earns = True

class Logbook(sprawl.Behaviour):
    def on_tick(self):
        say("at", self.sim.ticks_run, *self.entity.position, *self.entity.velocity)

class Ferry(sprawl.Behaviour):
    number: int = 0
    trips: int = 0
    most: int = sprawl.field(0, visible="server")

    async def on_start(self):
        car = self.entity
        say("ferry", self.number, self.trips, os.getpid(), car.id, car.driver and car.driver.id)
        if self.trips < self.most:
            self.trips += 1
            car.teleport(car.position - (2 * car.position.x, 0, 0))
            await self.sim.seconds(1000)  # The task starts again in the next cell.

class Bell(sprawl.Behaviour):
    rung: int = 0

    def ring(self, times: int) -> None:
        self.rung += times
        say("rung", self.rung, os.getpid())

class Rules(sprawl.Game):
    def on_start(self):
        self.sim.spawn("sedan", at=(-300, 100, 0)).add(Bell)
        self.sim.spawn("sedan", at=(300, 100, 0)).add(Bell)
        self.start(self.pay_wages)

    async def pay_wages(self):
        while True:  # Also to one who is in mid-crossing.
            earners = [one for one in self.sim.players if one[Purse].earns]
            wages = []
            for player in earners:
                player[Purse].coins = coins = player[Purse].coins + 1
                wages.append(coins)
                if coins % 13 == 0:
                    player.position = ground(self.sim, -math.copysign(30, player.position.x), 0)
            await (self.sim.commit() if wages else self.sim.ticks(1))
            for coins in wages:
                say("confirmed", coins, os.getpid())

    @sprawl.remote
    async def hire(self, player):
        hand = self.sim.players.join("Hand")
        self.sim.after(1, self.report_on, hand)
        hand.position = ground(self.sim, 40, 20)
        await self.sim.seconds(1000)

    def report_on(self, player):
        say("report", player.name, player.body.position.x > 0, os.getpid())

    @sprawl.remote
    def stall_while_crossing(self, player):
        player.position = ground(self.sim, 30, 0)
        self.start(self.stall)

    async def stall(self):
        if not self.sim.players:  # It has started again, in the next worker.
            return
        player = self.sim.players[0]
        await self.sim.until(lambda: self.sim._host.post.keeper.parties)
        player[Purse].coins += 1
        time.sleep(0.3)  # The draft is committed meanwhile.
        say("stalled", os.getpid())
        os.kill(os.getpid(), signal.SIGSTOP)
        await self.sim.commit()
        say("confirmed", 1, os.getpid())

    @sprawl.remote
    def go_shopping(self, player, orders: int):
        self.sim.after(0.05, self.order, player, orders)

    def order(self, player, left):
        if left:
            self.sim.start(self.buy, player)
            self.sim.after(1 / 30, self.order, player, left - 1)
        if left % 5 == 1:
            player.position = ground(self.sim, -math.copysign(30, player.position.x), 0)

    async def buy(self, player):
        player[Purse].coins -= 1
        await self.sim.commit()
        say("bought")

    def on_join(self, player):
        say("joined", player.name, player.add(Purse).coins)
        self.go(player, 60 if player.name == "East" else -30, "sedan")

    @sprawl.remote
    def go(self, player, x: float, vehicle: str):
        player.position = x, 0, 0
        driver = None if vehicle == "person" else "person"
        player.respawn(vehicle, ground(self.sim, x, 0), (0, 0, -1), driver=driver)

    @sprawl.remote
    def find_coins(self, player, coins: int):
        player[Purse].coins += coins

    @sprawl.remote
    def give_a_lift(self, player):
        (other,) = (one for one in self.sim.players if one != player)
        other.respawn("person", ground(self.sim, -35, 0), (0, 0, -1))
        assert other.character.enter(player.body, passenger=True)
        player.position = ground(self.sim, 30, 0)

    @sprawl.remote
    def line_up(self, player):
        player.body.teleport(ground(self.sim, -30, 0), (1, 0, 0))

    @sprawl.remote
    def keep_a_log(self, player):
        player.body.add(Logbook)

    @sprawl.remote
    def launch(self, player, count: int, trips: int):
        for number in range(count):
            car = self.sim.spawn("sedan", ground(self.sim, -60, 8 * number - 4 * count))
            self.sim.spawn("person", car.position).enter(car)
            car.add(Ferry, number=number, most=trips)

    @sprawl.remote
    def park(self, player, x: float):
        self.sim.spawn("sedan", ground(self.sim, x, 0), facing=(0, 0, -1)).add(Bell)

    @sprawl.remote
    def ring(self, player, car: sprawl.Entity):
        say("ringing", os.getpid(), len(self.sim.entities(Bell)))
        car[Bell].ring(2)
        car.tint = "#ff0000"
        car.damage(7, by=player)

    @sprawl.remote
    def census(self, player):
        say("census", [car.id for car in self.sim.entities(Ferry)])

    @sprawl.on("damaged")
    def note(self, damage):
        say("damaged", damage.cause, damage.points, damage.credited and damage.credited.name)
"""
PASSWORD = "correct horse"


def write_game(folder):
    (folder / "game").mkdir()
    (folder / "game/game.xml").write_text('<game version="1" name="Cells" world="../plain"/>')
    (folder / "game/main.py").write_text(RULES)
    return folder / "game"


@pytest.fixture(scope="module")
def game(sprawl, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cells")
    sprawl("generate", "-o", folder / "plain", "--km", 2, "--empty")
    return write_game(folder)


@pytest.fixture
def cluster(sprawl, game, mysql, tmp_path):
    with closing(Cluster(sprawl, tmp_path, next(mysql.urls), game)) as made:
        yield made.start(["a", "b"], *EAST_AND_WEST)


def cars_with(player, behaviour):
    return sorted(player.sim.entities(behaviour), key=lambda car: car.position.x)


def parked_at(player, x):
    return next((car for car in cars_with(player, "bell") if abs(car.position.x - x) < 2), None)


def test_a_thousand_crossings_lose_and_double_nothing(cluster):
    west = cluster.join("West")
    call(west, "launch", 50, 20)
    cluster.until(lambda: len(cluster.said("ferry")) >= 50 * 21)
    arrivals = cluster.said("ferry")
    assert sorted(one[:2] for one in arrivals) == [
        [n, trip] for n in range(50) for trip in range(21)
    ]
    for number in range(50):
        own = sorted(one for one in arrivals if one[0] == number)
        assert all(before[2] != after[2] for before, after in pairwise(own))  # The process.
        assert {tuple(one[3:]) for one in own} == {tuple(own[0][3:])}  # The car and its driver.
        assert own[0][4]
    ids = sorted({one[3] for one in arrivals})
    cluster.until(lambda: sorted(car.id for car in cars_with(west, "ferry")) == ids)
    east = cluster.join("East")
    call(west, "census"), call(east, "census")
    cluster.until(lambda: len(cluster.said("census")) == 2)
    assert sorted(id for (some,) in cluster.said("census") for id in some) == ids
    cluster.stop()
    stored = Counter(id % 2**64 for (id,) in cluster.rows("SELECT id FROM sprawl_trees"))
    assert [stored[id] for id in ids] == [1] * 50
    assert not cluster.rows("SELECT id FROM sprawl_parcels")


def test_a_driven_car_crosses_without_a_jump(cluster):
    driver, shown = cluster.join("West"), []

    def drive_in_a_circle():
        """Round the origin, 30 m out."""
        car = driver.body
        angle = math.atan2(car.position.z, car.position.x) + 0.4
        way = (30 * math.cos(angle), car.position.y, 30 * math.sin(angle)) - car.position
        steer = 2 * way.normalised().dot(car.rotation * (1, 0, 0))
        throttle = 1.0 if car.velocity.length < 13 else 0.0
        with writable(driver):
            driver.input.throttle, driver.input.steer = throttle, min(max(steer, -1), 1)
        shown.append((car.id, car.position))

    call(driver, "keep_a_log")
    cluster.on_tick = drive_in_a_circle
    cluster.until(lambda: handoffs(driver) == 3)
    log = sorted(cluster.said("at"))
    for (tick, *before), (next_tick, *after) in pairwise(log):
        if next_tick - tick <= 6:  # On a busy machine, a worker may leave ticks out.
            seconds = (next_tick - tick) / 60
            expected = [
                place + speed * seconds for place, speed in zip(before, before[3:], strict=False)
            ]
            assert math.dist(expected, after[:3]) < 0.1
            assert math.dist(before[3:], after[3:]) < 1.5
    assert sum(a[1] * b[1] < 0 for a, b in pairwise(log)) >= 3
    assert len({id for id, _ in shown}) == 1
    steps = sorted(a.distance(b) for (_, a), (_, b) in pairwise(shown))
    assert steps[len(steps) // 2] > 0.15
    assert steps[-1] < 2.5  # Metres in a frame, even as the client's clock leaps.


def test_shells_calls_and_bumpers_reach_across_a_border(cluster):
    west, east = cluster.join("West", "East")
    assert handoffs(west) == handoffs(east) == 0
    cluster.until(
        lambda: sorted(one.name for one in west.sim.players if one.body) == ["East", "West"]
    )
    east.sim._host.calls.say(east, "over here")
    cluster.until(lambda: ("East", "over here") in west._chat)

    call(east, "park", 40.0)
    parked = cluster.until(lambda: parked_at(west, 40))
    call(west, "ring", parked)
    ((rung, where),) = cluster.until(lambda: cluster.said("rung"))
    assert cluster.said("ringing") == [[cluster.parts[cluster.holder("1")].pid, 1]]
    assert (rung, where) == (2, cluster.parts[cluster.holder("2")].pid)
    cluster.until(lambda: parked["bell"].rung == 2 and parked.tint[:3] == (255, 0, 0))
    cluster.until(lambda: ["other", 7, "West"] in cluster.said("damaged"))

    call(west, "go", -60.0, "tank")
    cluster.until(lambda: west.body.has("turret"))
    health = parked.health.points

    def fire():
        with writable(west):
            west.input.aim = west.body.aim_for(parked.position + (0, 0.7, 0))
            west.input.hold("fire", time.monotonic() > aimed and not west.input.held("fire"))

    aimed, cluster.on_tick = time.monotonic() + 4, fire
    cluster.until(lambda: [one for one in cluster.said("damaged") if one[::2] == ["shot", "West"]])
    cluster.until(
        lambda: parked_at(east, 40) is None or parked_at(east, 40).health.points < health - 50
    )


def test_calls_and_damage_reach_what_is_too_far_to_be_mirrored(cluster):
    west, east = cluster.join("West", "East")
    call(west, "go", -900.0, "sedan")
    call(east, "go", 900.0, "sedan")
    call(east, "park", 890.0)
    parked = cluster.until(lambda: parked_at(east, 890))
    call(west, "ring", west._host.entity(parked.id))
    cluster.until(lambda: parked["bell"].rung == 2 and parked.tint[:3] == (255, 0, 0))
    cluster.until(lambda: parked.health.points == parked.health.full - 7)
    assert parked_at(west, 890) is None


def test_two_players_in_one_car_cross_together(cluster):
    ann, bob = cluster.join("Ann", "Bob")
    call(ann, "give_a_lift")
    cluster.until(lambda: handoffs(ann) == handoffs(bob) == 1)
    cluster.until(lambda: bob.body and bob.body.seated_in and bob.body.seated_in.id == ann.body.id)
    cluster.until(lambda: ann.position.x > 20 and bob.position.x > 20)


def test_a_car_hits_and_a_person_gets_into_one_of_the_next_cell(cluster):
    west, east = cluster.join("West", "East")
    call(east, "park", -2.0)  # It stays the east's, within the hysteresis.
    parked = cluster.until(lambda: parked_at(west, -2))
    call(west, "go", -4.0, "person")
    cluster.until(lambda: west.body.has("character"))

    def press_enter():
        with writable(west):
            west.input.hold("enter", west.body.id != parked.id and time.monotonic() % 1 < 0.1)

    cluster.on_tick = press_enter
    cluster.until(lambda: west.body and west.body.id == parked.id)
    assert handoffs(west) == 0

    call(east, "park", 8.0)
    target = cluster.until(lambda: parked_at(east, 8))
    call(west, "line_up")
    cluster.until(lambda: west.position.x < -25)

    def accelerate():
        with writable(west):
            west.input.throttle = 1.0 if target.position.x < 8.3 else 0.0

    cluster.on_tick = accelerate
    cluster.until(lambda: parked_at(east, 8) is None or target.position.x > 8.3)
    assert west.position.x < target.position.x  # It has not driven through.


@pytest.mark.parametrize("fate", ["killed", "paused", "drained", "valkey restarts"])
def test_play_goes_on_when_a_part_fails_in_mid_crossing(cluster, sprawl, fate):
    ann = cluster.join("Ann", password=PASSWORD, register=True)
    call(ann, "launch", 10, 10_000)
    call(ann, "shuttle")
    cluster.until(lambda: handoffs(ann) >= 3)
    time.sleep(random.uniform(0, 0.2))
    victim, struck = cluster.parts["a"], time.monotonic()
    if fate == "valkey restarts":
        cluster.valkey.kill()
        cluster.valkey.start()
    elif fate == "drained":
        words = "cluster", "drain", "a", "--valkey", cluster.valkey.url
        sprawl.run(*words, environment=cluster.environment)
        assert victim.wait(30) == 0
    else:
        victim.send_signal(signal.SIGKILL if fate == "killed" else signal.SIGSTOP)
    cluster.until(lambda: time.monotonic() > struck + 1)  # For what was still on its way.
    before = handoffs(ann)
    cluster.until(lambda: handoffs(ann) >= before + 3)
    assert time.monotonic() < struck + 10
    if fate == "paused":
        victim.send_signal(signal.SIGCONT)
        cluster.until(
            lambda: [one for one in cluster.events("dropped") if one["reason"] == "fenced"]
        )
        before = handoffs(ann)
        cluster.until(lambda: handoffs(ann) >= before + 3)
    assert ann._host.ending is None
    if fate == "killed":
        cluster.parts.pop("a").wait()
    cluster.stop()

    confirmed = [coins for coins, _ in cluster.said("confirmed")]
    assert len(set(confirmed)) == len(confirmed)  # None was undone, and earned again.
    ids = {one[3] for one in cluster.said("ferry")}
    cluster.start(["c"], "--cells=1")
    cluster.join("Ann", password=PASSWORD)
    assert cluster.said("joined")[-1][1] >= max(confirmed)
    cluster.until(lambda: [p["name"] for p in cluster.status()["workers"][0]["posts"]] == ["1"])
    cluster.stop()
    stored = Counter(id % 2**64 for (id,) in cluster.rows("SELECT id FROM sprawl_trees"))
    assert [stored[id] for id in ids] == [1] * 10


def test_a_worker_that_stalls_between_a_draft_and_its_final_is_fenced_off(cluster):
    west = cluster.join("West")
    call(west, "stall_while_crossing")
    ((pid,),) = cluster.until(lambda: cluster.said("stalled"))
    cluster.until(lambda: handoffs(west) >= 1)
    assert (west.position.x > 20, west["purse"].coins) == (True, 0)
    os.kill(pid, signal.SIGCONT)
    cluster.until(lambda: [one for one in cluster.events("dropped") if one["reason"] == "fenced"])
    cluster.until(lambda: not cluster.status()["unheld"])
    posts = [post for worker in cluster.status()["workers"] for post in worker["posts"]]
    assert {post["name"]: post["players"] for post in posts} == {"1": 0, "2": 1}
    assert (west["purse"].coins, cluster.said("confirmed")) == (0, [])


def test_play_goes_on_without_the_database_and_crosses_when_it_is_back(cluster, mysql):
    west = cluster.join("West")
    mysql.kill()
    try:
        call(west, "go", 30.0, "tank")
        cluster.until(lambda: west.body.has("turret") and len(cluster.events("database_down")) == 3)
        assert (west.position.x > 20, handoffs(west)) == (True, 0)
    finally:
        mysql.start()
    cluster.until(lambda: handoffs(west) == 1)


def test_a_world_too_wide_for_one_server_is_driven_at_both_ends(sprawl, tmp_path):
    heights = tmp_path / "flat.r16"
    heights.write_bytes(bytes(2 * 65 * 65))
    flags = "--extent", 18_000, "--heights=5,6"
    sprawl("import", "terrain", heights, "-o", tmp_path / "plain", *flags)
    game = write_game(tmp_path)
    assert "use sprawl cluster" in sprawl.run("serve", game, "--db=none", status=1).stderr
    with closing(Cluster(sprawl, tmp_path, str(tmp_path / "game.db"), game)) as cluster:
        driver = cluster.start(
            ["a"], "--cell=-20000,-20000,0,20000", "--cell=0,-20000,20000,20000"
        ).join("West")
        for x in (8500.0, -8500.0):
            call(driver, "go", x, "sedan")
            cluster.until(lambda x=x: abs(driver.position.x - x) < 1)
            with writable(driver):
                driver.input.throttle = 1.0
            cluster.until(lambda: driver.position.z < -10)
            assert statistics.median(driver._host.remote.take_corrections()) < 0.1
        assert handoffs(driver) == 2


def test_tasks_about_a_player_follow_it_but_nothing_is_bought_twice(cluster):
    west = cluster.join("West")
    call(west, "hire")
    east = cluster.parts[cluster.holder("2")].pid
    assert cluster.until(lambda: cluster.said("report")) == [["Hand", True, east]]
    call(west, "go_shopping", 100)
    cluster.until(lambda: len(cluster.said("bought")) >= 100 and west["purse"].coins <= -100)
    end = time.monotonic() + 1
    cluster.until(lambda: time.monotonic() > end)
    assert (west["purse"].coins, len(cluster.said("bought"))) == (-100, 100)
    assert handoffs(west) > 5


def test_an_account_plays_through_one_gateway_at_a_time(cluster):
    ann = cluster.join("Ann", password=PASSWORD, register=True)
    guest = cluster.join("Bob")
    call(ann, "shuttle")
    cluster.until(lambda: handoffs(ann) >= 1)
    other = cluster.add_gateway("other")
    again = cluster.join("Ann", password=PASSWORD, port=other)
    assert "from elsewhere" in ann._host.ending
    assert again["purse"].coins >= max(coins for coins, _ in cluster.said("confirmed"))
    assert cluster.join("Bob", port=other).name == "Bob 2"
    with pytest.raises(Exception, match="that name is taken"):
        cluster.join("ANN", password=PASSWORD, register=True)
    assert guest._host.ending is None


def test_a_database_of_version_2_opens(sprawl, game, tmp_path):
    """Its cluster was killed with Ann playing, and with ferries in a parcel."""
    db = str(shutil.copy(ROOT / "tests" / "stored" / "server-2.db", tmp_path))
    with closing(Cluster(sprawl, tmp_path, db, game)) as cluster:
        assert cluster.rows("SELECT id FROM sprawl_parcels")
        cluster.start(["a"], *EAST_AND_WEST)
        ann = cluster.join("Ann", password=PASSWORD)
        assert ann["purse"].coins == 5
        cluster.until(lambda: len({one[0] for one in cluster.said("ferry")}) == 10)


def test_a_single_servers_world_moves_into_cells(sprawl, game, tmp_path):
    db = str(tmp_path / "game.db")
    with serving(sprawl, game, "--guests", "--db", db) as server:
        caller = Caller(server, "East")
        caller.call("launch", 3, 1)
        server.wait_for('["ferry", 2')
        server.stop()
    with closing(sqlite3.connect(db)) as rows:
        served = sorted(rows.execute("SELECT id FROM sprawl_entities"))
    with closing(Cluster(sprawl, tmp_path, db, game)) as cluster:
        cluster.start(["a"], *EAST_AND_WEST)
        east = cluster.join("East")
        cluster.until(lambda: len(cars_with(east, "ferry")) == 3)
        call(east, "census")
        assert len(cluster.until(lambda: cluster.said("census"))[0][0]) == 3
        east._host.leave()
        cluster.until(lambda: not cluster.rows("SELECT number FROM sprawl_sessions"))
        cluster.stop()
        assert sorted(set(cluster.rows("SELECT id FROM sprawl_trees"))) == served
    assert "is now a cluster's" in sprawl.run("serve", game, "--db", db, status=1).stderr
