"""The page of the menu on which a player hosts, joins or leaves a game."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import _sprawl
from _sprawl import Error

from sprawl import _arguments as forms
from sprawl._folders import user_folder
from sprawl._net.joining import Steps
from sprawl._net.pins import ChangedCertificateError
from sprawl._play import sessions
from sprawl._play.flags import Flags
from sprawl._play.run import Run
from sprawl.ui import Phrase, Widget

REMEMBERED = {"name": "Player", "address": "", "port": str(forms.DEFAULT_PORT)}


def _file() -> Path:
    return user_folder("XDG_CONFIG_HOME", ".config") / "online.json"


class NetworkMenu:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._page: Widget | None = None
        self._attempt: Steps[sessions.Session] | None = None

    @property
    def where(self) -> str:
        """The addresses at which a game that is hosted here may be joined."""
        from sprawl._net.hosting import own_addresses

        return ", ".join(
            f"{one}:{self._run.session.port}" for one in own_addresses() or ["127.0.0.1"]
        )

    def fill(self, page: Widget) -> None:
        if self._run.host.is_online:
            self._fill_connected(page)
            return
        self._page, last = page, dict(REMEMBERED)
        with suppress(OSError, ValueError, LookupError, TypeError, Error):
            stored = json.loads(_file().read_bytes())
            last = {key: str(stored[key])[:100].encode().decode() for key in REMEMBERED}

        def row(label: str, name: str, limit: int, hint: str = "") -> Widget:
            line = page.add("row", gap=8, align="centre")
            line.add("text", text=Phrase(label), width=110)
            return line.add("field", name=name, text=last[name], limit=limit, grow=1, hint=hint)

        def button(key: str, **properties: object) -> None:
            page.add("button", text=Phrase(key), margin=(0, 0, 0, 10), **properties)

        row("online.name", "name", 32).margin = (0, 0, 0, 10)
        row("online.port", "port", 5)
        button("online.host", name="host", style="primary", on_click=self._host)
        row("online.address", "address", 100, "192.0.2.7").on_submit = lambda _: self._join()
        button("online.join", name="join", style="primary", on_click=self._join)
        page.add("text", name="status", style="small", visible=False)
        button("online.trust", name="trust", visible=False, on_click=lambda: self._join(trust=True))

    def _fill_connected(self, page: Widget) -> None:
        run = self._run
        if run.session.port and run.session.way_back:
            page.add("text", text=Phrase("online.hosting", address=self.where))
        players = run.host.players
        ping = round(1000 * run.seat.online.ping)
        page.add(
            "text", text=Phrase("online.players", count=len(players), ping=ping), style="small"
        )
        page.add("list", items=[player.name for player in players], height=180)
        leave = "online.stop" if run.session.port else "online.leave"
        page.add("button", text=Phrase(leave), on_click=run.seat.online.leave)

    def _say(self, words: str | Phrase, colour: str = "muted") -> None:
        if self._page and self._page.alive:
            self._page["status"].set(text=words, colour=colour, visible=True)

    def _typed(self) -> tuple[dict[str, str], Flags]:
        assert self._page is not None
        self.abandon()
        self._page["trust"].visible = False
        typed = {key: self._page[key].text.strip() for key in REMEMBERED}
        with suppress(Error):
            _sprawl.replace_file(_file(), json.dumps({"version": 1} | typed))
        game, world = sessions.folders_of(self._run.flags)
        files: dict[str, Any] = dict.fromkeys(("load", "save", "audio", "trace", "record"))
        return typed, replace(
            self._run.flags, folder=game, world=world, name=typed["name"], **files
        )

    def _host(self) -> None:
        typed, flags = self._typed()
        try:
            port = forms.whole(0, 65535)(typed["port"])
        except ValueError:
            self._say(Phrase("online.bad_port"), "bad")
            return
        self._attempt = sessions.hosted(
            flags, ["--bind=0.0.0.0", f"--port={port}", "--max-players=64"]
        )
        self._say(Phrase("online.starting"))

    def _join(self, trust: bool = False) -> None:
        typed, flags = self._typed()
        try:
            request = sessions.request_of(flags, *forms.address(typed["address"]))
        except ValueError as error:
            self._say(str(error), "bad")
            return
        request.game, request.likely_world, request.trust = flags.folder, flags.world, trust
        self._attempt = sessions.joined(flags, request)
        self._say(Phrase("online.connecting"))

    def abandon(self) -> None:
        if attempt := self._attempt:
            self._attempt = None
            attempt.close()

    def update(self) -> None:
        """Once a frame."""
        if self._attempt is None or self._page is None or not self._page.alive:
            self.abandon()
            return
        try:
            next(self._attempt)
        except StopIteration as stop:
            session: sessions.Session = stop.value
            session.way_back = session.flags
            self._run.successor, self._run.seat.quitting = session, True
        except Error as error:
            self._attempt = None
            changed = isinstance(error, ChangedCertificateError)
            self._say(Phrase("online.changed") if changed else str(error), "bad")
            self._page["trust"].visible = changed
