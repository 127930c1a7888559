"""Makes the pictures of docs/multiplayer.md: what each of two clients of one server shows."""

import tempfile
from pathlib import Path

from gallery import BOULEVARD, ROOT, UP, write_jpeg
from sprawl.testing import Network


def main() -> None:
    with Network(ROOT / "games" / "city", lag=150, loss=5) as net:
        ann, bob = net.join("Ann"), net.join("Bob")
        place = net.sim.roads.nearest(BOULEVARD, facing=(0, 0, -1))
        assert place is not None
        here, way = place.position, place.direction
        right = way.cross(UP)
        net.player(ann).respawn(at=place, driver="person")
        net.player(bob).respawn("person", at=here + way * 9 + right * 2.6, facing=-way)
        net.run(14)
        ann.camera.look(here - way * 6.5 - right + UP * 2.4, here + way * 9 + UP)
        bob.camera.look(here + way * 13 + right * 1.4 + UP * 2, here + UP)
        net.run(0.5)
        with tempfile.TemporaryDirectory() as scratch:
            for client in (ann, bob):
                picture = Path(scratch, "picture.png")
                file = ROOT / "docs" / "pictures" / f"online-{client.player.name.lower()}.jpg"
                client.camera.save_picture(picture, quality="medium", hud=True)
                write_jpeg(picture, file)
                print(f"Wrote {file}")


if __name__ == "__main__":
    main()
