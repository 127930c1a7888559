"""Starts those of `sprawl`'s commands that are written in Python."""

import importlib.util
import sys

MODULES = {
    "play": "sprawl._play.command",
    "join": "sprawl._play.command",
    "replay": "sprawl._play.command",
    "serve": "sprawl._serve.command",
    "cluster": "sprawl._cluster.command",
    "edit": "sprawl._editor.command",
    "benchmark": "sprawl._benchmark.command",
    "package": "sprawl._package.command",
    "bots": "sprawl._net.bots",
}

if __name__ == "__main__":
    if importlib.util.find_spec(MODULES[sys.argv[1]].rpartition(".")[0]) is None:
        sys.exit(f"error: a packaged game has no command '{sys.argv[1]}'")
    sys.exit(importlib.import_module(MODULES[sys.argv[1]]).main(sys.argv[1], sys.argv[2:]))
