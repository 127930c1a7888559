"""The controls of a replay, in place of a game's own client."""

from typing import cast

from sprawl._client import Client
from sprawl._net.replay import ReplayHost
from sprawl.ui import Phrase

SPEEDS = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
SKIP_SECONDS = 10


def _clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


class ReplayView(Client):
    def on_start(self) -> None:
        self.host = host = cast("ReplayHost", self._seat.host)
        self.wanted: float | None = None
        self.actions.disable("autopilot", "reset", "console")
        bar = self.ui.screen().add(
            "panel", anchor="bottom", margin=16, width=860, padding=(16, 8), gap=2
        )
        row = bar.add("row", gap=12, align="centre")
        self.play = row.add("button", width=110, on_click=lambda: self.take_key("space"))
        self.slider = row.add(
            "slider", grow=1, max=max(host.length, 1.5), step=0.1, on_change=self.seek
        )
        self.status = row.add("text", width=250, align="end")
        bar.add("text", text=Phrase("replay.help"), style="small", align="centre")

    def seek(self, seconds: float) -> None:
        self.wanted = seconds

    def take_key(self, key: str) -> None:
        host = self.host
        if key == "space":
            self.paused = not self.paused
            if host.position >= host.length:
                self.seek(0)
        elif key in ("j", "l"):
            self.seek(host.position + (SKIP_SECONDS if key == "l" else -SKIP_SECONDS))
        elif key == "z":
            host.speed = max((one for one in SPEEDS if one < host.speed), default=SPEEDS[0])
        elif key == "x":
            host.speed = min((one for one in SPEEDS if one > host.speed), default=SPEEDS[-1])
        elif key == "n":
            host.follow_next()
            self.seek(host.position)

    def keep_up(self) -> None:
        """Between frames, since seeking makes a tick."""
        if (seconds := self.wanted) is not None:
            self.wanted = None
            self.host.seek(seconds)
        elif self.host.position >= self.host.length:
            self.paused = True

    def on_frame(self, seconds: float) -> None:
        host = self.host
        host.eye = self.camera.position if self.camera.mode == "free" else None
        self.play.text = Phrase("replay.play" if self.paused else "replay.pause")
        self.slider.value = host.position if self.wanted is None else max(self.wanted, 0)
        times = f"{_clock(host.position)} / {_clock(host.length)}"
        self.status.text = f"{host.followed_name[:12]}   {times}   {host.speed:g}×"
