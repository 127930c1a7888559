"""The new game's menu in a real window, with a real mouse."""

import time

from program import PATIENCE
from test_play_window import playing, xdotool

# Says what is on the screen whenever that changes, and where to click.
REPORTER = """
import sys

class Reporter(view.View):
    said = None

    def on_frame(self, seconds):
        super().on_frame(seconds)
        spots = [self.menu[name].rectangle for name in ("language", "start")]
        spots = [f"{box.left + box.width - 8:.0f} {box.top + box.height / 2:.0f}" for box in spots]
        if self.menu.visible:
            news = f"menu {self.menu['start'].text} {' '.join(spots)}"
        elif self.player.body.vehicle.speed > 3:
            news = f"driving {self.hud['gates'].text}"
            self.quit()
        else:
            news = f"banner {self.hud['banner'].text}"
        if news != self.said:
            print(news, file=sys.stderr, flush=True)
        self.said = news
"""


def test_the_mouse_picks_russian_and_starts_the_race(sprawl, small_city, display, tmp_path):
    race, log = tmp_path / "Sprawl race", tmp_path / "log"
    sprawl("new", race, "--world", small_city)
    with (race / "main.py").open("a") as code:
        code.write(REPORTER)

    def wait_for(words):
        deadline = time.monotonic() + PATIENCE
        while not (lines := [line for line in log.read_text().splitlines() if words in line]):
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        return lines[-1].split()

    with log.open("w") as errors, playing(sprawl, display, race, stderr=errors) as (game, window):
        xdotool(display, "mousemove", "--window", window, *wait_for("menu Start")[2:4], "click", 1)
        xdotool(display, "mousemove", "--window", window, *wait_for("menu Старт")[4:6], "click", 1)
        wait_for("banner 3")
        xdotool(display, "keydown", "w")
        wait_for("banner Марш!")
        wait_for("driving 0 / 6")
        assert game.wait(PATIENCE) == 0
