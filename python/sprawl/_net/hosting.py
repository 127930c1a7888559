"""A server that a player's own process starts, and that ends with it."""

import json
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from _sprawl import Error

from sprawl._folders import program
from sprawl._net.joining import Steps

SIOCGIFADDR = 0x8915
PATIENCE = 10  # Seconds.


class HostedServer:
    """It takes guests, and keeps nothing."""

    def __init__(self, game: Path, world: Path | None, flags: list[str]) -> None:
        self.port = 0
        self._complaint = "the server has ended"
        words = ["serve", str(game), *(["--world", str(world)] if world else []), *flags]
        self._process = subprocess.Popen(
            [program(), *words, "--guests", "--db", "none", "--log", "json", "--stop-with-input"],
            stdin=subprocess.PIPE,
            stdout=sys.stderr,
            stderr=subprocess.PIPE,
            start_new_session=True,  # Ctrl+C is for the player's process, which then ends this.
        )
        self._reader = threading.Thread(target=self._read_log, daemon=True)
        self._reader.start()

    def _read_log(self) -> None:
        for raw in self._process.stderr or ():
            line = raw.decode(errors="replace").rstrip()
            try:
                entry = dict(json.loads(line))
            except (ValueError, TypeError):
                print(line, file=sys.stderr)
                continue
            if entry.get("event") == "listening":
                self.port = entry["port"]
            elif entry.get("event") == "failed":
                self._complaint = entry["error"]
            elif entry.get("event") == "script_failed":
                print(f"On the server:\n{entry['error']}", file=sys.stderr)

    def started(self) -> Steps[None]:
        while not self.port:
            if not self._reader.is_alive():
                raise Error(self._complaint)
            yield

    def close(self) -> int:
        """Gives its exit status."""
        if self._process.stdin:
            self._process.stdin.close()
        try:
            return self._process.wait(PATIENCE if self.port else 0)
        except subprocess.TimeoutExpired:
            self._process.kill()
            return self._process.wait()


def own_addresses() -> list[str]:
    """Those of this machine on its networks, to tell a friend."""
    import fcntl

    found = []
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unbound:
        for _, name in socket.if_nameindex():
            with suppress(OSError):
                answer = fcntl.ioctl(unbound, SIOCGIFADDR, name.encode().ljust(40, b"\0"))
                found.append(socket.inet_ntoa(answer[20:24]))
    return [address for address in found if not address.startswith("127.")]
