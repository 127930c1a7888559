"""The panel of keys, which suits what the player is doing."""

import sprawl
from sprawl.ui import Phrase

SHOWN_SECONDS = 12  # By itself, the first time that a panel applies.
MOVING = ["throttle", "left", "brake", "right"]
DRIVING = ("handbrake", "enter", "horn", "look_back", "reset", "autopilot", "camera")
WALKING = ("sprint", "jump", "enter", "next_weapon", "aim", "fire", "detonate")
PANELS = {
    "driving": {"drive": MOVING} | {name: [name] for name in (*DRIVING, "help", "menu")},
    "walking": {"move": MOVING} | {name: [name] for name in (*WALKING, "help", "menu")},
    "flying": {},
}


class KeyHelp:
    def __init__(self, client: "sprawl.Client") -> None:
        self.client, self.hud = client, client.ui.load("keys.xml")
        self.shown = False
        self.until = 0.0
        self.introduced: set[str] = set()
        for panel, rows in PANELS.items():
            for meaning in rows:
                row = self.hud[panel].add("row")
                row.add("text", name=f"{panel}_{meaning}", style="key")
                row.add("text", text=Phrase(f"help.{meaning}"), style="meaning")

    def toggle(self) -> None:
        self.until = 0.0 if self.shown else float("inf")

    def update(self, clock: float) -> None:
        client, body = self.client, self.client.player.body
        current = "driving" if body is None or body.has("vehicle") else "walking"
        current = "flying" if client.camera.mode == "free" else current
        if current not in self.introduced:
            self.introduced.add(current)
            self.until = max(self.until, clock + SHOWN_SECONDS)
        self.shown = clock < self.until
        for panel in PANELS:
            self.hud[panel].visible = self.shown and panel == current
        self.hud["hint"].visible = not self.shown
        # The player may bind other keys at any time, or pick up a gamepad.
        self.hud["hint"].fill(key=client.actions.key("help"))
        for meaning, actions in PANELS[current].items() if self.shown else ():
            self.hud[f"{current}_{meaning}"].text = " ".join(map(client.actions.key, actions))
