"""Sorts one target's source files into batches that compile together, and prints each one's batch.

Most of a file's compile time goes to its headers, which a batch reads once. Two files that define
the same name never share a batch, so private names need not be unique.
"""

import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

MOST_LINES = 2200  # Of a batch: about half a minute's work.
# clang-format starts every definition outside a class or function in the first column.
TYPE = re.compile(r"^(?:struct|class|enum class|enum|using|concept|#define) (\w+)", re.MULTILINE)
VALUE = re.compile(
    r"^(?!using |namespace |TEST)[A-Za-z\[][^=;{\n]*?[ *&](\w+)(?:\(| =|\{|;)", re.MULTILINE
)


@dataclass
class Batch:
    names: set[str] = field(default_factory=set)
    lines: int = 0


def defined_names(source: str) -> set[str]:
    return {*TYPE.findall(source), *VALUE.findall(source)} - {"namespace"}


def sort_into_batches(sources: list[str]) -> list[int]:
    """The number of each source's batch: the first that has room and none of its names."""
    batches: list[Batch] = []
    numbers = []
    for source in sources:
        names, lines = defined_names(source), source.count("\n")
        fits = (b.lines + lines <= MOST_LINES and b.names.isdisjoint(names) for b in batches)
        number = next((number for number, fit in enumerate(fits) if fit), len(batches))
        if number == len(batches):
            batches.append(Batch())
        batches[number].names |= names
        batches[number].lines += lines
        numbers.append(number)
    return numbers


if __name__ == "__main__":
    texts = [Path(name).read_text(encoding="utf-8") for name in sys.argv[1:]]
    print(*sort_into_batches(texts), sep=";")
