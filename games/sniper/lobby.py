"""The page between team battles: who is on which side, and who is ready."""

import sprawl
from crew import SIDES, Volunteer
from defender import Defender
from match import LEAST_TANKS, Match
from sprawl.ui import Phrase


class Lobby:
    def __init__(self, client: sprawl.Client) -> None:
        self.client = client
        self.screen = screen = client.ui.load("lobby.xml")
        screen["ready"].on_click = lambda: client.call("set_ready", not self.is_ready)
        screen["side"].on_click = lambda: client.call("change_side")
        screen["settings"].on_click = client.open_menu
        screen["leave"].on_click = client.online.leave

    @property
    def is_ready(self) -> bool:
        return self.client.player[Volunteer].ready

    def update(self) -> None:
        screen, sim, own = self.screen, self.client.sim, self.client.player
        winner = sim.game.entity[Match].winner
        screen["title"].text = Phrase(f"winner.{winner}" if winner else "teams")
        waits = sim.game.state == "fighting"
        screen["orders"].text = Phrase("under_way" if waits else f"orders.{own.team}")
        screen["ready"].visible = screen["side"].visible = not waits
        screen["ready"].text = Phrase("not_ready" if self.is_ready else "ready")
        size = max(LEAST_TANKS, *(len(sim.players.team(side)) for side in SIDES))
        for side in SIDES:
            players, rows = sim.players.team(side), screen[side]
            while len(rows.children) < size:
                rows.add("text")
            for place, row in enumerate(rows.children):
                row.visible = place < size
                if place >= len(players) or not players[place].has(Defender):
                    row.set(text=Phrase("computer"), colour="muted")
                    continue
                player = players[place]
                kills = f" · {player[Defender].kills}" if player[Defender].kills else ""
                row.text = f"{player.name}{kills}"
                row.colour = "good" if player[Volunteer].ready else "text"
