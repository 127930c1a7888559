"""Reads and writes the XML that people also type. Comments and blank lines are kept."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

from _sprawl import Error

WIDTH = 100
PROLOGUE = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->)*", re.DOTALL)
EPILOGUE = re.compile(r"(?:\s|<!--(?:(?!--).)*-->)*\Z", re.DOTALL)
ESCAPES = {'"': "&quot;", "\n": "&#10;", "\t": "&#9;", "\r": "&#13;"}


def _text_of(data: bytes) -> str:
    return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")


def parse(data: bytes, tag: str, path: Path) -> Element:
    parser = ElementTree.XMLParser(target=ElementTree.TreeBuilder(insert_comments=True))
    try:
        root = ElementTree.fromstring(_text_of(data).lstrip(), parser)
    except (ElementTree.ParseError, UnicodeError) as error:
        raise Error(f"{path}: {error}") from None
    if root.tag != tag:
        raise Error(f"{path}: its root is <{root.tag}>, and not <{tag}>")
    return root


def _opening(element: Element, indent: str) -> str:
    """Attributes go on to further lines only in an effect, whose layers have many."""
    lines = [f"{indent}<{element.tag}"]
    for name, value in element.attrib.items():
        word = f' {name}="{escape(value, ESCAPES)}"'
        if element.tag == "layer" and len(lines[-1]) + len(word) >= WIDTH:
            lines.append(" " * (len(indent) + len(element.tag) + 1))
        lines[-1] += word
    return "\n".join(lines)


def _lines(element: Element, indent: str = "") -> Iterator[str]:
    if not isinstance(element.tag, str):
        yield f"{indent}<!--{element.text}-->"
    elif len(element) == 0:
        yield f"{_opening(element, indent)}/>"
    else:
        yield f"{_opening(element, indent)}>"
        for child in element:
            yield from _lines(child, indent + "  ")
            if (child.tail or "").count("\n") > 1 and child is not element[-1]:
                yield ""
        yield f"{indent}</{element.tag}>"


def write(root: Element, earlier: bytes | None) -> bytes:
    """What `earlier` had round its root stays."""
    text = _text_of(earlier or b"")
    before, after = PROLOGUE.match(text), EPILOGUE.search(text[-4096:])
    prologue = re.sub("(?i)utf-16", "UTF-8", before[0] if before else "", count=1)
    epilogue = after[0] if after and after[0].strip() else "\n"
    return (prologue + "\n".join(_lines(root)) + epilogue).encode()


def decimal(number: float, places: int = 3) -> str:
    text = f"{number:.{places}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def point_text(numbers: Iterable[float], places: int = 3) -> str:
    return ",".join(decimal(number, places) for number in numbers)


def points_text(points: Iterable[Iterable[float]], places: int = 2) -> str:
    return " ".join(point_text(point, places) for point in points)


def numbers_in(text: str) -> tuple[float, ...]:
    return tuple(map(float, text.replace(",", " ").split()))


def points_in(text: str, axes: int) -> list[tuple[float, ...]]:
    numbers = numbers_in(text)
    return [numbers[first : first + axes] for first in range(0, len(numbers), axes)]


def assign(element: Element, name: str, text: str | None) -> None:
    """None removes the attribute."""
    if text is None:
        element.attrib.pop(name, None)
    else:
        element.set(name, text)
