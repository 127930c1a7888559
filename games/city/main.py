"""Free driving. This is the game that a bare world is played with."""

import sprawl
from sprawl.ui import Phrase

HELP_SECONDS = 12  # How long the keys show by themselves.
DRIVING_HELP = ("handbrake", "look_back", "reset", "autopilot", "camera", "help", "menu")


class City(sprawl.Game):
    def on_join(self, player: sprawl.Player) -> None:
        player.respawn()


class View(sprawl.Client):
    def on_start(self) -> None:
        self.hud = self.ui.load("hud.xml")
        self.help_left = float(HELP_SECONDS)
        drive = " ".join(map(self.actions.key, ("throttle", "left", "brake", "right")))
        self.add_help(drive, "drive")
        for action in DRIVING_HELP:
            self.add_help(self.actions.key(action), action)
        self.hud["hint"].fill(key=self.actions.key("help"))

    def add_help(self, keys: str, meaning: str) -> None:
        row = self.hud["driving"].add("row")
        row.add("text", text=keys, style="key")
        row.add("text", text=Phrase(f"help.{meaning}"), style="meaning")

    def on_action(self, name: str) -> None:
        if name == "help":
            self.help_left = 0.0 if self.help_left > 0 else float("inf")

    def on_frame(self, seconds: float) -> None:
        self.help_left -= seconds
        flying = self.camera.mode == "free"
        self.hud["driving"].visible = self.help_left > 0 and not flying
        self.hud["flying"].visible = self.help_left > 0 and flying
        self.hud["hint"].visible = self.help_left <= 0
        self.hud["autopilot"].visible = self.player.autopilot
        if car := self.player.body:
            vehicle = car.vehicle
            self.hud["speed"].value = min(abs(vehicle.speed) * 3.6, self.hud["speed"].max)
            self.hud["revs"].value = min(vehicle.rpm, self.hud["revs"].max)
            self.hud["gear"].text = "R" if vehicle.gear < 0 else str(vehicle.gear or "N")
