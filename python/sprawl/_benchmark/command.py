"""The command line, and what it prints."""

import json
import os
import sys
from pathlib import Path
from typing import Any

import _sprawl
from _sprawl import Error

from sprawl import _arguments as forms
from sprawl._benchmark import battle, limits, reports
from sprawl._benchmark.figures import Settings
from sprawl._play.command import check_output


def read_settings(words: list[str]) -> Settings:
    parser = forms.Parser(
        "benchmark",
        "[limits]",
        "Play a staged battle for a score; or, with `limits`, find how many objects are too many",
    )
    add = parser.value
    parser.add_argument("kind", nargs="?", choices=["limits"], default=None)
    add("--quality", "LEVEL", _sprawl.Quality.__getitem__, "software, minimal, medium or ultra")
    add("--size", "WxH", forms.picture_size, "Pixels; by default, 1280x720")
    add("--frames", "N", forms.whole(1, 100_000), "Draw only this many, spread evenly")
    add("--seconds", "N", forms.real(1, battle.SECONDS), "Play only its first 1 to 180 seconds")
    add("--most", "N", forms.whole(10, 1_000_000), "Objects at which `limits` stops trying")
    add("--threads", "N", forms.whole(1, 256), "From 1 to 256; by default, one for each core")
    add("--report", "FILE", forms.path, "Write a report as one HTML file")
    parser.switch("--headless", "Draw offscreen, even with a display")
    parser.switch("--json", "Print the figures as JSON")
    settings = parser.read(words, Settings())
    if settings.kind and settings.seconds:
        parser.error("--seconds is for the battle")
    if settings.report and settings.report.suffix.lower() not in (".html", ".htm"):
        parser.error("--report must end in .html")
    if settings.most and not settings.kind:
        parser.error("--most is for `limits`")
    return settings


def _measure(settings: Settings) -> tuple[dict[str, Any], list[str], str]:
    """The figures, the lines that sum them up, and the report."""
    if settings.kind:
        found = limits.measure(settings)
        return found, limits.answers(found), reports.of_limits(found)
    run = battle.play(settings)
    figures = run.figures()
    return figures, battle.summary(figures), reports.of_battle(figures, run)


def main(command: str, words: list[str]) -> int:
    settings = read_settings(words)
    output = os.dup(1)
    os.dup2(2, 1)
    try:
        if settings.report:
            check_output(settings.report)
        figures, lines, page = _measure(settings)
        lines += [f"Wrote {settings.report}"] if settings.report else []
        try:
            if settings.report:
                _sprawl.replace_file(Path(settings.report), page)
        finally:  # A report that cannot be written must not cost the figures.
            text = json.dumps(figures) if settings.json else "\n".join(lines)
            os.write(output, os.fsencode(f"{text}\n"))
    except Error as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
