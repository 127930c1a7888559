"""Starts those of `sprawl`'s commands that are written in Python."""

import importlib
import sys

MODULES = {
    "play": "sprawl._play.command",
    "join": "sprawl._play.command",
    "replay": "sprawl._play.command",
    "serve": "sprawl._serve.command",
    "edit": "sprawl._editor.command",
    "benchmark": "sprawl._benchmark.command",
    "package": "sprawl._package.command",
    "bots": "sprawl._net.bots",
}

if __name__ == "__main__":
    sys.exit(importlib.import_module(MODULES[sys.argv[1]]).main(sys.argv[1], sys.argv[2:]))
