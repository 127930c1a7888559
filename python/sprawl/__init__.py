"""Make games with Sprawl, and test them."""

from _sprawl import Error

__all__ = ["Error"]
