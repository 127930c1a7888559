"""What a player has chosen in the pause menu. See docs/client.md for the format."""

import json
import os
import re
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import _sprawl

VERSION = 1
LARGEST_FILE = 1_000_000  # Bytes.


@dataclass
class Choices:
    """`None`, and what is left out of a dictionary, has not been chosen."""

    quality: str | None = None
    frame_limit: int | None = None
    language: str | None = None
    volumes: dict[str, float] = field(default_factory=dict)
    controls: dict[str, list[str]] = field(default_factory=dict)


class Preferences:
    def __init__(self, game_name: str) -> None:
        self.choices = Choices()
        self._file = _file_for(game_name)
        self._damaged = False
        if self._file and os.path.exists(self._file):
            self._read(self._file)
        self._written = asdict(self.choices)

    def _read(self, file: Path) -> None:
        try:
            with file.open("rb") as stream:
                stored = json.loads(stream.read(LARGEST_FILE))
            _need(isinstance(stored, dict), "it holds no object")
            version = stored.pop("version", None)
            _need(type(version) is int and version > 0, "it has no version")
            if version > VERSION:
                _warn(f"{file}: version {version} needs a newer engine, so it is left alone")
                self._file = None
            else:
                self.choices = _checked(stored)
        except (OSError, ValueError, RecursionError) as error:
            _warn(f"{file}: the default settings are used: {error}")
            self._damaged = True

    def write(self) -> None:
        """Does nothing unless a choice has changed. A damaged file is moved aside first."""
        if self._file is None or (now := asdict(self.choices)) == self._written:
            return
        self._written = now
        chosen = {name: value for name, value in now.items() if value not in (None, {})}
        try:
            if self._damaged:
                self._file.replace(self._file.with_suffix(".json.broken"))
                self._damaged = False
            text = json.dumps({"version": VERSION} | chosen, indent=2)
            _sprawl.replace_file(self._file, text + "\n")
        except (OSError, _sprawl.Error) as error:
            _warn(f"the settings are not remembered: {error}")


def _file_for(game_name: str) -> Path | None:
    folder = re.sub(r"\W+", "-", game_name.lower()).strip("-")[:60] or "game"
    for config in (os.environ.get("XDG_CONFIG_HOME", ""), os.path.expanduser("~/.config")):
        if os.path.isabs(config):
            return Path(config, "sprawl", folder, "settings.json")
    return None


def _checked(stored: dict[str, Any]) -> Choices:
    for name in stored:
        _need(name in Choices.__annotations__, f"there is no setting '{name}'")
    choices = Choices(**stored)
    levels = (None, *_sprawl.Quality.__members__)
    _need(choices.quality in levels, f"there is no quality '{choices.quality}'")
    limit = choices.frame_limit
    _need(
        limit is None or (type(limit) is int and 0 <= limit <= 1000),
        "frame_limit must be a whole number from 0 to 1000",
    )
    _need(isinstance(choices.language, str | None), "language must be text")
    _need(
        isinstance(choices.volumes, dict)
        and all(
            type(level) in (int, float) and 0 <= level <= 1 for level in choices.volumes.values()
        ),
        "volumes must be numbers from 0 to 1",
    )
    _need(isinstance(choices.controls, dict), "controls must be an object")
    for action, names in choices.controls.items():
        _need(
            isinstance(names, list)
            and all(isinstance(name, str) and name.isascii() for name in names),
            f"the controls of '{action}' must be a list of names",
        )
        for name in names:
            _sprawl.check_control(name)
    return choices


def _need(holds: bool, complaint: str) -> None:
    if not holds:
        raise ValueError(complaint)


def _warn(text: str) -> None:
    print(f"warning: {text}", file=sys.stderr)
