"""One suite for SQLite and for a real MySQL server: accounts, commits, kills and outages."""

import random
import re
import shutil
import sqlite3
import time
from contextlib import closing, contextmanager

import pytest
from program import ROOT
from servers import ACCOUNT, NEW_ACCOUNT, Caller, MySql, serving, wait_until
from sprawl._serve.database import Database, source_of
from sprawl._serve.migrations import MIGRATIONS, migrate
from test_prefabs import STORED

RULES = """
import sprawl

def say(*words):
    print(" ".join(map(str, words)) + "\\n", end="", flush=True)  # A kill must not cut it.

class Purse(sprawl.Behaviour):
    coins: int = sprawl.field(0, persistent=True)
    motto: str = sprawl.field("", persistent=True)
    mood: str = "new"

class Stone(sprawl.Behaviour):
    pass

class Rules(sprawl.Game):
    paid: int = 0

    def on_join(self, player):
        purse = player.add(Purse)
        stones = len(self.sim.entities(Stone))
        say(f"has {purse.coins} {self.paid} {stones} {purse.mood} <{player.name}> <{purse.motto}>")

    @sprawl.remote
    async def earn(self, player, times: int, motto: str = ""):
        player[Purse].motto, player[Purse].mood = motto, "busy"
        for _ in range(times):
            self.paid += 1
            player[Purse].coins = coins = player[Purse].coins + 1
            self.sim.create().add(Stone)
            await self.sim.commit()
            say("confirmed", coins)

    @sprawl.remote
    def find(self, player):
        player[Purse].coins += 100
        say("found")
"""
PASSWORD = "correct horse"


@pytest.fixture(params=["sqlite", "mysql"])
def db(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "game.db")
    return next(request.getfixturevalue("mysql").urls)


@pytest.fixture
def game(tmp_path):
    world = shutil.copytree(STORED, tmp_path / "game" / "world")
    (world.parent / "game.xml").write_text('<game version="1" name="Bank" world="world"/>')
    (world.parent / "main.py").write_text(RULES)
    return world.parent


@pytest.fixture
def serve(sprawl, game, db):
    secret = {"SPRAWL_DB_PASSWORD": MySql.PASSWORD}
    return lambda *flags: serving(sprawl, game, "--db", db, *flags, environment=secret)


def holdings(server):
    """Coins, coins paid and stones, when the last player joined."""
    return tuple(map(int, server.wait_for("has ").split()[1:4]))


def test_no_confirmed_write_is_lost_in_twenty_kills(serve):
    chance, confirmed = random.Random(1), 0
    for round in range(21):
        with serve() as server:
            ann = Caller(server, "Ann", PASSWORD, ACCOUNT if round else NEW_ACCOUNT)
            coins, paid, stones = holdings(server)
            assert confirmed <= coins <= confirmed + 1
            assert coins == paid == stones
            ann.call("earn", 1000)
            ann.until(lambda: "confirmed " in server.log.read_text())
            time.sleep(chance.uniform(0, 0.2))
            server.process.kill()
            server.process.wait()
            confirmed = int(re.findall(r"confirmed (\d+)\n", server.log.read_text())[-1])
    assert confirmed >= 21


def test_quotes_and_emoji_stay_text_and_secrets_stay_out_of_the_log(serve):
    name, motto = 'Bo\'; DROP "x" -- 🚗\\', "'); DELETE FROM sprawl_players; 😀 Ж"
    with serve() as server:
        bo = Caller(server, name, PASSWORD, NEW_ACCOUNT)
        bo.call("earn", 1, motto)
        bo.until(lambda: "confirmed " in server.log.read_text())
        assert Caller(server, name.replace("🚗", "🚙"), PASSWORD, NEW_ACCOUNT).refusal is None
        assert "horse" not in server.log.read_text()
        assert "pa55" not in server.log.read_text()
    with serve() as server:
        Caller(server, name.lower(), PASSWORD, ACCOUNT)
        assert server.wait_for("has ") == f"has 1 1 1 new <{name}> <{motto}>"


def test_sigterm_saves_and_tells_the_players(serve):
    with serve() as server:
        ann = Caller(server, "Ann", PASSWORD, NEW_ACCOUNT)
        ann.call("find")
        ann.until(lambda: "found" in server.log.read_text())
        server.process.terminate()
        ann.until(lambda: False)
        assert ann.refusal == "the server is shutting down"
        assert server.process.wait(60) == 0
    with serve() as server:
        Caller(server, "Ann", PASSWORD, ACCOUNT)
        assert holdings(server)[0] == 100


