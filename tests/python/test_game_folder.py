"""game.xml, a game's content over its world's, and saves of games that have been edited."""

import shutil
import time
from pathlib import Path

import pytest
import sprawl
from program import PATIENCE

STORED = Path(__file__).resolve().parents[1] / "stored"
MINE = """
class Mine(sprawl.Behaviour):
    radius: float = 8.0
"""


def prefab(body="", attributes=""):
    return f'<prefab version="1" {attributes}>{body}</prefab>'


def sector(*entities):
    return f'<sector version="1">{"".join(entities)}</sector>'


def joined(game, **options):
    sim = sprawl.Simulation(game, **options)
    sim.players.join("Ann").position = (20, 3, 60)
    sim.tick()
    return sim


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<game version="1"/>', "name"),
        ('<game version="1" name="a/b"/>', "no slash"),
        ('<game version="2" name="a"/>', "version 2"),
        ('<game version="1" name="a" wrld="w"/>', "'world'"),
        ('<game version="1" name="a" world=""/>', "empty 'world'"),
        ('<game version="1" name="a">\n<action name="a b"/></game>', ":2: .*letters"),
        ('<game version="1" name="a"><action name="b"/><action name="b"/></game>', "called 'b'"),
        ('<game version="1" name="a">', "game.xml:1"),
    ],
)
def test_a_mistake_in_the_game_file_is_named(make_game, text, cause):
    with pytest.raises(sprawl.Error, match=cause):
        sprawl.Simulation(make_game("", {"game.xml": text}))


def test_a_games_content_lies_over_its_worlds_and_leaves_that_alone(make_game, plain, tmp_path):
    world = shutil.copytree(plain, tmp_path / "world")
    for name, text in {
        "prefabs/post.xml": prefab('<node name="foot"/>'),
        "sectors/0_0.xml": sector(
            '<entity id="1" name="old" at="5,5"/><entity id="2" prefab="post" at="9,5"/>'
        ),
    }.items():
        (world / name).parent.mkdir(exist_ok=True)
        (world / name).write_text(text)
    files = {
        "components.xml": """<components version="1"><component name="health">
            <field name="points" type="number"/></component></components>""",
        "wedge.obj": (STORED / "asset-1" / "wedge.obj").read_text(),
        "prefabs/post.xml": prefab('<node name="top" model="wedge.obj"/>', 'prefab="post"'),
        "sectors/0_0.xml": sector(
            '<entity id="1" name="new" at="5,5"><mine radius="3"/><health points="7"/></entity>'
        ),
    }
    sim = joined(make_game(MINE, files, world))
    assert (sim.find(1).name, sim.find(1).health.points) == ("new", 7)
    assert sim.find(1)["mine"].radius == 3
    assert {node.name for node in sim.spawn("post", at=(9, 2, 9)).children} == {"foot", "top"}
    assert [node.name for node in sim.find(2).children] == ["foot"]
    assert joined(None, world=world).find(1).name == "old"


def test_an_edit_of_content_is_taken_up_and_a_broken_one_changes_nothing(make_game):
    game = make_game(MINE, {"prefabs/trap.xml": prefab('<mine radius="3"/>')})
    sim = joined(game)
    trap = sim.spawn("trap", at=(20, 2, 20))
    make_game(files={"prefabs/trap.xml": prefab('<mine radios="4"/>')})
    with pytest.raises(sprawl.Error, match=r"trap\.xml:1: .*nearest is 'radius'"):
        sim.reload()
    assert trap["mine"].radius == 3
    make_game(files={"prefabs/trap.xml": prefab('<mine radius="45"/>')})
    sim.reload()
    assert trap["mine"].radius == 45


@pytest.mark.parametrize("by", ["load", "reload"])
def test_saved_fields_fit_a_behaviour_that_has_changed(make_game, tmp_path, capfd, by):
    game = make_game("""
        class Old(sprawl.Behaviour):
            size: int = 0

        class Mine(sprawl.Behaviour):
            widened: int = 0
            to_text: int = 0
            to_number: str = ""
            narrowed: int = 0
            gone: int = 0
    """)
    sim = joined(game)
    made = sim.create()
    made.add("old", size=1)
    made.add("mine", widened=3, to_text=4, to_number="five", narrowed=60, gone=7)
    sim.save(tmp_path / "game.save")
    make_game("""
        class Mine(sprawl.Behaviour):
            widened: float = 0.0
            to_text: str = "none"
            to_number: int = -1
            narrowed: int = sprawl.field(2, max=9)
            new: int = 8
    """)
    if by == "load":
        sim = sprawl.Simulation(game, load=tmp_path / "game.save")
    else:
        sim.reload()
    mine = sim.find(made.id)["mine"]
    assert (mine.widened, mine.to_text, mine.to_number) == (3.0, "none", -1)
    assert (mine.narrowed, mine.new) == (2, 8)
    warnings = capfd.readouterr().err
    assert all(name in warnings for name in ("old is gone", "mine.gone", "mine.to_text"))
    assert "widened" not in warnings


@pytest.mark.parametrize("has_world", [False, True])
def test_a_save_keeps_players_with_no_body_and_entities_with_no_prefab(plain, tmp_path, has_world):
    world, save = plain if has_world else None, tmp_path / "game.save"
    sim = sprawl.Simulation(world=world)
    ann, bob, cy = map(sim.players.join, ("Ann", "Bob", "Cy"))
    for player in (ann, cy):
        sim.players.leave(player)
    if bob.body:
        bob.body.destroy()
    root = sim.create(at=(4, 5, 6), name="root")
    sim.create(at=(4, 7, 6), parent=root, name="leaf").add("render", mesh="cube")
    sim.tick()
    sim.save(save)
    loaded = sprawl.Simulation(world=world, load=save)
    assert loaded.state_hash == sim.state_hash
    assert [(player.name, player.body) for player in loaded.players] == [("Bob", None)]
    assert loaded.find(root.id).find("leaf").position == pytest.approx((4, 7, 6))
    assert loaded.players.join("Di")._number == 3
    with pytest.raises(sprawl.Error, match="no world"):
        sprawl.Simulation(world=None if has_world else plain, load=save)


def test_the_stored_game_and_its_save_still_open(tmp_path):
    for name in ("game-1", "world-1"):
        shutil.copytree(STORED / name, tmp_path / name)
    sim = sprawl.Simulation(tmp_path / "game-1", load=STORED / "game-2.save")
    (player,) = sim.players
    assert (player.name, player.input.held("boost")) == ("Bob", False)
    assert sim.game.prize["mine"].radius == 5
    assert sim.game.prize["mine"].owner == player
    sim.run(seconds=3)
    assert sim.game.counted == 3


def test_the_watcher_cooks_a_first_prefab_and_reports_a_broken_one_once(make_game):
    sim = joined(make_game(MINE))

    def next_edit():
        deadline = time.monotonic() + PATIENCE
        while not sim._host.take_edits():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    assert not sim._host.take_edits()
    make_game(files={"prefabs/trap.xml": prefab('<mine radius="x"/>')})
    with pytest.raises(sprawl.Error, match=r"trap\.xml:1"):
        next_edit()
    make_game(files={"prefabs/trap.xml": prefab('<mine radius="3"/>')})
    next_edit()
    assert sim.spawn("trap", at=(20, 2, 20))["mine"].radius == 3
