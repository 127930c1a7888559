"""Finds types that share a name. The linker would take the inline functions of one for both,
silently, and whether that shows depends on what the compiler has inlined."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

NAMESPACE = re.compile(r"namespace ?([\w:]*) \{")
DEFINITION = re.compile(r"(?:struct|class|enum class) (\w+)(?: final)?(?: :[^;{]*)?(?: \{.*)?")


def types_in(source: str) -> Iterator[str]:
    """Those that other files can see. It relies on the layout that clang-format gives."""
    namespaces: list[str] = []
    for line in source.splitlines():
        if opened := NAMESPACE.fullmatch(line):
            namespaces.append(opened[1])
        elif line.startswith("}  // namespace"):
            del namespaces[-1:]
        elif (defined := DEFINITION.fullmatch(line)) and namespaces and all(namespaces):
            yield "::".join([*namespaces, defined[1]])


def are_distinct(files: list[Path]) -> bool:
    homes = defaultdict(list)
    for file in files:
        for name in types_in(file.read_text()):
            homes[name].append(str(file))
    clashes = {name: places for name, places in homes.items() if len(places) > 1}
    for name, places in clashes.items():
        print(f"{name} is defined in {' and '.join(places)}")
    return not clashes
