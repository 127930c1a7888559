"""The time of day that the editor has given a world."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import _sprawl
from _sprawl import Error

if TYPE_CHECKING:
    from sprawl._host import Host

HOUR_FILE = Path("edits", "world.xml")
USUAL_HOUR = 15.5


def _read(file: Path) -> float | None:
    from xml.etree import ElementTree

    try:
        root = ElementTree.parse(file).getroot()
        if root.tag != "edits" or len(root) or root.attrib.keys() - {"version", "hour"}:
            raise ValueError('it holds only <edits version="1" hour="..."/>')
        if root.get("version") != "1":
            raise ValueError("it is not of version 1, so it may need a newer Sprawl")
        hour = None if (text := root.get("hour")) is None else float(text)
        if hour is not None and not 0 <= hour <= 24:
            raise ValueError(f"the hour must be from 0 to 24, not {text}")
    except (OSError, ElementTree.ParseError, ValueError) as error:
        raise Error(f"{file}: {error}") from None
    return hour


def apply_world_hour(host: Host) -> None:
    """For a game that has just started. One that has set an hour keeps it."""
    file = _sprawl.game_facts(host.native)[2] / HOUR_FILE
    if not (host.has_world and file.is_file()) or (hour := _read(file)) is None:
        return
    clocks = [
        entity[component]
        for component in ("sprawl.sky", "sprawl.population")
        for entity in host.sim.entities(component)
    ]
    if not clocks:
        host.sim.game.entity.add("sprawl.sky", hour=hour)
    elif all(clock.hour == USUAL_HOUR for clock in clocks):
        for clock in clocks:
            clock.hour = hour
