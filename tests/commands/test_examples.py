"""Each script of examples/python prints what its first lines say that it does."""

import re

import pytest
from program import ROOT

SCRIPTS = sorted((ROOT / "examples" / "python").glob("*.py"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_an_example_does_what_it_says(sprawl, small_city, script):
    promised = re.search(r"^Prints: (.*)", script.read_text(), re.MULTILINE)[1]
    assert promised in sprawl.run("python", script, small_city).stdout
    for name in re.findall(r"Wrote (\S+)", promised):
        assert (sprawl.home / name).stat().st_size > 10_000
    assert f"{script.name})" in (ROOT / "docs" / "examples.md").read_text()
