"""Plays the replay of the staged battle, and times its frames."""

import sys
import time
from collections import Counter
from typing import Any

import _sprawl
from _sprawl import Error

from sprawl._benchmark import figures
from sprawl._benchmark.figures import Settings
from sprawl._benchmark.recording import game_folder, replay_of
from sprawl._made_world import made_world
from sprawl._net.replay import ReplayHost
from sprawl._seat import Seat

SECONDS = 180.0
PICTURES = (14.0, 25.0, 74.0, 107.0, 143.0, 167.0)  # Seconds.
CUT_METRES = 30.0
"""A camera that moves further in one tick has cut, and loading its new view is not timed."""


class Run:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.seconds = settings, settings.seconds or SECONDS
        game = game_folder()
        self.host = ReplayHost(replay_of(self.seconds), game, made_world(game), settings.threads)
        self.host.seek(0)
        in_window = not (settings.headless or settings.frames) and _sprawl.has_display()
        self.seat = Seat(self.host.spectator, headless=not in_window)
        options, client = settings.screen_options(), self.seat.native
        self.window = _sprawl.Window(client, "Sprawl benchmark", options) if in_window else None
        self.screen = self.window.screen if self.window else _sprawl.Screen(client, options)
        self.ticks = 0
        self.frames: list[tuple[float, float]] = []
        """The second of the battle, and the milliseconds that its frame took."""
        self.systems: Counter[str] = Counter()
        self.passes: Counter[str] = Counter()
        """Both are sums of milliseconds: over the ticks, and over the frames."""
        self.pictures: list[tuple[float, bytes]] = []
        self.triangles = self.device_bytes = 0
        self._pictures_due = [one * self.seconds / SECONDS for one in PICTURES]
        self.seat.start()
        self._rehearse()

    def _rehearse(self) -> None:
        """A driver compiles a shader when it is first used, which would spoil a first run."""
        for moment in (*self._pictures_due, 0):
            self.host.seek(max(moment - 0.75, 0))
            for _ in range(45 if moment else 1):
                self._aim()
                self.host.sim.tick()
            self._aim()
            self._settle()
        self.host.seek(0)

    def _aim(self) -> bool:
        """Whether the camera has cut."""
        if not self.seat.headless:
            self.seat.frame(1 / 60)
        before, self.host.eye = self.host.eye, self.seat.camera.position
        return before is None or before.distance(self.seat.camera.position) > CUT_METRES

    def _tick(self) -> bool:
        self.host.sim.tick()
        self.ticks += 1
        for name, seconds in _sprawl.system_seconds(self.host.native).items():
            self.systems[name] += 1000 * seconds  # type: ignore[assignment]
        return self._aim()

    def _note(self, seconds: float) -> None:
        self.frames.append((self.ticks / 60, 1000 * seconds))
        drawing = self.screen.drawing()
        self.passes.update(drawing["pass_ms"])
        self.triangles += drawing["triangles"]
        self.device_bytes = max(self.device_bytes, drawing["device_bytes"])

    def _take_picture(self) -> bool:
        if not (self.settings.report and self._pictures_due):
            return False
        if is_due := self.ticks / 60 >= self._pictures_due[0]:
            del self._pictures_due[0]
            self.pictures.append((self.ticks / 60, _sprawl.jpeg_of(self.screen)))
        return is_due

    def _settle(self) -> None:
        """Loads the view, and draws what later frames keep."""
        self.screen.load_view()
        self.screen.draw(1 / 60)
        self.screen.finish()

    def sample(self, count: int) -> None:
        """Each frame is one tick and its picture, from start to finish."""
        for number in range(count):
            due = max(round((number + 0.5) / count * self.seconds * 60), 2)
            while self.ticks < due - 1:
                self._tick()
                self._take_picture()
            self._settle()
            start = time.perf_counter()
            if self.ticks < due:
                self._tick()
            self.screen.draw(1 / 60)
            self.screen.finish()
            self._note(time.perf_counter() - start)
        while self.settings.report and self._pictures_due:
            self._tick()
            self._take_picture()

    def play_through(self) -> None:
        """In real time, with as many frames as the machine can draw."""
        if self.window:
            self.window.set_frame_limit(0)
        self._tick()
        self._settle()
        played, last = 1 / 60, time.perf_counter()
        while played < self.seconds:
            if self.window and self.window.begin_frame(True).closing:
                raise Error("the window was closed before the end, so there is no score")
            has_cut = False
            while self.ticks < int(played * 60):
                has_cut |= self._tick()
            if self._take_picture() or has_cut:
                self._settle()
                last = time.perf_counter()
            self.seat.native.fraction = played * 60 % 1
            self.screen.draw(1 / 60)
            now = time.perf_counter()
            self._note(now - last)
            played, last = played + now - last, now

    def figures(self) -> dict[str, Any]:
        frame_ms, settings = figures.spread([ms for _, ms in self.frames]), self.settings

        def means(sums: Counter[str], count: int) -> dict[str, float]:
            return {name: round(ms / count, 4) for name, ms in sums.most_common()}

        return {
            "score": figures.score(frame_ms),
            "frames": len(self.frames),
            "frame_ms": frame_ms,
            "quality": settings.quality.name,
            "size": list(settings.size),
            "seconds": self.seconds,
            "sampled": settings.frames is not None,
            "suits": figures.suited_level(settings.quality.name, frame_ms),
            "verdict": figures.verdict(settings.quality.name, frame_ms),
            "triangles": round(self.triangles / len(self.frames)),
            "system_ms": means(self.systems, max(self.ticks, 1)),
            "pass_ms": means(self.passes, len(self.frames)),
            "memory_mb": figures.peak_megabytes(),
            "video_memory_mb": round(self.device_bytes / 1e6),
            "hardware": figures.hardware(self.screen.drawing()["device"]),
        }


def play(settings: Settings) -> Run:
    run = Run(settings)
    if settings.frames:
        run.sample(settings.frames)
    else:
        print(
            f"Playing for {run.seconds:g} s. On a slow machine, try --frames 30.", file=sys.stderr
        )
        run.play_through()
    return run


def summary(found: dict[str, Any]) -> list[str]:
    times, (width, height) = found["frame_ms"], found["size"]
    return [
        f"Score {found['score']:,.0f} at {found['quality']} and {width} x {height}, "
        f"on {found['hardware']['graphics']}.",
        f"Frames: {found['frames']:,}. The median took {times['median']:.2f} ms, "
        f"and the 99th percentile {times['p99']:.2f} ms.",
        found["verdict"],
    ]
