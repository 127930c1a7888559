"""The file in which the pause menu's choices are kept."""

import json
import shutil
from pathlib import Path

import pytest
from sprawl._play.preferences import Choices, Preferences

STORED = Path(__file__).resolve().parents[1] / "stored"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    (tmp_path / "sprawl" / "my-game").mkdir(parents=True)
    return tmp_path / "sprawl" / "my-game" / "settings.json"


@pytest.mark.parametrize("version", [1])
def test_a_file_of_every_version_still_opens(file, version):
    shutil.copy(STORED / f"settings-{version}.json", file)
    choices = Preferences("My game").choices
    assert (choices.quality, choices.frame_limit, choices.language) == ("minimal", 60, "ru")
    assert choices.volumes["music"] == 0.25
    assert choices.controls["handbrake"] == ["shift", "pad_south"]


def test_only_what_was_chosen_is_written_and_only_in_the_games_own_folder(file):
    preferences = Preferences("../My/game")
    preferences.write()
    assert not file.exists()
    preferences.choices.frame_limit = 0
    preferences.write()
    assert json.loads(file.read_text()) == {"version": 1, "frame_limit": 0}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": 1, "qual', "line 1"),
        ("[]", "no object"),
        ("[" * 100_000, "recursion"),
        ('{"quality": "ultra"}', "no version"),
        ('{"version": 1, "quality": ["best"]}', "best"),
        ('{"version": 1, "frame_limit": -3}', "frame_limit"),
        ('{"version": 1, "volumes": {"music": NaN}}', "volumes"),
        ('{"version": 1, "controls": {"brake": ["spcae"]}}', "the nearest is 'space'"),
        ('{"version": 1, "colour": 3}', "colour"),
    ],
    ids=lambda value: value[:24],
)
def test_a_damaged_file_is_a_warning_and_is_kept_aside(file, capsys, text, cause):
    file.write_text(text)
    preferences = Preferences("My game")
    assert preferences.choices == Choices()
    warning = capsys.readouterr().err
    assert warning.startswith(f"warning: {file}")
    assert cause in warning
    preferences.choices.language = "ru"
    preferences.write()
    assert Preferences("My game").choices.language == "ru"
    assert file.with_name("settings.json.broken").read_text() == text


def test_a_newer_file_is_never_written(file, capsys):
    file.write_text('{"version": 2}')
    preferences = Preferences("My game")
    preferences.choices.language = "ru"
    preferences.write()
    assert "newer" in capsys.readouterr().err
    assert file.read_text() == '{"version": 2}'
