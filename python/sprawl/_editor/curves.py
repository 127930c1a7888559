"""The editors of a curve and of a gradient."""

import math
from itertools import pairwise
from typing import Any

from _sprawl_editor import gui

from sprawl._editor.camera import LEFT, RIGHT
from sprawl._editor.widgets import ACCENT, CHOSEN, FAINT, TEXT, WELL, Form, faded
from sprawl.edit._specs import Spec

type Keys = list[tuple[float, Any]]

HEIGHT, GRADIENT_HEIGHT, INSET, GRASP = 110, 46, 8, 8
"""Points."""
GAP = 0.002
"""The least time between two keys."""
MOST_KEYS = 32


def _rgba(colour: tuple[int, ...]) -> int:
    return int.from_bytes(bytes((*colour[:3], 255)))


class CurveEditor:
    """A click adds a key, a drag moves one, and the right button removes one."""

    def __init__(self, form: Form) -> None:
        self._form = form
        self._chosen = 0
        self._top = 1.0
        """The value at the graph's top, which stays the same during a drag."""

    def show(self, spec: Spec, keys: Keys) -> Keys | None:
        """Gives the new keys, if they were changed."""
        is_gradient = spec.kind == "rgb"
        (left, top), width = gui.cursor(), gui.room()[0]
        height = GRADIENT_HEIGHT if is_gradient else HEIGHT
        gui.area("curve", (width, height))
        if not (is_gradient or gui.item_active()):
            self._top = min(max(1.0, *(1.25 * value for _, value in keys)), spec.most)
        self._box = left + INSET, top + INSET, width - 2 * INSET, height - 2 * INSET
        gui.panel_pen().box((left, top), (left + width, top + height), WELL)
        (self._draw_gradient if is_gradient else self._draw_graph)(keys)
        spots = [self._spot(time, 0 if is_gradient else value) for time, value in keys]
        for index, spot in enumerate(spots):
            gui.panel_pen().disc(spot, 6, CHOSEN if index == self._chosen else TEXT)
            gui.panel_pen().disc(spot, 4, _rgba(keys[index][1]) if is_gradient else WELL)
        edited = self._take_mouse(list(keys), spots, is_gradient)
        self._chosen = min(self._chosen, len(edited) - 1)
        time, value = edited[self._chosen]
        if edit := self._form.row(spec, spec.text(value)):
            edited[self._chosen] = time, edit[0]
        return edited if edited != keys else None

    def _spot(self, time: float, value: float) -> tuple[float, float]:
        left, top, width, height = self._box
        return left + time * width, top + (1 - value / self._top) * height

    def _draw_graph(self, keys: Keys) -> None:
        pen = gui.panel_pen()
        for share in (0, 0.25, 0.5, 0.75, 1):
            level = share * self._top
            pen.line([self._spot(share, 0), self._spot(share, self._top)], faded(FAINT, 0x30), 1)
            pen.line([self._spot(0, level), self._spot(1, level)], faded(FAINT, 0x30), 1)
        pen.text(self._spot(0.02, self._top), f"{self._top:.3g}", FAINT)
        whole = [(0.0, keys[0][1]), *keys, (1.0, keys[-1][1])]
        pen.line(list(dict.fromkeys(self._spot(*key) for key in whole)), ACCENT, 2)

    def _draw_gradient(self, keys: Keys) -> None:
        for (start, first), (end, last) in pairwise([(0.0, keys[0][1]), *keys, (1.0, keys[-1][1])]):
            corners = self._spot(start, self._top), self._spot(end, 0.2 * self._top)
            gui.panel_pen().gradient(*corners, _rgba(first), _rgba(last))

    def _take_mouse(self, keys: Keys, spots: list[tuple[float, float]], is_gradient: bool) -> Keys:
        (x, y), (left, top, width, height) = gui.mouse(), self._box
        time = round(min(max((x - left) / width, 0), 1), 3)
        level = round(min(max(1 - (y - top) / height, 0), 1) * self._top, 3)
        gaps = [abs(spot[0] - x) if is_gradient else math.dist(spot, (x, y)) for spot in spots]
        near = gaps.index(min(gaps)) if min(gaps) <= GRASP else None
        if gui.item_hovered() and gui.mouse_pressed(RIGHT) and near is not None and len(keys) > 1:
            del keys[near]
        elif gui.item_hovered() and gui.mouse_pressed(LEFT):
            closest = min(range(len(keys)), key=lambda index: abs(keys[index][0] - time))
            if near is not None or abs(keys[closest][0] - time) < GAP or len(keys) == MOST_KEYS:
                self._chosen = closest if near is None else near
            else:
                self._chosen = sum(key[0] < time for key in keys)
                keys.insert(self._chosen, (time, keys[closest][1] if is_gradient else level))
        elif gui.item_active() and gui.mouse_motion() != (0, 0) and self._chosen < len(keys):
            at = self._chosen
            earliest = keys[at - 1][0] + GAP if at > 0 else 0
            latest = keys[at + 1][0] - GAP if at + 1 < len(keys) else 1
            keys[at] = min(max(time, earliest), latest), keys[at][1] if is_gradient else level
        return keys
