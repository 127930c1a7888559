"""Two players host and join from the menu, and chat, in real windows with real key presses."""

import shutil
import socket
from contextlib import contextmanager

from servers import free_port
from test_play_games import write_game
from test_play_menus import Game
from test_play_window import playing, xdotool
from test_prefabs import STORED

REPORTER = """
class View(sprawl.Client):
    frames = 0

    def on_frame(self, seconds):
        self.frames += 1
        if self.actions.pressed("horn"):
            self.online.open_menu()
        names = [player.name for player in self.sim.players]
        print("online" if self.online.connected else "alone", names, self.online.chat[-1:])
        print("frame", self.frames, self.sim.ticks_run)
"""


def test_one_hosts_another_joins_and_is_alone_again_afterwards(
    sprawl, display, second_display, tmp_path
):
    folder = write_game(tmp_path / "game", REPORTER, '<action name="horn" keys="h"/>')
    world, port = shutil.copytree(STORED, tmp_path / "world"), free_port(socket.SOCK_DGRAM)

    @contextmanager
    def start(name, screen):
        log, desktop = tmp_path / f"{name}.log", screen | {"XDG_CONFIG_HOME": str(tmp_path / name)}
        flags = (folder, "--world", world, "--quality=software", "--fps=20")
        with (
            log.open("w") as errors,
            playing(sprawl, desktop, *flags, stderr=errors) as (process, _),
        ):
            game = Game(process, screen, log)
            game.settle()
            game.press("h")
            fill(game, name)
            yield game

    def fill(game, text):
        xdotool(game.display, "key", "End", *["BackSpace"] * 8)
        xdotool(game.display, "type", "--delay", 1, text)
        game.press("Tab")

    def take_keyboard(game):
        window = xdotool(game.display, "search", "--sync", "--onlyvisible", "--name", "^Sprawl")
        xdotool(game.display, "windowfocus", "--sync", window)
        game.settle()

    with start("Ann", display) as ann:
        fill(ann, str(port))
        ann.press("Return")
        ann.wait_for("online ['Ann']")
        with start("Bob", second_display) as bob:
            bob.press("Tab Tab")
            bob.type(f"127.0.0.1:{port}\n")
            bob.wait_for("online ['Ann', 'Bob']")
            take_keyboard(bob)
            bob.press("t")
            bob.type("hello there\n")
            ann.wait_for("speaker='Bob', text='hello there'")

            alone = bob.log.read_text().count("alone")
            ann.interrupt()
            bob.wait_for("alone", alone + 3)
