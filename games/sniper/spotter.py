"""Marks allies, and the enemies that can be seen, on the screen and on the map."""

import sprawl
from crew import fit_tanks, other
from field import at_post, middle_of
from gunsight import on_screen
from raider import Raider
from sprawl.ui import Marker, Widget

MEMORY_SECONDS = 4.0  # For which one stays marked after it has gone out of sight.


class Spotter:
    def __init__(self, client: sprawl.Client, hud: Widget) -> None:
        self.client, self.hud = client, hud
        self.seen: dict[sprawl.Entity, tuple[float, sprawl.Vec3]] = {}  # When, and where.

    def update(self, tank: sprawl.Entity) -> None:
        sim, side = tank.sim, self.client.player.team
        if side:  # The server sends only those that the side has spotted.
            allies = [one for one in fit_tanks(sim, side) if one != tank]
            tanks = visible = allies + fit_tanks(sim, other(side))
        else:
            allies = []
            tanks = [one for one in sim.entities(Raider) if one.health.state != "wrecked"]
            visible = [one for one in tanks if tank.can_see(one)]
        colours = {one: "good" if one in allies else "bad" for one in tanks}
        self.seen = {one: self.seen[one] for one in tanks if one in self.seen}
        self.seen |= {one: (sim.time, middle_of(one)) for one in visible}
        fresh = {one for one, (time, _) in self.seen.items() if sim.time - time < MEMORY_SECONDS}
        self.hud["map"].markers = [
            Marker(at_post(), colour="accent", shape="ring", size=16),
            *(
                Marker(place, colour=colours[one] if one in fresh else "muted", size=9)
                for one, (_, place) in self.seen.items()
            ),
        ]
        tags = self.hud["tags"]
        while len(tags.children) < len(tanks):
            tag = tags.add("column", anchor="top_left", width=160, gap=2, align="centre")
            tag.add("text", style="hud", size=13, align="centre")
            tag.add("bar", width=40, height=5, accent="bad")
        for tag in tags.children:
            tag.visible = False
        for tag, marked in zip(tags.children, tanks, strict=False):
            if marked in fresh:
                self.hang(tag, marked, tank, colours[marked])

    def hang(self, tag: Widget, marked: sprawl.Entity, tank: sprawl.Entity, colour: str) -> None:
        time, place = self.seen[marked]
        if spot := on_screen(self.client.camera, place + sprawl.Vec3(0, 5, 0)):
            label, bar = tag.children
            opacity = 1 if time == tank.sim.time else 0.5
            tag.set(visible=True, offset=(spot[0] - 80, spot[1] - 26), opacity=opacity)
            name = marked.player.name if marked.player else ""
            label.text = f"{name} {place.distance(tank.position):.0f}".strip()
            bar.set(value=marked.health.points / marked.health.full, accent=colour)
