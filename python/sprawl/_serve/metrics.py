"""How a server is doing: for Prometheus, for a health check, and for the summary at its end."""

from __future__ import annotations

import json
import os
import resource
import threading
import time
from bisect import bisect_left
from collections import Counter, deque
from itertools import accumulate
from pathlib import Path
from typing import Any

import _sprawl
from _sprawl import Error

from sprawl._serve.server import Server

BUCKETS = (0.001, 0.002, 0.004, 0.008, 0.012, 0.0167, 0.025, 0.033, 0.05, 0.1, 0.25, 1.0)
STALL_SECONDS = 5.0
TICKS_KEPT = 36_000
TICKS_BETWEEN_SAMPLES = 7  # It shares no factor with the rounds of anything.


def _resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


class Metrics:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._counts = [0] * (len(BUCKETS) + 1)
        self._ticks = 0
        self._seconds = 0.0
        self._ticked_at = time.monotonic()
        self._text = ""
        self.population_share = 1.0
        self._most_players = 0
        self._at_most: deque[tuple[float, float]] = deque(maxlen=TICKS_KEPT)
        """When each tick began and how long it took, since the most players were on."""
        self._systems: Counter[str] = Counter()
        self._samples = self._entities = 0

    def note_tick(self, start: float, seconds: float) -> None:
        self._counts[bisect_left(BUCKETS, seconds)] += 1
        self._ticks, self._seconds, self._ticked_at = (
            self._ticks + 1,
            self._seconds + seconds,
            start,
        )
        if (players := len(self._server.players)) > self._most_players:
            self._most_players, self._samples = players, 0
            self._at_most.clear()
            self._systems.clear()
        if players == self._most_players:
            self._at_most.append((start, seconds))
            if self._ticks % TICKS_BETWEEN_SAMPLES == 0:
                self._samples += 1
                self._systems.update(_sprawl.system_seconds(self._server.host.native))
                self._entities = _sprawl.entity_count(self._server.host.native)
        if self._ticks % 30 == 1 and self._server.options.metrics_port is not None:
            self._text = self._exposition()

    def _exposition(self) -> str:
        server, counts = self._server, self._server.native.counts()
        database, keeper = server.database, server.keeper
        figures = {
            "players": len(server.players),
            "connections": counts.pop("connections"),
            "entities": _sprawl.entity_count(server.host.native),
            "population_share": round(self.population_share, 3),
            "resident_bytes": _resident_bytes(),
            "database_up": int(database is None or database.is_up),
            "database_waiting": database.waiting if database else 0,
            "database_outages_total": database.outages if database else 0,
            "commits_total": keeper.commits if keeper else 0,
            "logins_refused_total": server.refusals,
            "script_failures_total": server.host.failure_count,
        } | {f"{name}_total": count for name, count in counts.items()}
        lines = []
        for name, figure in figures.items():
            kind = "counter" if name.endswith("_total") else "gauge"
            lines += [f"# TYPE sprawl_{name} {kind}", f"sprawl_{name} {figure}"]
        lines.append("# TYPE sprawl_tick_seconds histogram")
        for edge, count in zip((*BUCKETS, "+Inf"), accumulate(self._counts), strict=True):
            lines.append(f'sprawl_tick_seconds_bucket{{le="{edge}"}} {count}')
        lines += [
            f"sprawl_tick_seconds_sum {self._seconds}",
            f"sprawl_tick_seconds_count {self._ticks}",
        ]
        return "\n".join(lines) + "\n"

    def answer(self, path: str) -> tuple[int, str, str]:
        """A status, a type and a body. Any thread may ask."""
        if path == "/metrics":
            return 200, "text/plain; version=0.0.4", self._text
        if path != "/health":
            return 404, "text/plain", "There are /health and /metrics.\n"
        database = self._server.database
        checks = {
            "ticking": time.monotonic() - self._ticked_at < STALL_SECONDS,
            "database": database is None or database.is_up,
        }
        body = json.dumps(checks | {"players": len(self._server.players)})
        return 200 if all(checks.values()) else 503, "application/json", body + "\n"

    def publish(self, port: int) -> int:
        """On loopback. Gives the port."""
        from http.server import BaseHTTPRequestHandler, HTTPServer
        from socketserver import TCPServer, ThreadingMixIn

        answer = self.answer

        class Handler(BaseHTTPRequestHandler):
            timeout = 5

            def do_GET(self) -> None:
                status, kind, body = answer(self.path.partition("?")[0])
                self.send_response(status)
                self.send_header("Content-Type", kind)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body.encode())

            def log_message(self, format: str, *args: Any) -> None:
                pass

        class Site(ThreadingMixIn, HTTPServer):
            daemon_threads = True
            server_bind = TCPServer.server_bind  # HTTPServer's looks up a name.

        try:
            site = Site(("127.0.0.1", port), Handler)
        except OSError as error:
            raise Error(f"cannot use TCP port {port} for metrics: {error.strerror}") from None
        threading.Thread(target=site.serve_forever, daemon=True, name="metrics").start()
        return site.server_address[1]

    def summary(self) -> dict[str, Any]:
        """Ticks count only while the most players were on."""
        starts = [start for start, _ in self._at_most]
        times = sorted(1000 * seconds for _, seconds in self._at_most) or [0.0]
        shares = {"median": 0.5, "p95": 0.95, "p99": 0.99, "most": 1.0}
        span = starts[-1] - starts[0] if starts else 0.0
        return {
            "ticks": self._ticks,
            "most_players": self._most_players,
            "entities": self._entities,
            "population_share": round(self.population_share, 3),
            "ticks_a_second": round((len(starts) - 1) / span, 1) if span else 0.0,
            "tick_ms": {"mean": round(sum(times) / len(times), 2)}
            | {
                name: round(times[int(share * (len(times) - 1))], 2)
                for name, share in shares.items()
            },
            "system_ms": {
                name: round(1000 * seconds / self._samples, 2)
                for name, seconds in self._systems.most_common(16)
            },
            "peak_megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
        }
