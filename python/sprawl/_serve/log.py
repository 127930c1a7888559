"""The server's log: one line an event, as JSON or for people. Nothing passes it a secret."""

import json
import sys
import threading
from contextlib import suppress
from datetime import UTC, datetime
from typing import Literal

type Level = Literal["info", "warning", "error"]


class Log:
    def __init__(self, as_json: bool, source: str | None = None) -> None:
        self._as_json, self._source = as_json, {"source": source} if source else {}
        self._writing = threading.Lock()

    def __call__(self, event: str, level: Level = "info", **fields: object) -> None:
        """Any thread may call it. Text is quoted, so a player's cannot forge a line."""
        now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        fields = self._source | fields
        if self._as_json:
            line = json.dumps({"time": now, "level": level, "event": event} | fields)
        else:
            trace = f"\n{fields.pop('error')}" if event == "script_failed" else ""
            values = "".join(f" {name}={value!r}" for name, value in fields.items())
            line = f"{now} {level} {event}{values}{trace}"
        with self._writing, suppress(OSError):
            sys.stderr.write(f"{line}\n")
            sys.stderr.flush()