def test_who_may_log_in(serve):
    with serve() as server:
        assert "no guests" in Caller(server, "Guest").refusal
        assert "8 to 256" in Caller(server, "Ann", "short", NEW_ACCOUNT).refusal
        first = Caller(server, "Ann", PASSWORD, NEW_ACCOUNT)
        assert "taken" in Caller(server, "ANN", PASSWORD, NEW_ACCOUNT).refusal
        assert "is wrong" in Caller(server, "Nobody", PASSWORD, ACCOUNT).refusal
        assert Caller(server, "Ann", PASSWORD, ACCOUNT).refusal is None
        first.until(lambda: False)
        assert "from elsewhere" in first.refusal
        refusals = [Caller(server, "Ann", "wrong guess", ACCOUNT).refusal for _ in range(6)]
        assert "is wrong" in refusals[0]
        assert "too many attempts" in refusals[-1]


def test_a_ban_outlasts_the_server(serve):
    with serve("--guests") as server:
        eve = Caller(server, "Eve Smith")
        server.command('ban "Eve Smith" for spam')
        eve.until(lambda: False)
        assert eve.refusal == "you are banned from this server: for spam"
        server.stop()
    with serve("--guests") as server:
        assert "banned" in Caller(server, "eve smith").refusal
        server.command('unban "Eve Smith"')
        server.event("unbanned")
        assert Caller(server, "Eve Smith").refusal is None


@contextmanager
def outage(db, request):
    if db.startswith("mysql"):
        mysql = request.getfixturevalue("mysql")
        mysql.kill()
        try:
            yield
        finally:
            mysql.start()
    else:
        with closing(sqlite3.connect(db, timeout=30)) as other:
            other.execute("BEGIN EXCLUSIVE")
            yield


def test_an_outage_is_ridden_out_and_reported(serve, db, request):
    with serve("--metrics-port=0") as server:
        ann = Caller(server, "Ann", PASSWORD, NEW_ACCOUNT)
        with outage(db, request):
            ann.call("earn", 1)
            ann.until(lambda: "database_down" in server.log.read_text())
            assert server.get("/health")[0] == 503
            assert "try again" in Caller(server, "Bob", PASSWORD, NEW_ACCOUNT).refusal
            assert "confirmed " not in server.log.read_text()
        ann.until(lambda: "confirmed " in server.log.read_text())
        assert ann.refusal is None
        server.event("database_up")
        wait_until(lambda: server.get("/health")[0] == 200)
    with serve() as server:
        Caller(server, "Ann", PASSWORD, ACCOUNT)
        assert holdings(server) == (1, 1, 1)


def test_a_migration_runs_once_and_an_older_engine_then_refuses(
    sprawl, serve, game, db, monkeypatch
):
    with serve() as server:
        Caller(server, "Ann", PASSWORD, NEW_ACCOUNT)
    monkeypatch.setenv("SPRAWL_DB_PASSWORD", MySql.PASSWORD)
    database = Database(source_of(db, None), print)
    for _ in range(2):
        migrate(database, [*MIGRATIONS, ["ALTER TABLE sprawl_accounts ADD colour TEXT"]])
    [(name, hashed, colour)] = database.now(
        ("SELECT name, password, colour FROM sprawl_accounts", ())
    )
    database.close()
    assert (name, hashed[:10], colour) == ("Ann", "$argon2id$", None)
    secret = {"SPRAWL_DB_PASSWORD": MySql.PASSWORD}
    done = sprawl.run("serve", game, "--db", db, "--port=0", status=1, environment=secret)
    assert "a newer Sprawl" in done.stderr


def test_a_database_of_version_1_opens(sprawl, game, tmp_path):
    file = shutil.copy(ROOT / "tests" / "stored" / "server-1.db", tmp_path)
    with serving(sprawl, game, "--db", file) as server:
        Caller(server, "Ann", PASSWORD, ACCOUNT)
        assert server.wait_for("has ") == "has 3 3 3 new <Ann> <kept ⭐>"


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("mysql://game:hunter2@127.0.0.1/test", "must not hold a password"),
        ("postgres://game@127.0.0.1/test", "--db takes a file"),
        ("game/main.py", "not a database"),
    ],
)
def test_a_wrong_database_is_refused_and_left_alone(sprawl, game, name, complaint):
    where = name if "://" in name else game.parent / name
    done = sprawl.run("serve", game, "--db", where, "--port=0", status=1)
    assert complaint in done.stderr
    assert "hunter2" not in done.stderr
    assert (game / "main.py").read_text() == RULES
