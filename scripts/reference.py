"""Writes python/sprawl/_built_in.py from the schemas, and docs/reference.md from the package.

Run it with `sprawl python scripts/reference.py`. With `--check` it only says what is out of date.
"""

import argparse
import ast
import inspect
import keyword
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from types import ModuleType

import sprawl
import sprawl.edit
import sprawl.testing
from sprawl._fields import LARGEST, Field

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "python" / "sprawl"
HINTS = {
    "flag": "bool",
    "integer": "int",
    "number": "float",
    "vector": "Vec3",
    "rotation": "Rotation",
    "colour": "Colour",
    "list": "tuple[float, ...]",
    "text": "str",
    "mesh": "str",
    "id": "int",
    "entity": "Entity | None",
}
NATIVE = {
    "Error": "The engine could not do what was asked. The message names the cause.",
    "DestroyedError": "An `Error`: the entity, component or player is gone, or asleep.",
}
COMPONENTS_HEAD = '''\
"""The engine's components, for type checkers. scripts/reference.py writes this file."""

# fmt: off
# ruff: noqa
from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from sprawl._component import Component

if TYPE_CHECKING:
    from sprawl import Colour, Entity, Rotation, Vec3
'''
REFERENCE_HEAD = """# Python reference

Every public name. [Python](python.md) explains how they fit together. `scripts/reference.py` writes
this page from the package's annotations and docstrings, and from the components' schemas.
"""

type Definition = ast.ClassDef | ast.FunctionDef | ast.AnnAssign | ast.Assign | ast.TypeAlias


def described_components() -> dict[str, list[tuple[str, str, str]]]:
    """The name, the annotation and a description of each field."""
    host = sprawl.Simulation(threads=1)._host

    def describe(field: Field) -> tuple[str, str, str]:
        choices = ", ".join(f'"{choice}"' for choice in field.choices)
        limits = [
            *([f"from {field.least:g}"] if field.least > -LARGEST else []),
            *([f"up to {field.most:g}"] if field.most < LARGEST else []),
            *([f"in {field.unit}"] if field.unit else []),
        ]
        default = None if field.kind == "entity" else field.load(host, field.default)
        words = ", ".join([f"{default!r} by default", *limits])
        return field.name, HINTS.get(field.kind, f"Literal[{choices}]"), words

    names = sorted(host.cast.component_names() - {"game"})
    return {
        name: [describe(field) for field in host.cast.fields(name).values()]
        for name in names
        if not name.startswith(("_", "sprawl."))
    }


def components_module() -> str:
    lines, attributes = [COMPONENTS_HEAD], []
    for name, fields in described_components().items():
        class_name = name.title().replace("_", "")
        lines += ["", f"class {class_name}(Component):", f'    """`<{name}>`."""']
        for field, hint, words in fields:
            if not keyword.iskeyword(field):
                lines += [f"    {field}: {hint}", f'    """{words}."""']
        lines.append("")
        if name not in vars(sprawl.Entity):
            attributes.append(f"    {name}: {class_name}")
    return "\n".join([*lines, "", "class _Attributes:", "    __slots__ = ()", *attributes, ""])


def definitions(body: list[ast.stmt]) -> Iterator[tuple[str, Definition, str]]:
    """Each name, with the last statement that defines it, and its docstring."""
    found: dict[str, tuple[Definition, str]] = {}
    for node, after in pairwise([*body, None]):
        text = getattr(after.value, "value", "") if isinstance(after, ast.Expr) else ""
        match node:
            case ast.FunctionDef() if "setter" in str(list(map(ast.unparse, node.decorator_list))):
                pass
            case ast.FunctionDef() | ast.ClassDef():
                found[node.name] = node, ast.get_docstring(node) or ""
            case (
                ast.AnnAssign(target=ast.Name(name))
                | ast.Assign(targets=[ast.Name(name)])
                | ast.TypeAlias(name=ast.Name(name))
            ):
                found[name] = node, inspect.cleandoc(str(text))
    return ((name, node, text) for name, (node, text) in found.items())


