"""Components as NumPy arrays, and the systems that work on them."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from _sprawl import Error, Rows

from sprawl._behaviour import Behaviour
from sprawl._checks import nearest, text
from sprawl._entity import Entity, Kind
from sprawl._fields import Field

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from sprawl._host import Host

FARTHEST = 50_000.0
POSE = {
    "position": Field("position", "vector", None, -FARTHEST, FARTHEST),
    "rotation": Field("rotation", "rotation"),
}
# A type's shape, NumPy's name for it, and its range.
LAYOUTS: dict[str, tuple[tuple[int, ...], str, float, float]] = {
    "flag": ((), "bool", 0, 1),
    "integer": ((), "int64", -(2**31), 2**31 - 1),
    "number": ((), "float64", -3.4e38, 3.4e38),
    "vector": ((3,), "float64", -3.4e38, 3.4e38),
    "rotation": ((4,), "float64", -1e6, 1e6),
    "colour": ((4,), "int64", 0, 255),
}


def system[F: Callable[..., object]](*kinds: Kind) -> Callable[[F], F]:
    """Has a module's function called in each tick, with the simulation and a `Table` of `kinds`."""
    for kind in kinds or [None]:
        if not (isinstance(kind, str) or (isinstance(kind, type) and issubclass(kind, Behaviour))):
            raise TypeError("name a system's components, as in @sprawl.system(Balloon, 'body')")

    def mark(function: F) -> F:
        if inspect.iscoroutinefunction(function):
            raise TypeError("a system cannot be async")
        vars(function)["_system"] = kinds
        return function

    return mark


class _Column(NamedTuple):
    component: str
    field: Field
    values: NDArray[Any]
    before: NDArray[Any]


class Table:
    """The entities that have some components, one to a row, with a NumPy array for each column.

    `table.position`, `table.rotation` and `table.FIELD` are columns; `table["body.mass"]` names a
    field in full. They are copies, which are checked and written back when the system or the `with`
    block ends. The order of rows is the same in every run, but may change from tick to tick.
    """

    __slots__ = ("_columns", "_components", "_host", "_open", "_rows")
    _host: Host
    _components: list[str]
    _rows: Rows
    _columns: dict[tuple[str, str], _Column]
    _open: bool

    def __init__(self, host: Host, kinds: Sequence[Kind]) -> None:
        self._host, self._columns, self._open = host, {}, True
        self._components = [host.cast.name_of(kind) for kind in kinds]
        self._rows = Rows(host.native, self._components)

    def __len__(self) -> int:
        return len(self._rows)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *details: object) -> None:
        was_open, self._open = self._open, False
        if error is None and was_open:
            changed = [column for column in self._columns.values() if _has_changed(column)]
            ready = [_checked(column) for column in changed]
            for column, values in zip(changed, ready, strict=True):
                name = column.component, column.field.name
                self._rows.write(self._host.native, *name, values, column.before)
            self._host.settle()

    def entities(self, where: ArrayLike | None = None) -> list[Entity]:
        """Those of all rows, or of the rows that a mask or some indices pick."""
        import numpy as np

        ids = self._rows.ids()
        rows = range(len(ids)) if where is None else np.arange(len(ids))[np.asarray(where)]
        return [Entity(self._host, ids[row]) for row in rows]

    def __getitem__(self, name: str) -> NDArray[Any]:
        import numpy as np

        if not self._open:
            raise Error("this table has been written back: ask for a new one")
        component, field = self._find(text(name, "a column's name"))
        if (component, field.name) not in self._columns:
            shape, kind, _, _ = LAYOUTS[field.kind]
            before = np.zeros((len(self), *shape))
            self._rows.read(self._host.native, component, field.name, before)
            column = _Column(component, field, before.astype(kind), before)
            self._columns[component, field.name] = column
        return self._columns[component, field.name].values

    def __setitem__(self, name: str, values: ArrayLike) -> None:
        import numpy as np

        if (column := self[name]) is not values:
            np.copyto(column, values, casting="same_kind")

    def __getattr__(self, name: str) -> NDArray[Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, values: Any) -> None:
        if name in Table.__slots__:
            object.__setattr__(self, name, values)
        else:
            self[name] = values

    def _find(self, name: str) -> tuple[str, Field]:
        if name in POSE:
            return "", POSE[name]
        owner, _, short = name.rpartition(".")
        schemas = {one: self._host.cast.fields(one) for one in self._components}
        owners = [one for one in schemas if short in schemas[one] and owner in ("", one)]
        if not owners:
            known = [*POSE, *(field for fields in schemas.values() for field in fields)]
            raise AttributeError(f"the table has no column '{name}'{nearest(short, known)}")
        if len(owners) > 1:
            raise AttributeError(f"several components have '{name}': say '{owners[0]}.{name}'")
        if (field := schemas[owners[0]][short]).kind not in LAYOUTS:
            raise TypeError(f"{owners[0]}.{short} does not hold numbers, so it is no column")
        return owners[0], field


def _has_changed(column: _Column) -> bool:
    import numpy as np

    return not np.array_equal(column.values, column.before)


def _checked(column: _Column) -> NDArray[Any]:
    """As the engine takes it. Rows that were not changed may be out of range."""
    import numpy as np

    field, label = column.field, f"the column '{column.field.name}'"
    if column.values.shape != column.before.shape:
        raise ValueError(f"{label} must keep its shape")
    values = np.ascontiguousarray(column.values, dtype=np.float64)
    least, most = LAYOUTS[field.kind][2:]
    least, most = max(least, field.least), min(most, field.most)
    if not least <= values.min() <= values.max() <= most:
        wrong = ~((values >= least) & (values <= most)) & (values != column.before)
        if wrong.any():
            place = tuple(np.argwhere(wrong)[0])
            limits = f"{label} must be from {least:g} to {most:g}"
            raise ValueError(f"{limits}, but row {place[0]} has {values[place]:g}")
    if field.kind == "rotation":
        turned = (values != column.before).any(axis=1)
        lengths = np.linalg.norm(values[turned], axis=1, keepdims=True)
        if (lengths < 1e-6).any():
            raise ValueError(f"{label} has a rotation that is all zeros")
        values[turned] /= lengths
    return values
