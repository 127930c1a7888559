"""Servers that tests start on loopback, and a bare client of one."""

import json
import os
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import _sprawl
from program import PATIENCE, ROOT

MYSQLD = ROOT / ".pixi" / "envs" / "servers" / "bin" / "mysqld"
GUEST, ACCOUNT, NEW_ACCOUNT = range(3)


def wait_until(condition, explain=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.01)
    return result


def free_port(kind=socket.SOCK_STREAM):
    with socket.socket(socket.AF_INET, kind) as free:
        free.bind(("127.0.0.1", 0))
        return free.getsockname()[1]


class Served:
    """A running `sprawl serve`. Its log and what it prints are in one file."""

    def __init__(self, process, log):
        self.process, self.log = process, log
        self.facts = self.event("listening")
        self.address = f"127.0.0.1:{self.facts['port']}"

    def wait_for(self, words):
        def find():
            ended = self.process.poll() is not None
            lines = [line for line in self.log.read_text().split("\n")[:-1] if words in line]
            assert lines or not ended, self.log.read_text()
            return lines

        return wait_until(find, self.log.read_text)[-1]

    def event(self, name):
        return json.loads(self.wait_for(f'"event": "{name}"'))

    def command(self, line):
        self.process.stdin.write(f"{line}\n".encode())
        self.process.stdin.flush()

    def get(self, path):
        url = f"http://127.0.0.1:{self.facts['metrics_port']}{path}"
        try:
            with build_opener(ProxyHandler({})).open(url, timeout=PATIENCE) as answer:
                return answer.status, answer.read().decode()
        except HTTPError as error:
            return error.code, error.read().decode()

    def stop(self):
        self.process.terminate()
        assert self.process.wait(PATIENCE) == 0, self.log.read_text()


@contextmanager
def serving(sprawl, *arguments, environment=None, port=0):
    """It is killed at the end."""
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen(
            [sprawl.program, "serve", *map(str, arguments), f"--port={port}"],
            cwd=sprawl.home,
            env=sprawl.environment | (environment or {}),
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
        ) as process,
    ):
        try:
            yield Served(process, Path(log.name))
        finally:
            process.kill()


class Caller:
    """Logs in, and waits to be let in or refused. It has no game of its own."""

    def __init__(self, server, name, password="", kind=GUEST, protocol=_sprawl.PROTOCOL):
        self.link = _sprawl.Link("127.0.0.1", server.facts["port"], 0, 0, 1, protocol)
        if greeting := self.until(self.link.greeting):
            self.link.log_in(kind, name, password, greeting[4])
            self.until(self.link.welcome)

    @property
    def refusal(self):
        return self.link.ending()

    def until(self, condition):
        """Or until the connection ends."""

        def is_over():
            self.link.poll(time.monotonic())
            return condition() or self.refusal is not None

        wait_until(is_over)
        return condition()

    def call(self, method, *arguments):
        self.link.call(method, json.dumps(arguments))
        self.link.flush(time.monotonic())


class MySql:
    PASSWORD = "pa55 'word'"

    def __init__(self, folder):
        self.folder, self.port, self.process = folder, free_port(), None
        self.flags = [MYSQLD, "--no-defaults", f"--datadir={folder}/data", "--skip-log-bin"]
        self.flags += ["--performance-schema=OFF", "--innodb-redo-log-capacity=8M"]
        self.flags += ["--user=root"] * (os.getuid() == 0)
        subprocess.run([*self.flags, "--initialize-insecure"], check=True, capture_output=True)
        quoted = self.PASSWORD.replace("'", "''")
        lines = [f"CREATE USER IF NOT EXISTS game IDENTIFIED BY '{quoted}';"]
        lines += ["GRANT ALL ON *.* TO game;"]
        lines += [f"CREATE DATABASE IF NOT EXISTS test{number};" for number in range(20)]
        (folder / "start.sql").write_text("\n".join(lines))
        self.urls = (f"mysql://game@127.0.0.1:{self.port}/test{number}" for number in range(20))

    def start(self):
        log = self.folder / "log"
        door = [f"--port={self.port}", "--bind-address=127.0.0.1", "--mysqlx=OFF", "--socket=s"]
        with log.open("w") as output:
            self.process = subprocess.Popen(
                [*self.flags, *door, f"--init-file={self.folder}/start.sql"], stderr=output
            )
        wait_until(lambda: "ready for connections" in log.read_text(), log.read_text)

    def kill(self):
        self.process.kill()
        self.process.wait()
