"""Checks of the simplest arguments, and the wording of a miss."""

import os
from collections.abc import Iterable
from numbers import Integral

type FilePath = str | os.PathLike[str]


def whole(value: int, name: str) -> int:
    """`value` as an int. Raises for anything else."""
    if type(value) is int:
        return value
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    return int(value)


def flag(value: bool, name: str) -> bool:
    """`value` as a bool. Raises for anything but Python's and NumPy's own."""
    if type(value).__name__ != "bool":
        raise TypeError(f"{name} must be True or False, not {type(value).__name__}")
    return bool(value)


def text(value: str, name: str) -> str:
    """`value`. Raises unless it is text that UTF-8 can hold."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be text, not {type(value).__name__}")
    value.encode()
    return value


def nearest(typed: str, names: Iterable[str]) -> str:
    """The end of a message, which names what was probably meant."""
    from difflib import get_close_matches

    found = get_close_matches(typed, [name for name in names if name[0] != "_"], 1, 0.4)
    return f"; the nearest is '{found[0]}'" if found else ""
