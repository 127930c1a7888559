"""`sprawl benchmark`: what it reports. Its speed is never asserted."""

import base64
import re

import pytest
from program import Sprawl

SMALL = ("--quality", "software", "--size", "96x64")


def test_a_sampled_battle_gives_a_score_by_its_formula_and_a_whole_report(sprawl, tmp_path):
    report = tmp_path / "report.html"
    found = sprawl("benchmark", "--seconds", 12, "--frames", 5, "--report", report, *SMALL)
    times = found["frame_ms"]
    assert found["frames"] == 5
    assert 0 < times["median"] <= times["p99"] == times["worst"]
    assert found["score"] == pytest.approx(1e5 / (0.75 * times["mean"] + times["p99"] / 4), abs=0.1)
    assert {"colour", "shadows"} <= set(found["pass_ms"])
    assert "physics" in found["system_ms"]
    assert min(found["triangles"], found["memory_mb"], found["video_memory_mb"]) > 0

    page = report.read_text()
    assert not re.search(r"https?:|<script|<link", page)
    assert page.count("<circle") == 5
    pictures = {base64.b64decode(one) for one in re.findall(r'jpeg;base64,([^"]+)', page)}
    assert len(pictures) == 6
    assert all(picture.startswith(b"\xff\xd8") for picture in pictures)


def test_it_plays_in_real_time_in_a_window(sprawl, display):
    in_window = Sprawl(sprawl.home)
    in_window.environment |= display
    found = in_window("benchmark", "--seconds", 2, *SMALL)
    assert not found["sampled"]
    assert found["frames"] * found["frame_ms"]["mean"] >= 1900


def test_the_limits_are_answered_with_plots(sprawl, tmp_path):
    report = tmp_path / "limits.html"
    found = sprawl("benchmark", "limits", "--most", 40, "--frames", 2, "--report", report, *SMALL)
    assert list(found["one_object_ms"]) == ["software", "minimal", "medium", "ultra"]
    assert all(found[kind]["steps"][0]["objects"] == 10 for kind in ("static", "moving"))
    assert found["explosion"]["destroyed"] > 30
    assert report.read_text().count("<svg") == 4


def test_wrong_usage_and_a_report_that_cannot_be_written_are_refused_at_once(sprawl, tmp_path):
    for words in (("--frames", 0), ("limits", "--seconds", 5), ("--most", 100), ("everything",)):
        sprawl.run("benchmark", *words, status=2)
    sprawl.run("benchmark", "--report", "main.py", status=2)
    (folder := tmp_path / "folder.html").mkdir()
    assert "is a folder" in sprawl.run("benchmark", "--report", folder, status=1).stderr
