"""The command line of `sprawl cluster`."""

import re
from dataclasses import dataclass
from pathlib import Path

from sprawl import _arguments as forms
from sprawl._serve.options import Options, add_flags, read_flags

ROLES = {
    "gateway": "Hold players' connections, for a cluster on several machines",
    "worker": "Simulate cells or rooms, for a cluster on several machines",
    "status": "Show a running cluster",
    "drain": "Have a worker hand over its work and exit",
}
MOST_CELLS = 256

type Sides = tuple[float, float, float, float]
"""West, north, east and south, in metres."""


@dataclass
class ClusterOptions(Options):
    role: str = ""
    """Empty for all of it on this machine."""
    valkey: str | None = None
    valkey_password_file: Path | None = None
    workers: int = 2
    cells: int | None = None
    cell: list[Sides] | None = None
    room_wait: float = 10.0
    lease: float = 4.0
    name: str | None = None
    save_every: float = 2.0
    threads: int = 1


def _name(text: str) -> str:
    forms.need(re.fullmatch(r"[\w.-]{1,40}", text, re.ASCII))
    return text


def _sides(text: str) -> tuple[float, ...]:
    west, north, east, south = sides = forms.numbers(text, 4)
    forms.need(west < east and north < south)
    return sides


def _add_work_flags(parser: forms.Parser) -> None:
    add_flags(parser)
    add = parser.value
    add("--db", "FILE or URL", str, "mysql://USER@HOST/DATABASE; on one machine, a file will do")
    add("--workers", "N", forms.whole(1, 64), "From 1 to 64, on this machine; by default, 2")
    add("--cells", "N", forms.whole(1, MOST_CELLS), "To split into; by default, one a worker")
    meaning = "One cell's west, north, east and south, in metres; give it for each cell"
    add("--cell", "W,N,E,S", _sides, meaning, action="append")
    add("--room-wait", "SECONDS", forms.real(0, 40), "For a full room, up to 40; by default, 10")
    add("--lease", "SECONDS", forms.real(1, 60), "Of silence that loses work; by default, 4")
    add("--save-every", "SECONDS", forms.real(0.1, 60), "Between checkpoints; by default, 2")
    add("--threads", "N", forms.whole(1, 256), "Of each cell or room; by default, 1")
    add("--name", "NAME", _name, "A worker's: up to 40 letters, digits, dots and dashes")


def read_options(words: list[str]) -> ClusterOptions:
    role = words[0] if words and words[0] in ROLES else ""
    usage = {"": f"[{' | '.join(ROLES)}] [GAME or WORLD]", "status": "", "drain": "WORKER"}
    parser = forms.Parser(
        f"cluster {role}".strip(),
        usage.get(role, "[GAME or WORLD]"),
        ROLES.get(role, "Run a game on several processes. With no role, all start on this machine"),
    )
    if role in ("status", "drain"):
        parser.value("--port", "N", forms.whole(1, 65535), "Of a cluster with a Valkey of its own")
        parser.switch("--json", "Print it as JSON")
    else:
        _add_work_flags(parser)
    if role == "drain":
        parser.value("name", "WORKER", _name, "Its name, as `sprawl cluster status` gives it")
    parser.value("--valkey", "URL", str, "valkey://[USER@]HOST[:PORT][/NAME]")
    parser.value("--valkey-password-file", "FILE", forms.path, "Or set SPRAWL_VALKEY_PASSWORD")
    options = read_flags(parser, words[bool(role) :], ClusterOptions(role=role))
    if role in ("gateway", "worker") and not (options.valkey and options.db):
        parser.error(f"a {role} needs --valkey and --db")
    if options.db == "none":
        parser.error("a cluster needs a database, for its checkpoints")
    if options.cell and (options.cells or len(options.cell) > MOST_CELLS):
        parser.error(f"give either --cells, or --cell up to {MOST_CELLS} times")
    return options