def usage(name: str, node: Definition, settable: bool = True) -> str:
    if isinstance(node, ast.AnnAssign):
        return f"{name}: {ast.unparse(node.annotation)}"
    if isinstance(node, ast.TypeAlias):
        return f"{name} = {ast.unparse(node.value)}"
    if not isinstance(node, ast.FunctionDef):
        return name
    result = ast.unparse(node.returns).strip("'") if node.returns else "None"
    if any(ast.unparse(one).endswith("property") for one in node.decorator_list):
        return f"{name}: {result}{'' if settable else '  # read-only'}"
    parameters = ast.unparse(node.args)
    for receiver in ("self, /", "self", "cls"):
        parameters = parameters.removeprefix(receiver).removeprefix(", ")
    return f"{name}({parameters}){'' if result in ('None', 'Self') else f' -> {result}'}"


def row(first: str, text: str) -> str:
    cells = (f"`{first}`", " ".join(text.split()))
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def class_section(name: str, cls: type, node: ast.ClassDef, text: str) -> list[str]:
    bases = [base.__name__ for base in cls.__mro__[1:] if is_public(base)][:1]
    lines = [f"### {name}", "", text + "".join(f" It is a `{base}`." for base in bases), ""]
    hidden = [
        base for base in cls.__mro__[1:] if base.__module__.startswith("sprawl._") and not bases
    ]
    inherited = [source_of(base.__module__)[base.__name__][0] for base in hidden]
    inherited = [] if cls is sprawl.Entity else inherited  # Components have their own section.
    body = [one for owner in [*inherited, node] for one in getattr(owner, "body", [])]
    rows = []
    for member, definition, about in definitions(body):
        if member in ("__init__", "__new__") and is_made_by_users(cls, definition):
            rows.append(row(usage(name, definition), about))
        elif not member.startswith("_") and (about or not isinstance(definition, ast.Assign)):
            settable = getattr(getattr(cls, member, None), "fset", True) is not None
            rows.append(row(usage(member, definition, settable), about))
    return [*lines, "| Member | |", "|---|---|", *rows, ""] if rows else lines


def is_public(cls: type) -> bool:
    home = sys.modules[cls.__module__]
    exported = [*sprawl.__all__, *sprawl.edit.__all__, *getattr(home, "__all__", [])]
    return cls.__module__.startswith("sprawl") and cls.__name__ in exported


def is_made_by_users(cls: type, constructor: Definition) -> bool:
    """The others take something private."""
    private = (
        "Host",
        "Jobs",
        "_sprawl.",
        "Resume",
        "Seat",
        "NodeDocument",
        ": World",
        ": Effect",
        "path: Path",
    )
    return cls is not sprawl.Behaviour and not any(p in usage("", constructor) for p in private)


def source_of(module: str) -> dict[str, tuple[Definition, str]]:
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {name: (node, text) for name, node, text in definitions(tree.body)}


def find_definition(name: str, value: object) -> tuple[Definition, str]:
    """A class or a function knows its module. A constant is searched for."""
    modules = [getattr(value, "__module__", ""), *sorted(sys.modules)]
    for module in modules:
        holds = module.startswith("sprawl") and vars(sys.modules[module]).get(name) is value
        if holds and name in (found := source_of(module)):
            return found[name]
    raise LookupError(f"{name} is exported, but not defined")


def module_section(module: ModuleType) -> list[str]:
    rows, classes = [], []
    for name in sorted(module.__all__):
        value = getattr(module, name)
        if name in NATIVE:
            rows.append(row(name, NATIVE[name]))
        elif not isinstance(value, ModuleType):
            node, text = find_definition(name, value)
            if isinstance(node, ast.ClassDef):
                classes += class_section(name, value, node, text)
            else:
                rows.append(row(usage(name, node), text))
    table = ["| Name | |", "|---|---|", *rows, ""] if rows else []
    return [f"## {module.__name__}", "", *table, *classes]


def reference_page() -> str:
    lines = [REFERENCE_HEAD, *module_section(sprawl)]
    for name in sprawl.__all__:
        if isinstance(module := getattr(sprawl, name), ModuleType):
            lines += module_section(module)
    lines += module_section(sprawl.edit) + module_section(sprawl.testing)
    lines += ["## Components", "", "| Field | |", "|---|---|"]
    for name, fields in described_components().items():
        lines += [row(f"{name}.{field}: {hint}", words) for field, hint, words in fields]
    return "\n".join([*lines, ""])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    files = {
        PACKAGE / "_built_in.py": components_module(),
        ROOT / "docs" / "reference.md": reference_page(),
    }
    stale = [path for path in files if not path.exists() or path.read_text() != files[path]]
    for path in stale:
        print(f"{path.relative_to(ROOT)} {'is out of date' if check else 'is written'}")
        if not check:
            path.write_text(files[path])
    return 1 if check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
