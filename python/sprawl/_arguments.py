"""What the commands' lines have in common."""

import argparse
import math
import os
import re
from collections.abc import Callable
from pathlib import Path

import _sprawl

DEFAULT_PORT = 27450
PACKAGED_GAME = "SPRAWL_PACKAGED_GAME"
"""A package's scripts name its game in this variable. Child processes do not inherit it."""


def need(holds: object) -> None:
    if not holds:
        raise ValueError


def whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        need(least <= int(text) <= most)
        return int(text)

    return read


def real(least: float, most: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        need(least <= float(text) <= most)
        return float(text)

    return read


def numbers(text: str, count: int) -> tuple[float, ...]:
    found = tuple(map(float, text.split(",")))
    need(len(found) == count and all(math.fabs(number) <= 1e9 for number in found))
    return found


def place(text: str) -> tuple[float, ...]:
    return numbers(text, 2)


def picture_size(text: str) -> tuple[int, int]:
    width, height = map(whole(16, _sprawl.LARGEST_PICTURE_SIDE), text.split("x"))
    return width, height


def path(text: str) -> Path | None:
    return Path(text) if text else None


def address(text: str) -> tuple[str, int]:
    """`HOST:PORT`, `HOST`, or `[IPV6]:PORT`."""
    parts = re.fullmatch(r"(?:\[([\w:.%]+)\]|([\w.-]+))(?::([0-9]+))?", text.strip(), re.ASCII)
    if parts is None:
        raise ValueError(f"'{text}' is no address, such as 192.0.2.7:{DEFAULT_PORT}")
    if not 0 < (port := int(parts[3] or DEFAULT_PORT)) < 2**16:
        raise ValueError(f"{port} is no port: they run from 1 to 65535")
    return (parts[1] or parts[2]).lower(), port


def address_text(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


class Parser(argparse.ArgumentParser):
    """A flag that is left out is left out of the result too."""

    def __init__(self, command: str, usage: str, description: str) -> None:
        self._game = path(os.environ.pop(PACKAGED_GAME, ""))
        if self._game:
            usage = usage.removesuffix("[GAME or WORLD]")
        super().__init__(
            prog=f"./{command}" if self._game else f"sprawl {command}",
            usage=" ".join(["%(prog)s", *usage.split(), "[OPTIONS]"]),
            description=description,
            allow_abbrev=False,
            argument_default=argparse.SUPPRESS,
        )

    def switch(self, name: str, meaning: str) -> None:
        self.add_argument(name, action="store_true", help=meaning)

    def value(
        self,
        name: str,
        form: str,
        read: Callable[[str], object],
        meaning: str,
        action: str = "store",
    ) -> None:
        def checked(text: str) -> object:
            try:
                return read(text)
            except (ValueError, KeyError):
                complaint = f"'{text}' will not do for {form}. {meaning}"
                raise argparse.ArgumentTypeError(complaint) from None

        self.add_argument(name, metavar=form, type=checked, action=action, help=meaning)

    def folder(self, meaning: str) -> None:
        if not self._game:
            self.add_argument(
                "folder", nargs="?", type=path, default=None, metavar="GAME or WORLD", help=meaning
            )

    def world(self) -> None:
        meaning = "Use this world instead of the game's own"
        self.value("--world", "WORLD", path, argparse.SUPPRESS if self._game else meaning)

    def link_quality(self) -> None:
        self.value("--lag", "MS", real(0, 1000), "Add this much to the round trip, up to 1000")
        self.value(
            "--loss", "PERCENT", real(0, 50), "Lose this share of packets each way, up to 50"
        )

    def read[T](self, words: list[str], flags: T) -> T:
        """Exits with status 2 on wrong usage."""
        joined: list[str] = []
        for word in words:  # argparse would take the value in `--at -5,3` for a flag.
            if (
                joined
                and joined[-1] in ("--at", "--camera", "--cell")
                and re.match(r"-[\d.]", word)
            ):
                joined[-1] += f"={word}"
            else:
                joined.append(word)
        if self._game:
            vars(flags)["folder"] = self._game
        return self.parse_args(joined, flags)
