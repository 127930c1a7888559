"""Shows the other players who are near: their names over their heads, and dots on the map."""

import sprawl
from sprawl.ui import Marker, Widget

MAP_METRES = 300
NAMED_METRES = 90
MOST_NAMED = 12
COLOUR = "#7fe0ff"


class Neighbours:
    def __init__(self, client: sprawl.Client, tags: Widget) -> None:
        self.client, self.tags = client, tags
        self.near: list[sprawl.Player] = []  # Nearest first.

    def look_round(self) -> list[Marker]:
        own = self.client.player
        here = own.position
        others = [one for one in own.sim.players.near(here, MAP_METRES) if one != own]
        self.near = sorted(others, key=lambda one: one.position.distance(here))
        return [Marker(one.position, colour=COLOUR, size=8) for one in self.near]

    def hang_names(self) -> None:
        camera, named = self.client.camera, self.near[:MOST_NAMED]
        while len(self.tags.children) < len(named):
            tag = self.tags.add("column", anchor="top_left", width=240, align="centre")
            plate = tag.add("column", background="#10151cc0", radius=9, padding=(9, 2))
            plate.add("text", font="bold", size=15, colour=COLOUR)
        for tag in self.tags.children:
            tag.visible = False
        for tag, player in zip(self.tags.children, named, strict=False):
            body = player.body if player.present else None
            if body and body.position.distance(camera.position) < NAMED_METRES:
                spot = camera.to_screen(body.position + sprawl.Vec3(y=2.2))
                if spot and max(map(abs, spot)) < 5000:
                    tag.set(visible=True, offset=(spot[0] - 120, spot[1] - 24))
                    tag.children[0].children[0].text = player.name
