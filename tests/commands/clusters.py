"""A cluster that a test starts role by role on loopback, and real clients of it."""

import json
import subprocess
import time
from contextlib import closing, contextmanager

from program import BUILD, PATIENCE
from servers import MySql, free_port, wait_until
from sprawl._cluster.bus import Address, Bus
from sprawl._cluster.status import status
from sprawl._net.joining import Request, join
from sprawl._serve.database import Database, source_of

VALKEY_PASSWORD = "open sesame"
EAST_AND_WEST = "--cell=-4096,-4096,0,4096", "--cell=0,-4096,4096,4096"


class Valkey:
    def __init__(self):
        self.port = free_port()
        self.url = f"valkey://127.0.0.1:{self.port}"

    def start(self):
        flags = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(
            [BUILD / "bin" / "valkey-server", *flags, "--requirepass", VALKEY_PASSWORD],
            stdout=subprocess.DEVNULL,
        )
        self.bus = Bus(
            Address("127.0.0.1", self.port, "default", VALKEY_PASSWORD, "sprawl::"), print
        )
        wait_until(self.bus.exchange)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Cluster:
    """All its processes write to one log. Its clients play on whenever it waits."""

    def __init__(self, sprawl, folder, db, *flags):
        self.sprawl, self.db, self.flags = sprawl, db, flags
        self.log = folder / "cluster.log"
        self.log.touch()
        self.valkey, self.parts, self.clients = Valkey(), {}, []
        self.environment = {
            "SPRAWL_DB_PASSWORD": MySql.PASSWORD,
            "SPRAWL_VALKEY_PASSWORD": VALKEY_PASSWORD,
        }
        self.secret = folder / "password"
        self.secret.write_text(MySql.PASSWORD)
        self.on_tick = lambda: None
        self._due = 0.0
        self.valkey.start()

    def add(self, role, name, *flags):
        words = [role, *self.flags, *flags, "--name", name, "--valkey", self.valkey.url]
        with self.log.open("a") as log:
            self.parts[name] = subprocess.Popen(
                [self.sprawl.program, "cluster", *map(str, words), "--db", self.db, "--guests"],
                cwd=self.sprawl.home,
                env=self.sprawl.environment | self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def start(self, workers, *gateway_flags):
        ready = len(self.events("working"))
        for name in workers:
            self.add("worker", name)
        self.until(lambda: len(self.events("working")) == ready + len(workers))
        self.port = self.add_gateway("gate", *gateway_flags)
        self.until(lambda: not self.status()["unheld"])
        return self

    def add_gateway(self, name, *flags):
        before = len(self.events("listening"))
        self.add("gateway", name, "--port=0", *flags)
        return self.until(lambda: self.events("listening")[before:])[0]["port"]

    def stop(self):
        """In good order, so that it can start again."""
        self.clients.clear()
        for name in sorted(self.parts, key=lambda name: name != "gate"):
            part = self.parts.pop(name)
            part.terminate()
            assert part.wait(30) == 0, self.log.read_text()
        self.valkey.bus.call("FLUSHALL")

    def close(self):
        for part in self.parts.values():
            part.kill()
            part.wait()
        self.valkey.kill()

    def lines(self):
        return self.log.read_text().split("\n")[:-1]

    def events(self, name):
        return [json.loads(line) for line in self.lines() if f'"event": "{name}"' in line]

    def said(self, word):
        """What the game has printed as a list that begins with the word."""
        return [json.loads(line)[1:] for line in self.lines() if line.startswith(f'["{word}"')]

    def status(self):
        return status(self.valkey.bus)

    def holder(self, post):
        workers = self.status()["workers"]
        return next((w["name"] for w in workers for p in w["posts"] if p["name"] == post), None)

    def rows(self, sql):
        with closing(Database(source_of(self.db, self.secret, shared=True), print)) as database:
            return database.now((sql, ()))

    def tick(self):
        time.sleep(max(self._due - time.monotonic(), 0))
        self._due = max(self._due + 1 / 60, time.monotonic() - 0.1)
        for player in self.clients:
            if player._host.ending is None:
                player._host.tick()
        self.on_tick()

    def until(self, condition, seconds=30):
        end = time.monotonic() + seconds
        while not (result := condition()):
            assert time.monotonic() < end, self.log.read_text()[-4000:]
            assert not [one for one in self.lines() if 'failed"' in one], self.log.read_text()[
                -4000:
            ]
            for _ in range(6):
                self.tick()
        return result

    def join(self, *names, port=None, **login):
        """Together. Gives each one's player, as its own client has it."""
        port = port or self.port
        steps = {
            n: join(Request("127.0.0.1", port, n, pins=False, threads=1, **login)) for n in names
        }
        players, end = {}, time.monotonic() + PATIENCE
        while len(players) < len(names):
            assert time.monotonic() < end, self.log.read_text()[-4000:]
            for name in steps.keys() - players.keys():
                try:
                    next(steps[name])
                except StopIteration as stop:
                    players[name] = stop.value
                    self.clients.append(stop.value)
            self.tick()
        return players[names[0]] if len(names) == 1 else [players[name] for name in names]


def call(player, method, *arguments):
    player._host.calls.to_server(player, method, arguments)


@contextmanager
def writable(player):
    """For its controls, which a window would set."""
    player._host.native.read_only = False
    yield
    player._host.native.read_only = True


def handoffs(player):
    return player._host.link.handoffs()
