"""The Valkey that a cluster on one machine starts for itself: on loopback, with a new password."""

import json
import os
import secrets
import shutil
import socket
from pathlib import Path

from _sprawl import Error

from sprawl._cluster.bus import Address
from sprawl._folders import program
from sprawl._serve.door import data_folder


def _note_of(port: int) -> Path:
    return data_folder() / "clusters" / f"{port}.json"


class OwnValkey:
    def __init__(self) -> None:
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            self._port = free.getsockname()[1]
        self.url, self.password = f"valkey://127.0.0.1:{self._port}", secrets.token_hex(24)
        found = shutil.which("valkey-server", path=program().parent) or shutil.which(
            "valkey-server"
        )
        if found is None:
            raise Error("there is no valkey-server to start: install it, or give --valkey")
        self.command = [found, "-"]
        self._note: Path | None = None

    @property
    def settings(self) -> bytes:
        """For its standard input, since any user can read a command line."""
        lines = ["bind 127.0.0.1", f"port {self._port}", f"requirepass {self.password}"]
        return "\n".join([*lines, 'save ""', "set-proc-title no", "loglevel warning", ""]).encode()

    def leave_note(self, port: int) -> None:
        """For `sprawl cluster status`, under the players' port. Only this user can read it."""
        self._note = _note_of(port)
        self._note.parent.mkdir(parents=True, exist_ok=True)
        self._note.unlink(missing_ok=True)
        with open(self._note, "x", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            json.dump({"port": self._port, "password": self.password}, file)

    def remove_note(self) -> None:
        if self._note:
            self._note.unlink(missing_ok=True)


def find_own(port: int) -> Address:
    try:
        note = json.loads(_note_of(port).read_text())
        return Address("127.0.0.1", note["port"], "default", note["password"], "sprawl::")
    except (OSError, ValueError, LookupError):
        raise Error(f"this user has no cluster on port {port}: give --port or --valkey") from None
