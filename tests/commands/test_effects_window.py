"""An effect that is edited while it plays in a window."""

import shutil
import time

from program import PATIENCE
from test_play_window import playing, summary_of
from test_prefabs import STORED, write

VENT = '<prefab version="1"><effect name="steam"/></prefab>'
SECTOR = '<sector version="1"><entity prefab="vent" at="300,150"/></sector>'
STEAM = '<effect version="1"><layer name="steam" rate="{}" speed="5" life="9" shadow="1"/></effect>'


def test_an_effect_shows_as_soon_as_its_file_is_sound(sprawl, display, tmp_path):
    world, log = shutil.copytree(STORED, tmp_path / "world"), tmp_path / "log"
    write(world / "prefabs" / "vent.xml", VENT)
    write(world / "sectors" / "2_1.xml", SECTOR)
    view = ("--quality", "software", "--at", "300,200", "--camera", "300,14,180,300,8,150")
    view += ("--screenshot", tmp_path / "last.png")

    def wait_for(words):
        deadline = time.monotonic() + PATIENCE
        while words not in log.read_text():
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)

    with (
        log.open("w") as errors,
        playing(sprawl, display, world, *view, stderr=errors) as (game, _),
    ):
        wait_for("there is no effect 'steam'")
        write(world / "effects" / "steam.xml", STEAM.format("lots"))
        wait_for('rate="lots"')
        write(world / "effects" / "steam.xml", STEAM.format(300))
        wait_for("Reloaded")
        write(world / "effects" / "steam.xml", STEAM.format("more"))
        wait_for('rate="more"')  # The last good version plays on.
        game.terminate()
        assert {"particles", "smoke shadows"} <= summary_of(game)["drawing"]["pass_ms"].keys()
