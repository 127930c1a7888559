"""An operator's commands, on standard input."""

from __future__ import annotations

import os
import queue
import shlex
import signal
import sys
import threading
from contextlib import suppress
from typing import Any

from sprawl._serve.door import Connected, Door
from sprawl._serve.names import is_name, key_of

HELP = """\
players                 Who is on, from where, and with what round trip
kick NAME [REASON]      Sends a player away. Put a name that has spaces in double quotes
ban NAME [REASON]       Also refuses that name, and the address that it is on now
unban NAME
bans
say TEXT                A notice in everybody's chat
save                    Commits now
stop                    Saves and exits"""


class Console:
    def __init__(self, server: Door[Any]) -> None:
        self._server = server
        self._lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        self.wants_stop = False

    def listen(self) -> None:
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # In the background, it has no input.
        threading.Thread(target=self._read, daemon=True, name="console").start()

    def _read(self) -> None:
        left = b""
        with suppress(OSError):
            while more := os.read(0, 4096):
                *lines, left = (left + more).split(b"\n")
                for line in lines:
                    self._lines.put(line.decode(errors="replace"))
        if self._server.options.stop_with_input:
            self._lines.put("stop")

    def keep_up(self) -> None:
        while not self._lines.empty():
            if answer := self.obey(self._lines.get()):
                with suppress(OSError):
                    print(answer, file=sys.stdout, flush=True)

    def obey(self, line: str) -> str:
        """Gives the answer."""
        server = self._server
        if line.startswith("say "):
            server.native.chat([one._peer for one in server.players.values()], "", line[4:].strip())
            return ""
        lexer = shlex.shlex(line, posix=True)
        lexer.whitespace_split, lexer.quotes, lexer.commenters = True, '"', ""
        try:
            words = list(lexer)
        except ValueError as error:
            return f"{error}."
        match words:
            case []:
                return ""
            case ["players"]:
                return "\n".join(
                    [
                        *map(self._describe, server.players.values()),
                        f"{len(server.players)} in all.",
                    ]
                )
            case ["kick" | "ban" as verb, name, *reason] if is_name(name):
                return self._send_away(verb == "ban", name, " ".join(reason))
            case ["unban", name]:
                lifted = server.gate.unban(name)
                server.log("unbanned", player=name, was_banned=lifted)
                return f"{name} may join again." if lifted else f"{name} is not banned."
            case ["bans"]:
                bans = [f"{key}  {at}  {why}" for key, (at, why) in server.gate.bans.items()]
                return "\n".join(bans) or "Nobody is banned."
            case ["save"]:
                return server.save()
            case ["stop"]:
                self.wants_stop = True
                return ""
        return HELP

    def _address_of(self, player: Connected) -> str:
        return self._server.visitors[player._peer].address

    def _describe(self, player: Connected) -> str:
        kind = "account" if player.has_account else "guest"
        address = self._address_of(player) or "loopback"
        return f"{player.name}  {kind}  {address}  {1000 * player.ping:.0f} ms"

    def _send_away(self, for_good: bool, name: str, reason: str) -> str:
        server, player = self._server, self._server.players.get(key_of(name))
        if for_good:
            server.gate.ban(name, self._address_of(player) if player else "", reason)
        elif player is None:
            return f"Nobody here is called {name}."
        verb = "banned" if for_good else "kicked"
        server.log(verb, player=name, reason=reason)
        if player:
            server.dismiss(player, f"you are {verb} from this server{reason and ': '}{reason}")
        return f"{name} is {verb}."
