"""The reports, each one HTML file that needs no other."""

import base64
from collections.abc import Mapping
from html import escape
from typing import Any

from sprawl._benchmark import limits, plots
from sprawl._benchmark.battle import Run

STYLE = """
body { margin: 0; background: #14171c; color: #dfe4ec; font: 16px/1.5 system-ui, sans-serif }
main { max-width: 1000px; margin: auto; padding: 24px 20px 60px }
h1 { font-size: 20px; font-weight: 500; color: #93a0b4; margin: 0 }
h2 { font-size: 18px; margin: 32px 0 8px }
.score { font-size: 64px; font-weight: 700; line-height: 1.2; color: #5aa9ff }
.note, figcaption, th { color: #93a0b4; font-size: 14px; font-weight: 400 }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(380px, 100%), 1fr));
  gap: 12px 32px }
table { width: 100%; border-collapse: collapse; font-size: 14px }
td, th { padding: 3px 12px 3px 0; text-align: left; border-bottom: 1px solid #232830 }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
.track { width: 42% } .track div { height: 10px; background: #5aa9ff; border-radius: 2px }
svg, img { width: 100%; display: block; border-radius: 6px } figure { margin: 0 }
svg { background: #1b1f26; padding: 10px 0 } text { fill: #93a0b4; font-size: 13px }
polyline { fill: none; stroke-width: 1.5; stroke-linejoin: round }
.rule { stroke: #2b313b } .budget { stroke: #dfe4ec; stroke-dasharray: 6 5 }
"""


def _page(title: str, *parts: str) -> str:
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{STYLE}</style>"
        f"<main><h1>{title}</h1>\n{'\n'.join(parts)}</main></html>\n"
    )


def _table(rows: Mapping[str, object]) -> str:
    cells = (
        f"<tr><th>{name}</th><td>{escape(str(value))}</td></tr>" for name, value in rows.items()
    )
    return f"<table>{''.join(cells)}</table>"


def _columns(parts: Mapping[str, str]) -> str:
    sections = (f"<section><h2>{title}</h2>{part}</section>" for title, part in parts.items())
    return f"<div class=columns>{''.join(sections)}</div>"


def _machine(found: dict[str, Any]) -> str:
    facts = found["hardware"]
    return _table(
        {
            "Graphics": facts["graphics"],
            "Processor": f"{facts['processor']}, {facts['cores']} cores",
            "Memory": f"{facts['memory_gb']} GB",
            "System": facts["system"],
            "Picture": "{} × {} at {}".format(*found["size"], found["quality"]),
        }
    )


def _figure(seconds: float, jpeg: bytes) -> str:
    source, clock = base64.b64encode(jpeg).decode(), f"{seconds // 60:.0f}:{int(seconds) % 60:02}"
    image = f'<img alt="The battle at {clock}" src="data:image/jpeg;base64,{source}">'
    return f"<figure>{image}<figcaption>{clock}</figcaption></figure>"


def of_battle(found: dict[str, Any], run: Run) -> str:
    times, how = found["frame_ms"], "sampled over" if found["sampled"] else "in"
    frames = {
        "Frames": f"{found['frames']:,} {how} {run.seconds:g} s",
        "Mean; median": f"{times['mean']:.2f} ms; {times['median']:.2f} ms",
        "95%; 99%; worst": f"{times['p95']:.2f} ms; {times['p99']:.2f} ms; {times['worst']:.2f} ms",
        "Triangles a frame": f"{found['triangles']:,}",
        "Peak memory": f"{found['memory_mb']:,} MB",
        "Video memory": f"{found['video_memory_mb']:,} MB",
    }
    return _page(
        "Sprawl benchmark",
        f"<div class=score>{found['score']:,.0f}</div><p>{escape(found['verdict'])}</p>",
        "<p class=note>The score is 100,000 ÷ (¾ of the mean frame + ¼ of the 99th percentile), in "
        "milliseconds, so a steady 60 frames a second scores 6,000. Compare it only with runs of "
        "the same settings.</p><h2>Frame times</h2>",
        plots.lines({"Frame": plots.worst_of_each(run.frames)}, "seconds of the battle"),
        _columns({"This run": _table(frames), "This machine": _machine(found)}),
        _columns(
            {
                "Passes, in a frame": plots.bars(found["pass_ms"]),
                "Systems, in a tick": plots.bars(found["system_ms"]),
            }
        ),
        "<h2>Pictures</h2>",
        f"<div class=columns>{''.join(_figure(*picture) for picture in run.pictures)}</div>",
    )


def _curves(steps: list[limits.Step]) -> str:
    series = {
        name: [(step["objects"], step[key]) for step in steps if step[key] is not None]
        for name, key in (("Tick and picture", "frame_ms"), ("Tick alone", "tick_ms"))
    }
    return plots.lines(series, "objects", logarithmic=True)


def of_limits(found: dict[str, Any]) -> str:
    one, *many, last = (f"<p>{escape(answer)}</p>" for answer in limits.answers(found))
    blast = found["explosion"]
    series = {"Tick and picture": blast["frames"], "Tick alone": list(enumerate(blast["ticks"]))}
    return _page(
        "Sprawl's limits",
        f"<h2>How fast is one object drawn?</h2>{one}{plots.bars(found['one_object_ms'])}",
        "<h2>How many are too many?</h2>",
        *(
            answer + _curves(found[kind]["steps"])
            for kind, answer in zip(limits.KINDS, many, strict=True)
        ),
        f"<h2>What if everything explodes at once?</h2>{last}",
        plots.lines(series, "ticks; the fuses are lit in the 30th"),
        f"<h2>This machine</h2>{_machine(found)}",
    )
