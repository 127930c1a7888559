"""Puts one load of bots on clusters of different sizes, and prints rows of what each part costs.

Run it with `sprawl python scripts/cluster_load.py 1 2 4 [--bots N] [--seconds N]`.
"""

import argparse
import json
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

from load import PROGRAM, await_port
from sprawl._cluster.bus import Bus
from sprawl._cluster.own_valkey import find_own
from sprawl._cluster.status import status
from sprawl._serve.log import Log

WARMING_SECONDS = 20
BETWEEN_WORKERS = ("border", "parcel", "errand")
# The city game starts most players in the south-east, and these borders share them out.
CELLS = {
    2: ("-9000,-9000,1024,9000", "1024,-9000,9000,9000"),
    4: (
        *("-9000,-9000,1024,2304", "-9000,2304,1024,9000"),
        *("1024,-9000,9000,2048", "1024,2048,9000,9000"),
    ),
}


def reading(bus: Bus) -> defaultdict[str, float]:
    """Totals since the start."""
    now, totals = status(bus), defaultdict[str, float](float)
    for part in (*now["workers"], *now["gateways"]):
        totals[part["name"]] = part["processor_seconds"]
        for kind, count in part["bytes_sent"].items():
            totals[kind] += count
    info = dict(line.split(":") for line in bus.call("INFO", "cpu").decode().split()[2:])
    totals["valkey"] = float(info["used_cpu_sys"]) + float(info["used_cpu_user"])
    return totals


def measure(workers: int, flags: argparse.Namespace) -> list[object]:
    with tempfile.TemporaryDirectory() as folder, open(f"{folder}/log", "w") as log:
        words = [f"--workers={workers}", "--guests", "--port=0", f"--db={folder}/load.db"]
        words += ["--no-thinning", f"--population={flags.population}", "--stop-with-input"]
        words += [f"--cell={cell}" for cell in CELLS.get(workers, ())]
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stderr": log}
        with subprocess.Popen([PROGRAM, "cluster", *words], **pipes) as cluster:
            port = await_port(cluster, Path(log.name))
            bus = Bus(find_own(port), Log(as_json=False))
            bus.connect()
            words = [f"--count={flags.bots}", f"--seconds={WARMING_SECONDS + flags.seconds + 1}"]
            command = [str(PROGRAM), "bots", f"127.0.0.1:{port}", *words, "--json"]
            with subprocess.Popen(command, stdout=subprocess.PIPE) as bots:
                time.sleep(WARMING_SECONDS)
                before = reading(bus)
                time.sleep(flags.seconds)
                after, parts = reading(bus), status(bus)["workers"]
                report = json.loads(bots.communicate()[0])
            cluster.communicate()

    def rate(*names: str) -> float:
        return float(sum(after[name] - before[name] for name in names) / flags.seconds)

    names = [part["name"] for part in parts]
    return [
        workers,
        ", ".join(str(sum(post["players"] for post in part["posts"])) for part in parts),
        ", ".join(f"{rate(name):.2f}" for name in names),
        *(f"{share:.2f}" for share in (rate(*names), rate("gateway"), rate("valkey"))),
        f"{rate(*BETWEEN_WORKERS) / 1000:,.0f}",
        f"{rate('packets', 'inputs') / 1000:,.0f}",
        report["handoffs"],
        report["dropped"],
        f"{report['metres_median']:,.0f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workers", type=int, nargs="+")
    parser.add_argument("--bots", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--population", type=float, default=0.02)
    flags = parser.parse_args()
    for workers in flags.workers:
        print("|", " | ".join(map(str, measure(workers, flags))), "|", flush=True)


if __name__ == "__main__":
    main()
