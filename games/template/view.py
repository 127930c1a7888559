"""What one player sees and hears. It reads the race, and changes it only through `call`."""

import math

import sprawl
from racer import Racer, standings
from sprawl.ui import Marker, Phrase

COURSE_METRES = (900, 1800, 3600)  # In the order of the menu's choices.


def clock(seconds: float) -> str:
    minutes, tenths = divmod(int(max(seconds, 0) * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


class View(sprawl.Client):
    def on_start(self) -> None:
        self.hud = self.ui.load("hud.xml")
        self.menu = self.ui.load("menu.xml")
        self.results = self.ui.load("results.xml")
        self.shown: sprawl.ui.Widget | None = None
        self.mapped: sprawl.Route | None = None
        self.has_left_results = False
        self.banner_left = 0.0  # Seconds.

        self.menu["start"].on_click = self.results["again"].on_click = self.start_race
        self.menu["settings"].on_click = self.open_menu
        self.menu["quit"].on_click = self.quit
        self.menu["language"].items = list(self.ui.languages.values())
        self.menu["language"].on_change = self.choose_language
        self.results["back"].on_click = self.leave_results
        self.sound.music("race")
        if self.headless:  # Nobody is there to press Start.
            self.start_race()

    def start_race(self) -> None:
        self.call("ready", COURSE_METRES[self.menu["length"].selected])

    def choose_language(self, index: int) -> None:
        self.ui.language = list(self.ui.languages)[index]

    def leave_results(self) -> None:
        self.has_left_results = True

    def on_action(self, name: str) -> None:
        if name == "horn":
            self.call("hoot")
        elif name == "give_up":
            self.call("give_up")

    # The server calls these.

    @sprawl.remote
    def counted(self, count: int) -> None:
        self.sound.play("countdown" if count else "go")
        self.hud["banner"].text = str(count) if count else Phrase("go")
        self.banner_left = 1.0

    @sprawl.remote
    def passed_gate(self) -> None:
        self.sound.play("finish" if self.player[Racer].state == "finished" else "checkpoint")

    @sprawl.remote
    def hooted(self, place: sprawl.Vec3) -> None:
        self.sound.play("horn", at=place)

    # Each frame shows the race as it stands, so a load or a reload needs no code of its own.

    def on_frame(self, seconds: float) -> None:
        racer = self.player[Racer]
        self.banner_left = max(self.banner_left - seconds, 0.0)
        if racer.state in ("ready", "racing"):
            self.has_left_results = False
            self.show(self.hud)
            self.update_hud(racer)
        elif racer.state == "idle" or self.has_left_results:
            self.show(self.menu)
            self.update_menu()
        else:
            self.show(self.results)
            self.update_results(racer)

    def show(self, screen: sprawl.ui.Widget) -> None:
        if screen is self.shown:
            return
        self.shown = screen
        for each in (self.hud, self.menu, self.results):
            each.visible = each is screen
        self.sound.set_volume("music", 0.6 if screen is self.hud else 1.0, fade=1)
        if screen is self.results and self.player.body:
            self.camera.follow(self.player.body, offset=(-3.5, 1.8, -7))
        else:
            self.camera.chase()

    def update_menu(self) -> None:
        key, languages = self.actions.key, list(self.ui.languages)
        drive = " ".join(map(key, ("throttle", "left", "brake", "right")))
        others = {name: key(name) for name in ("handbrake", "reset", "horn", "give_up")}
        self.menu["keys"].fill(drive=drive, **others)
        if self.ui.language in languages:  # The settings change it too.
            self.menu["language"].selected = languages.index(self.ui.language)
        if car := self.player.body:
            sway = 1.5 * math.sin(self.sim.time / 5)
            eye = car.position + car.rotation * (sway - 2.5, 1.6, 8.5)
            self.camera.look(eye, at=car.position + car.rotation * (-3, 2.4, -4))

    def update_hud(self, racer: Racer) -> None:
        race, hud, racing = self.sim.game, self.hud, racer.state == "racing"
        hud["waiting"].visible = not racing
        hud["figures"].visible = hud["pointers"].visible = racing
        order = standings(self.sim)
        hud["place"].text = f"{order.index(self.player) + 1} / {len(order)}"
        hud["gates"].text = f"{racer.gates_passed} / {len(race.gates)}"
        hud["time"].text = clock(self.sim.time - race.start_time)
        hud["banner"].opacity = min(3 * self.banner_left, 1)
        if car := self.player.body:
            hud["speed"].value = abs(car.vehicle.speed) * 3.6

        ahead = race.gates[racer.gates_passed :] if racing else ()
        rivals = [player.position for player in order if player != self.player]
        if race.route != self.mapped:
            self.mapped, hud["map"].route = race.route, race.route.points
        hud["map"].markers = [
            *(Marker(gate, shape="ring", size=18) for gate in ahead[:1]),
            *(Marker(rival, colour="bad", size=10) for rival in rivals),
        ]
        if ahead:
            self.point_at(ahead[0])

    def point_at(self, gate: sprawl.Vec3) -> None:
        """Hangs the distance over the next gate, or on the side of the screen that it is off."""
        way = (gate - self.camera.position).normalised()
        spot = self.camera.to_screen(gate + sprawl.Vec3(0, 8, 0))
        side = "left" if self.camera.forward.cross(way).y > 0 else "right"
        if spot and self.camera.forward.dot(way) > 0.8:
            side = "ahead"
            self.hud["ahead"].offset = (spot[0] - 60, max(spot[1] - 56, 0))
        for pointer in self.hud["pointers"].children:
            pointer.visible = pointer.name == side
            pointer.fill(metres=round(self.player.position.distance(gate)))

    def update_results(self, racer: Racer) -> None:
        order = standings(self.sim)
        verdict = "won" if racer.state == "finished" and order[0] == self.player else racer.state
        self.results["verdict"].text = Phrase(verdict)
        table = self.results["table"]
        table.clear()
        for place, player in enumerate(order[:10], start=1):
            row = table.add("row", style="own" if player == self.player else "rival")
            row.add("text", text=f"{place}.  {player.name}", grow=1)
            done = player[Racer].gates_passed == len(self.sim.game.gates)
            row.add("text", text=clock(player[Racer].seconds) if done else "—")
