"""Line plots as SVG, and bars as HTML."""

import math
from collections.abc import Mapping, Sequence
from html import escape

from sprawl._benchmark.figures import BUDGET_MS

type Points = Sequence[Sequence[float]]

WIDTH, HEIGHT, LEFT, TOP, RIGHT, BOTTOM = 960, 300, 56, 30, 944, 256
COLOURS = ("#5aa9ff", "#ffb347", "#7ddc8b")


def _marks(most: float) -> list[float]:
    """Round numbers from zero to `most` or just past it."""
    unit = 10.0 ** math.floor(math.log10(most / 5))
    step = next(unit * one for one in (1, 2, 5, 10) if unit * one * 7 >= most)
    return [step * number for number in range(math.ceil(most / step) + 1)]


def worst_of_each(points: Points, most: int = 900) -> Points:
    """Few enough points to draw, with every peak among them."""
    size = -(-len(points) // most)
    runs = (points[start : start + size] for start in range(0, len(points), size))
    return [max(run, key=lambda point: point[1]) for run in runs]


def lines(series: Mapping[str, Points], across: str, *, logarithmic: bool = False) -> str:
    """Milliseconds upwards. A dashed line marks 60 frames a second, if that is near."""
    points = [point for one in series.values() for point in one]
    widest, ys = max(max(x for x, _ in points), 1e-3), _marks(max(y for _, y in points) or 1)
    if logarithmic:
        xs = [10.0**power for power in range(1, max(math.ceil(math.log10(widest)), 2) + 1)]
    else:
        xs = [x for x in _marks(widest) if x <= widest * 1.02]

    def spot(x: float, y: float) -> tuple[float, float]:
        share = (math.log10(x) - 1) / (len(xs) - 1) if logarithmic else x / max(widest, xs[-1])
        return round(LEFT + share * (RIGHT - LEFT), 1), round(
            BOTTOM - y / ys[-1] * (BOTTOM - TOP), 1
        )

    def text(x: float, y: float, words: str, anchor: str, more: str = "") -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}" {more}>{escape(words)}</text>'

    parts = [
        text(LEFT - 8, 14, "ms", "end"),
        text((LEFT + RIGHT) / 2, HEIGHT - 6, across, "middle"),
    ]
    for y in ys:
        level = spot(xs[0], y)[1]
        parts += [f'<path class="rule" d="M{LEFT} {level}H{RIGHT}"/>']
        parts += [text(LEFT - 8, level + 4, f"{y:g}", "end")]
    for x in xs:
        anchor = "end" if logarithmic and x == xs[-1] else "middle"
        parts += [text(spot(x, 0)[0], BOTTOM + 18, f"{x:,.10g}", anchor)]
    if ys[-1] >= BUDGET_MS:
        level = spot(xs[0], BUDGET_MS)[1]
        parts += [f'<path class="budget" d="M{LEFT} {level}H{RIGHT}"/>']
        parts += [text(RIGHT, 14, "- - 60 a second", "end")]
    for number, ((name, one), colour) in enumerate(zip(series.items(), COLOURS, strict=False)):
        spots = [spot(x, y) for x, y in one]
        line = " ".join(f"{x},{y}" for x, y in spots)
        parts += [f'<polyline stroke="{colour}" points="{line}"/>']
        parts += [
            f'<circle cx="{x}" cy="{y}" r="3" fill="{colour}"/>' for x, y in spots if len(one) < 70
        ]
        parts += [text(LEFT + 12 + 190 * number, 14, name, "start", f'style="fill:{colour}"')]
    label = escape(f"{', '.join(series)} against {across}")
    start = f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{label}">'
    return f"{start}{''.join(parts)}</svg>"


def bars(milliseconds: Mapping[str, float], most: int = 12) -> str:
    """Those beyond `most` are summed."""
    rows = list(milliseconds.items())
    rows[most:] = [("all others", sum(ms for _, ms in rows[most:]))] if rows[most:] else []
    longest = max((ms for _, ms in rows), default=0) or 1
    cells = (
        f"<tr><td>{escape(name.replace('_', ' '))}</td><td class=number>{ms:.3f} ms</td>"
        f'<td class=track><div style="width:{100 * ms / longest:.1f}%"></div></td></tr>'
        for name, ms in rows
    )
    return f"<table>{''.join(cells)}</table>"
