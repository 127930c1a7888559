"""Does what docs/tutorial.md tells a reader to do, in its order."""

import re
import shlex

from program import ROOT, Sprawl

STEP = re.compile(r"(?:(Write|Add to) `([^`]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


def test_the_tutorial_ends_in_a_finished_race(tmp_path):
    sprawl, last = Sprawl(tmp_path), None
    for verb, name, language, text in STEP.findall((ROOT / "docs" / "tutorial.md").read_text()):
        if language == "sh":
            for program, *words in map(shlex.split, text.splitlines()):
                assert program == "sprawl"
                unattended = ["--headless", "--ticks", 30] if words[0] == "play" else []
                last = sprawl.run(*words, *unattended)
        else:
            assert name, f"this belongs to no file:\n{text}"
            (tmp_path / name).parent.mkdir(exist_ok=True)
            with (tmp_path / name).open("w" if verb == "Write" else "a") as file:
                file.write(text)
    assert "1 passed" in last.stdout
