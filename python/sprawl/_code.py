"""A game's Python modules: importing them afresh, and telling what has changed."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from _sprawl import Error

from sprawl._behaviour import Behaviour, Game

FOREIGN = sys.stdlib_module_names | {"sprawl", "_sprawl", "numpy", "conftest", "tests"}
PACKAGES = "packages"
"""A game's folder of other people's Python, which is imported once and holds no behaviours."""


def _fingerprint(code: CodeType) -> Hashable:
    """The same for code that has only moved in its file."""
    constants = (_fingerprint(c) if isinstance(c, CodeType) else repr(c) for c in code.co_consts)
    return code.co_qualname, code.co_code, code.co_names, code.co_varnames, tuple(constants)


def _stamp(path: Path) -> Hashable:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class _Loader(SourceFileLoader):
    """It keeps no bytecode, whose whole seconds would miss a quick edit."""

    def __init__(self, name: str, path: str, code: GameCode) -> None:
        super().__init__(name, path)
        self.code = code

    def exec_module(self, module: ModuleType) -> None:
        self.code.modules[self.name] = module
        self.code.stamps[Path(self.path)] = _stamp(Path(self.path))
        compiled = compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)
        pending = [compiled]
        while pending:
            inner = [one for one in pending.pop().co_consts if isinstance(one, CodeType)]
            self.code.fingerprints.update((self.name, _fingerprint(one)) for one in inner)
            pending += inner
        exec(compiled, vars(module))


class GameCode:
    """One import of a game. While it is the latest, `import` finds the game's modules by name."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.modules: dict[str, ModuleType] = {}
        self.stamps: dict[Path, Hashable] = {}
        self.fingerprints: set[Hashable] = set()

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        if not self._holds(name):
            return None
        sys.path_importer_cache.pop(str(self.folder), None)
        spec = PathFinder.find_spec(name, path or [str(self.folder)])
        if spec is not None and spec.origin and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.origin, self)
        return spec

    def _holds(self, name: str) -> bool:
        top = name.partition(".")[0]
        if (
            self.folder is None
            or top in FOREIGN
            or top.startswith("test_")
            or not top.isidentifier()
        ):
            return False
        return (self.folder / f"{top}.py").is_file() or any((self.folder / top).glob("*.py"))

    def install(self) -> None:
        """Makes it the latest."""
        if self.folder is None:
            return
        earlier = [finder for finder in sys.meta_path if isinstance(finder, GameCode)]
        names = {name.partition(".")[0] for code in earlier for name in code.modules}
        names |= {entry.stem for entry in self.folder.iterdir() if self._holds(entry.stem)}
        for name in [name for name in sys.modules if name.partition(".")[0] in names]:
            del sys.modules[name]
        sys.modules.update(self.modules)
        others = {str(code.folder / PACKAGES) for code in earlier if code.folder}
        sys.path[:] = [entry for entry in sys.path if entry not in others]
        if (self.folder / PACKAGES).is_dir():
            sys.path.append(str(self.folder / PACKAGES))
        sys.meta_path[:] = [self, *(finder for finder in sys.meta_path if finder not in earlier)]

    def run(self) -> None:
        """Imports `main`, and so whatever that imports."""
        if self.folder is None:
            return
        self.stamps[self.folder / "main.py"] = _stamp(self.folder / "main.py")
        if not (self.folder / "main.py").is_file():
            raise Error(f"{self.folder}: it has no main.py, so it is no game")
        for file in sorted(self.folder.glob("*.py")):
            if file.stem in sys.stdlib_module_names:
                print(f"warning: rename {file}: Python has a module of that name", file=sys.stderr)
        self.install()
        importlib.invalidate_caches()
        importlib.import_module("main")

    def edited(self) -> list[Path]:
        """The files that have changed since they were read, or since the last call."""
        now = {path: _stamp(path) for path in self.stamps}
        changed = [path for path in now if now[path] != self.stamps[path]]
        self.stamps = now
        return changed

    def adopt(self, frame: FrameType, old: GameCode) -> bool:
        """Gives a waiting function the new globals. False if its own code has changed."""
        name = frame.f_globals.get("__name__", "")
        if name not in old.modules:
            return True
        frame.f_globals.update(vars(self.modules[name]) if name in self.modules else {})
        if "__class__" in frame.f_code.co_freevars:  # For `super()`.
            cls = frame.f_locals["__class__"]
            frame.f_locals["__class__"] = frame.f_globals.get(cls.__qualname__, cls)
        return (name, _fingerprint(frame.f_code)) in self.fingerprints

    def _members(self) -> Iterator[Any]:
        for name, module in list(self.modules.items()):
            for member in list(vars(module).values()):
                if isinstance(member, type | FunctionType) and member.__module__ == name:
                    yield member

    def classes(self) -> list[type]:
        return list(dict.fromkeys(one for one in self._members() if isinstance(one, type)))

    def systems(self) -> list[Callable[..., object]]:
        return list(dict.fromkeys(one for one in self._members() if "_system" in vars(one)))

    def find_class[T](self, base: type[T]) -> type[T] | None:
        """The one subclass that no other is derived from."""
        found = [cls for cls in self.classes() if issubclass(cls, base)]
        last = [cls for cls in found if not any(cls in other.__mro__[1:] for other in found)]
        if len(last) > 1:
            names = " and ".join(cls.__name__ for cls in last)
            raise Error(f"a game has one sprawl.{base.__name__}, but this has {names}")
        return last[0] if last else None

    def behaviours(self) -> dict[str, type[Behaviour]]:
        """By their components' names."""
        found: dict[str, type[Behaviour]] = {"game": self.find_class(Game) or Game}
        for cls in self.classes():
            if issubclass(cls, Behaviour) and not issubclass(cls, Game):
                other = found.setdefault(cls._component, cls)
                if other is not cls:
                    both = (f"{one.__module__}.{one.__name__}" for one in (other, cls))
                    raise Error(f"{' and '.join(both)} have the same name in XML")
        return found
