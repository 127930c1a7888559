"""The scripts that start a package, and the page that comes with it."""

from pathlib import Path

from sprawl._arguments import PACKAGED_GAME

COMMANDS = ("play", "join", "serve", "replay")

SCRIPT = """\
#!/bin/sh
here=$(dirname "$(readlink -f "$0")")
export {variable}="$here/game"
exec "$here/engine/bin/sprawl" {command} "$@"
"""

README = """\
{name}

  ./play               Play. To host or join a game, choose Multiplayer in the pause menu.
  ./join HOST:PORT     Join a server at once.
  ./serve              Run a server. Add --bind 0.0.0.0 to admit other machines.
  ./replay FILE        Watch what --record has stored.

Each takes --help. You need Linux on x86-64 with AVX2, and a Vulkan 1.3 driver for speed.
Nothing is written in this folder, and it may be moved.

Credits

{credits}Made with Sprawl. The licences of the engine and its libraries are in licences/.
"""


def write_texts(folder: Path, name: str, credits: list[str]) -> None:
    for command in COMMANDS:
        (folder / command).write_text(SCRIPT.format(command=command, variable=PACKAGED_GAME))
        (folder / command).chmod(0o755)
    lines = "".join(f"{credit}\n" for credit in credits)
    (folder / "README.txt").write_text(README.format(name=name, credits=lines))
