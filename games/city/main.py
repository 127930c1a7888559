"""Free driving. This is the game that a bare world is played with."""

import sprawl
from sprawl.ui import Phrase

HELP_SECONDS = 12  # How long the keys show by themselves.
PAINTS = ("#c8342b", "#e9a21b", "#1f6fc2", "#1e9e7e", "#e2641f")
SINGLE_KEYS = ("handbrake", "look_back", "reset", "autopilot", "camera", "help", "menu")
DRIVING_HELP = {"drive": ["throttle", "left", "brake", "right"]} | {a: [a] for a in SINGLE_KEYS}


class City(sprawl.Game):
    def on_join(self, player: sprawl.Player) -> None:
        player.respawn()

    def on_respawn(self, player: sprawl.Player) -> None:
        if player.body and player.body.name == "sedan":  # Other vehicles keep their own paint.
            player.body.tint = self.sim.random.choice(PAINTS)


class View(sprawl.Client):
    def on_start(self) -> None:
        self.hud = self.ui.load("hud.xml")
        self.help_left = float(HELP_SECONDS)
        self.help_age = float("inf")
        for meaning in DRIVING_HELP:
            row = self.hud["driving"].add("row")
            row.add("text", name=f"key_{meaning}", style="key")
            row.add("text", text=Phrase(f"help.{meaning}"), style="meaning")

    def on_action(self, name: str) -> None:
        if name == "help":
            self.help_left = 0.0 if self.help_left > 0 else float("inf")

    def on_frame(self, seconds: float) -> None:
        self.help_left -= seconds
        self.help_age += seconds
        if self.help_age > 0.5:
            self.update_help()
        flying = self.camera.mode == "free"
        self.hud["driving"].visible = self.help_left > 0 and not flying
        self.hud["flying"].visible = self.help_left > 0 and flying
        self.hud["hint"].visible = self.help_left <= 0
        self.hud["autopilot"].visible = self.player.autopilot
        if car := self.player.body:
            vehicle = car.vehicle
            self.hud["speed"].value = abs(vehicle.speed) * 3.6
            self.hud["revs"].value = vehicle.rpm
            self.hud["gear"].text = "R" if vehicle.gear < 0 else str(vehicle.gear or "N")

    def update_help(self) -> None:
        """The player may bind other keys at any time, or pick up a gamepad."""
        self.help_age = 0.0
        for meaning, actions in DRIVING_HELP.items():
            self.hud[f"key_{meaning}"].text = " ".join(map(self.actions.key, actions))
        self.hud["hint"].fill(key=self.actions.key("help"))
