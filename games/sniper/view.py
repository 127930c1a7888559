"""What one player sees and hears. It reads the battle, and changes it only through `call`."""

import sprawl
from crew import SIDES
from defender import Defender
from field import DESERTION_METRES, from_post, on_ground
from gunsight import Gunsight
from lobby import Lobby
from match import MATCH_SECONDS, Match
from spotter import Spotter
from sprawl.ui import Phrase

SKILLS = (0.6, 1.0, 1.7)  # Of the raiders, in the order of the menu's choices.


class View(sprawl.Client):
    def on_start(self) -> None:
        self.gunsight = Gunsight(self)
        self.hud = self.ui.load("hud.xml")
        self.menu = self.ui.load("menu.xml")
        self.lobby = Lobby(self) if self.online.connected else None
        self.spotter = Spotter(self, self.hud)
        self.fading: dict[str, float] = {}  # Seconds left, by the name of a widget.

        self.actions.disable("autopilot", "enter")
        self.menu["start"].on_click = self.begin
        self.menu["online"].on_click = self.online.open_menu
        self.menu["settings"].on_click = self.open_menu
        self.menu["quit"].on_click = self.quit
        if self.headless and not self.lobby and self.sim.game.state == "briefing":
            # Nobody is there to press Start.
            self.begin()

    def begin(self) -> None:
        self.call("begin", SKILLS[self.menu["skill"].selected])

    def on_action(self, name: str) -> None:
        if name == "zoom":
            self.gunsight.step_zoom()

    # The server calls these.

    @sprawl.remote
    def wave_came(self, wave: int, tanks: int) -> None:
        self.sound.play("go")
        self.flash("banner", Phrase("wave_came", wave=wave, count=tanks), 4)

    @sprawl.remote
    def match_began(self) -> None:
        self.sound.play("go")
        self.flash("banner", Phrase(f"begin.{self.player.team}"), 4)

    @sprawl.remote
    def scored(self, outcome: str) -> None:
        if outcome in ("pierce", "destroyed"):
            self.sound.play("checkpoint")
        self.hud["score"].colour = "good" if outcome in ("pierce", "destroyed") else "text"
        self.flash("score", Phrase(f"scored.{outcome}"), 2.5)

    @sprawl.remote
    def struck(self, outcome: str, source: sprawl.Vec3) -> None:
        way = source - self.player.position
        ahead, left = self.camera.forward.dot(way), self.camera.forward.cross(way).y
        side = "left" if left > 0 else "right"
        side = side if abs(left) > abs(ahead) else "ahead" if ahead > 0 else "behind"
        self.flash(
            "blow", f"{self.ui.translate(f'struck.{outcome}')} {self.ui.translate(side)}", 2.5
        )
        if outcome == "pierce":
            self.fading["pain"] = 0.5

    @sprawl.remote
    def finished(self, verdict: str) -> None:
        self.sound.play("finish" if verdict in ("won", "victory") else "countdown")
        self.flash("banner", Phrase(verdict), 3)

    def flash(self, name: str, text: str | Phrase, seconds: float) -> None:
        self.hud[name].text = text
        self.fading[name] = seconds

    # Each frame shows the battle as it stands, so a load or a reload needs no code of its own.

    def on_frame(self, seconds: float) -> None:
        battle, tank = self.sim.game, self.player.body
        for name in ("banner", "score", "blow", "pain"):
            self.fading[name] = max(self.fading.get(name, 0) - seconds, 0)
            self.hud[name].opacity = min(2 * self.fading[name], 1)
        # The verdict stands for a moment before the menu comes.
        self.hud.visible = bool(tank) and (battle.state == "fighting" or self.fading["banner"] > 0)
        (self.lobby.screen if self.lobby else self.menu).visible = not self.hud.visible
        in_action = self.hud.visible and self.player[Defender].fighting
        self.gunsight.update(tank if in_action else None)
        if tank and self.hud.visible:
            self.update_hud(tank)
            self.spotter.update(tank)
        else:
            here = tank.position if tank else on_ground(self.sim, self.player.position)
            self.lobby.update() if self.lobby else self.update_menu()
            turn = -1 if self.player.team == "valley" else 1
            self.camera.look(
                here + sprawl.Vec3(-2 * turn, 4, 13 * turn),
                here + sprawl.Vec3(-6 * turn, 1, -8 * turn),
            )

    def update_hud(self, tank: sprawl.Entity) -> None:
        hud, health = self.hud, tank.health
        self.update_sides() if self.lobby else self.update_waves(tank)
        hud["capture"].value = self.sim.game.capture
        hud["hull"].set(max=health.full, value=health.points)
        hud["hull"].accent = "good" if health.state == "intact" else "bad"
        hud["points"].text = f"{health.points:.0f}"
        hud["tracks"].visible = tank.tracks.left_broken or tank.tracks.right_broken

    def update_sides(self) -> None:
        battle, hud = self.sim.game, self.hud
        left, own = battle.entity[Match].left, int(self.player.team == SIDES[1])
        hud["wave_label"].text, hud["raiders_label"].text = Phrase("allies"), Phrase("enemies")
        hud["wave"].text, hud["raiders"].text = str(left[own]), str(left[1 - own])
        minutes, seconds = divmod(max(int(MATCH_SECONDS - battle.seconds), 0), 60)
        hud["time"].text = f"{minutes}:{seconds:02}"
        hud["clock"].visible, hud["pause"].visible = True, False
        hud["alarm"].visible, hud["alarm_text"].text = battle.capture > 0, Phrase("taking")

    def update_waves(self, tank: sprawl.Entity) -> None:
        battle, hud = self.sim.game, self.hud
        hud["wave"].text = f"{battle.wave} / {battle.waves}"
        hud["raiders"].text = str(battle.raiders_left)
        hud["pause"].visible = battle.raiders_left == 0 and battle.state == "fighting"
        hud["pause"].fill(count=max(round(battle.pause), 1))
        deserted = from_post(tank.position) > DESERTION_METRES
        hud["alarm"].visible = battle.capture > 0 or deserted
        hud["alarm_text"].text = Phrase("deserted" if deserted else "contested")

    def update_menu(self) -> None:
        battle, record, key = self.sim.game, self.player[Defender], self.actions.key
        over = battle.state != "briefing"
        self.menu["title"].text = Phrase(battle.state)
        self.menu["story"].visible, self.menu["record"].visible = not over, over
        minutes, seconds = divmod(int(battle.seconds), 60)
        self.menu["record"].fill(
            kills=record.kills, hits=record.hits, shots=record.shots, time=f"{minutes}:{seconds:02}"
        )
        self.menu["start"].text = Phrase("again" if over else "start")
        drive = " ".join(map(key, ("throttle", "left", "brake", "right")))
        self.menu["keys"].fill(drive=drive, **{name: key(name) for name in ("fire", "aim", "zoom")})
