"""Loads a server of the default city with bots on loopback, and prints rows of figures.

Run it with `sprawl python scripts/load.py 100 1000 [--crowded] [--seconds N]`.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

PROGRAM = Path(__file__).resolve().parents[1] / "build" / "bin" / "sprawl"


def await_port(server: subprocess.Popen[bytes], log: Path) -> int:
    while "listening" not in (text := log.read_text()):
        try:
            server.wait(0.2)
        except subprocess.TimeoutExpired:
            continue
        raise SystemExit(text)
    return next(int(json.loads(line)["port"]) for line in text.split("\n") if "listening" in line)


def measure(count: int, seconds: float, crowded: bool) -> tuple[dict[str, Any], dict[str, Any]]:
    """The server's summary, and the bots' report."""
    square = ["--at=0,2400"] if crowded else []
    with tempfile.TemporaryDirectory() as folder, open(f"{folder}/log", "w+") as log:
        flags = ["--guests", "--port=0", "--json", "--stop-with-input", f"--db={folder}/load.db"]
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([PROGRAM, "serve", *flags, *square], stderr=log, **pipes) as server:
            port = await_port(server, Path(log.name))
            flags = [f"127.0.0.1:{port}", f"--count={count}", f"--seconds={seconds}", "--json"]
            report = subprocess.check_output([PROGRAM, "bots", *flags, *square])
            summary, _ = server.communicate()
        for line in Path(log.name).read_text().splitlines():
            if '"level": "error"' in line:
                print(line)
    return json.loads(summary), json.loads(report)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", type=int, nargs="+")
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--crowded", action="store_true", help="All keep to one square")
    parser.add_argument("--json", action="store_true", help="Print everything")
    flags = parser.parse_args()
    for count in flags.counts:
        server, bots = measure(count, flags.seconds, flags.crowded)
        if flags.json:
            print(json.dumps({"server": server, "bots": bots}))
            continue
        ticks = " / ".join(
            f"{server['tick_ms'][key]:.1f}" for key in ("median", "p95", "p99", "most")
        )
        cells = (
            f"{bots['connected']:,} {'crowded' if flags.crowded else 'spread'}",
            bots["dropped"],
            f"{server['ticks_a_second']:.0f}",
            ticks,
            f"{bots['kilobits_median']:.0f} / {bots['kilobits_most']:.0f}",
            f"{bots['metres_median']:,.0f}",
            f"{server['population_share']:.1%}",
            f"{server['entities']:,}",
            f"{server['peak_megabytes']:,}",
        )
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
