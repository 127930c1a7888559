"""Marks the raiders that the player's crew can see, on the screen and on the map."""

import sprawl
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
        sim = tank.sim
        raiders = [one for one in sim.entities(Raider) if one.health.state != "wrecked"]
        self.seen = {one: self.seen[one] for one in raiders if one in self.seen}
        self.seen |= {one: (sim.time, middle_of(one)) for one in raiders if tank.can_see(one)}
        fresh = {one for one, (time, _) in self.seen.items() if sim.time - time < MEMORY_SECONDS}
        self.hud["map"].markers = [
            Marker(at_post(), colour="accent", shape="ring", size=16),
            *(
                Marker(place, colour="bad" if one in fresh else "muted", size=9)
                for one, (_, place) in self.seen.items()
            ),
        ]
        tags = self.hud["tags"]
        while len(tags.children) < len(raiders):
            tag = tags.add("column", anchor="top_left", width=64, gap=2, align="centre")
            tag.add("text", style="hud", size=13, align="centre")
            tag.add("bar", width=40, height=5, accent="bad")
        for tag in tags.children:
            tag.visible = False
        for tag, raider in zip(tags.children, raiders, strict=False):
            if raider in fresh:
                self.hang(tag, raider, tank)

    def hang(self, tag: Widget, raider: sprawl.Entity, tank: sprawl.Entity) -> None:
        time, place = self.seen[raider]
        if spot := on_screen(self.client.camera, place + sprawl.Vec3(0, 5, 0)):
            label, bar = tag.children
            opacity = 1 if time == tank.sim.time else 0.5
            tag.set(visible=True, offset=(spot[0] - 32, spot[1] - 26), opacity=opacity)
            label.text = f"{place.distance(tank.position):.0f}"
            bar.value = raider.health.points / raider.health.full
