"""Games and worlds for tests that `import sprawl`."""

import textwrap

import borough
import pytest
from program import generate
from sprawl.testing import network  # noqa: F401  (A fixture.)


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """Keeps caches and settings out of the user's own folders."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
        patch.setenv("XDG_CONFIG_HOME", str(folder / "config"))
        patch.setenv("XDG_DATA_HOME", str(folder / "data"))
        yield folder


@pytest.fixture(scope="session")
def town(tmp_path_factory):
    """A small city. All tests share it, so copy it before changing it."""
    return generate(tmp_path_factory.mktemp("worlds") / "town", "--km", "1", "--seed", "1")


@pytest.fixture(scope="session")
def plain(tmp_path_factory):
    """Open country, wide enough for sectors to sleep."""
    return generate(tmp_path_factory.mktemp("worlds") / "plain", "--km", "2", "--empty")


@pytest.fixture
def make_game(tmp_path, plain):
    """Writes `main.py`, after `import sprawl`, and other files. A second call edits the game."""

    def make(main=None, files=None, world=plain):
        folder = tmp_path / "game"
        contents = {"game.xml": f'<game version="1" name="Test" world="{world}"/>'}
        if (folder / "game.xml").exists():
            contents.clear()
        if main is not None:
            contents["main.py"] = "import sprawl\n" + textwrap.dedent(main)
        for name, text in (contents | (files or {})).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(textwrap.dedent(text))
        return folder

    return make


@pytest.fixture(scope="session")
def borough_world(tmp_path_factory):
    return borough.write(tmp_path_factory.mktemp("worlds") / "borough")


@pytest.fixture
def streets(make_game, borough_world):
    """A game in the borough, whose players have no bodies."""
    return make_game(borough.NO_CARS, world=borough_world)
