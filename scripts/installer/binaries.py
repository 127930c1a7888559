"""Frees programs and libraries from the folders in which they were built."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from installer import InstallError

# The C library is the system's. So is all that is loaded by name only when wanted: the libraries
# of the display, the sound server and the GPU.
C_LIBRARY = re.compile(r"(ld-linux-x86-64|lib(c|m|mvec|dl|rt|util|pthread|resolv))\.so\.\d")


@dataclass(frozen=True)
class Links:
    needed: list[str]  # Names of libraries, but for the C library's.
    search_path: str


def is_binary(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(4) == b"\x7fELF"


def read_links(readelf: Path, file: Path) -> Links:
    table = subprocess.check_output([readelf, "--dynamic", file], env={"LC_ALL": "C"})
    entries = re.findall(r"\((NEEDED|RPATH|RUNPATH)\) .*?\[(.*)\]", os.fsdecode(table))
    return Links(
        [name for kind, name in entries if kind == "NEEDED" and not C_LIBRARY.fullmatch(name)],
        next((path for kind, path in entries if kind != "NEEDED"), ""),
    )


def with_search_path(data: bytes, old: str, file: Path, libraries: Path) -> bytes:
    """Has the binary look in `libraries` alone, wherever the two are moved together."""
    before = os.fsencode(old) + b"\0"
    after = os.fsencode("$ORIGIN/" + os.path.relpath(libraries, file.parent)) + b"\0"
    if len(after) > len(before):
        raise InstallError(f"{file.name}: its search path '{old}' leaves no room for another")
    return data.replace(before, after.ljust(len(before), b"\0"))


def with_system_paths(data: bytes, prefix: Path, binary: bool) -> bytes:
    """A package looks for settings, certificates and the like in the environment that it was put
    in. This sends it to the system's. In a binary, each string keeps its place."""
    old = os.fsencode(prefix)
    if old not in data:
        return data

    def moved(text: bytes) -> bytes:
        for below, new in ((b"/etc", b"/etc"), (b"/var", b"/var"), (b"/ssl", b"/etc/ssl")):
            text = text.replace(old + below, new)
        return text.replace(old, b"/usr")

    if not binary:
        return moved(data)
    strings = re.compile(re.escape(old) + rb"[^\0]*")
    return strings.sub(lambda found: moved(found[0]).ljust(len(found[0]), b"\0"), data)
