"""The command line of `sprawl serve`."""

from dataclasses import dataclass, field
from pathlib import Path

from sprawl import _arguments as forms


@dataclass
class Options:
    folder: Path | None = None
    world: Path | None = None
    port: int = forms.DEFAULT_PORT
    bind: str = "127.0.0.1"
    guests: bool = False
    no_registration: bool = False
    max_players: int = 1000
    kilobits: float = 124.0
    db: str | None = field(default=None, repr=False)
    db_password_file: Path | None = None
    save_every: float = 30.0
    certificate: Path | None = None
    key: Path | None = None
    metrics_port: int | None = None
    log: str | None = None
    record: Path | None = None
    seed: int = 1
    threads: int = 0
    at: tuple[float, ...] | None = None
    vehicle: str | None = None
    population: float | None = None
    no_thinning: bool = False
    seconds: float | None = None
    stop_with_input: bool = False
    json: bool = False


def add_flags(parser: forms.Parser) -> None:
    """Those that a cluster has too."""
    parser.folder("A folder; by default, a generated city")
    add, port = parser.value, forms.whole(0, 65535)
    parser.world()
    add("--port", "N", port, f"For UDP; by default, {forms.DEFAULT_PORT}. 0 takes a free one")
    add("--bind", "ADDRESS", str, "By default, 127.0.0.1. 0.0.0.0 or :: admits other machines")
    parser.switch("--guests", "Admit players who have no account")
    parser.switch("--no-registration", "Refuse to make new accounts")
    add("--max-players", "N", forms.whole(1, 10_000), "By default, 1000")
    add(
        "--kilobits", "N", forms.real(64, 200), "A second to each player: 64 to 200, by default 124"
    )
    add("--db-password-file", "FILE", forms.path, "MySQL's, in place of SPRAWL_DB_PASSWORD")
    add("--certificate", "FILE", forms.path, "In PEM; by default, one that the server has made")
    add("--key", "FILE", forms.path, "The certificate's, if it is not in the same file")
    parser.add_argument("--log", choices=("text", "json"), help="By default, text on a terminal")
    add("--seed", "N", forms.whole(0, 2**64 - 1), "Of a new game")
    add("--at", "X,Z", forms.place, "Players start near this place, in metres")
    add("--vehicle", "PREFAB", str, "What they drive; by default, sedan")
    add("--population", "N", forms.real(0, 20), "Times the usual traffic, crowds and parked cars")
    parser.switch("--no-thinning", "Keep those in full, even if the game then runs slowly")
    add("--seconds", "N", forms.real(0, 1e9), "Stop after this long")
    parser.switch("--stop-with-input", "Stop at the end of standard input")
    parser.switch("--json", "Print a summary as JSON at the end")


def read_flags[O: Options](parser: forms.Parser, words: list[str], options: O) -> O:
    parser.read(words, options)
    if options.key and not options.certificate:
        parser.error("--key requires --certificate")
    return options


def read_options(words: list[str]) -> Options:
    parser = forms.Parser("serve", "[GAME or WORLD]", "Run a game for players elsewhere")
    add_flags(parser)
    add, port = parser.value, forms.whole(0, 65535)
    add("--db", "FILE or URL", str, "An SQLite file, mysql://USER@HOST/DATABASE, or none")
    add("--save-every", "SECONDS", forms.real(0.1, 86_400), "By default, 30")
    add("--metrics-port", "N", port, "Answer /health and /metrics on this port of loopback")
    add("--record", "FILE", forms.path, "Write a replay")
    add("--threads", "N", forms.whole(1, 256), "From 1 to 256; by default, one for each core")
    return read_flags(parser, words, Options())
