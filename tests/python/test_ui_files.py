"""Layouts, themes and string tables: their mistakes, and editing them while they are shown."""

import os
import random
import shutil
from pathlib import Path

import pytest
import sprawl
from program import BUILD
from sprawl.ui import Interface, Phrase

FONT = BUILD / "share/sprawl/monospaced.ttf"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).parents[1] / "stored/interface-1", tmp_path / "game")


def edit(file, old, new):
    text, before = file.read_text(), file.stat().st_mtime_ns
    assert old in text
    file.write_text(text.replace(old, new, 1))
    os.utime(file, ns=(before + 10**9, before + 10**9))


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("menu.xml", "<toggle", "<togle", r"menu.xml:10: <togle>.*nearest is 'toggle'"),
        ("menu.xml", "limit=", "limt=", r"menu.xml:7: <field>.*'limt'.*nearest is 'limit'"),
        ("menu.xml", '"centre"', '"center"', r"menu.xml:2: .*nearest is 'centre'"),
        ("menu.xml", '"primary"', '"primry"', r"menu.xml:15: .*nearest is 'primary'"),
        ("menu.xml", "lamp.png", "lump.png", r"menu.xml:5: .*nearest is 'lamp.png'"),
        ("menu.xml", "lamp.png", "hud.xml", r"menu.xml:5: .*hud.xml"),
        ("menu.xml", 'value="3"', 'value="nan"', r"menu.xml:8: .*must be a number"),
        ("menu.xml", 'value="3"', 'value="2,5"', r"menu.xml:8: .*not '2,5'"),
        ("menu.xml", 'min="1"', 'min="10"', r"menu.xml:8: .*'min' above"),
        ("menu.xml", '"0 8 0 0"', '"0 8 0"', r"menu.xml:13: .*one, two or four"),
        ("menu.xml", 'selected="1"', 'selected="3"', r"menu.xml:9: .*count from 0"),
        ("menu.xml", 'name="quit"', 'name="laps"', r"menu.xml:14: .*'laps'"),
        ("menu.xml", 'limit="12"/>', "><text/></field>", r"menu.xml:7: .*belong in <field>"),
        ("menu.xml", "<row>", "<row>" * 9999 + "</row>" * 9998, r"menu.xml:3: .*32 deep"),
        ("menu.xml", "</panel>", "", r"menu.xml:\d+: not well-formed"),
        ("menu.xml", 'version="1"', 'version="2"', "newer Sprawl"),
        ("theme.xml", 'colour="amber"', 'colour="ambr"', r"theme.xml:4: .*nearest is 'amber'"),
        ("theme.xml", "#ffc040", "#fc4", r"theme.xml:2: .*#rrggbb"),
        ("theme.xml", "<button", "<buton", r"theme.xml:3: .*nearest is 'button'"),
        ("languages/en.xml", 'key="hard"', 'key="easy"', r"en.xml:7: .*'easy'"),
        ("languages/en.xml", ' other="{count} laps"', "", r"en.xml:13: .*'other'"),
        ("languages/ru.xml", "<string ", '<font file="x.ttf"/><string ', r"ru.xml:2: .*x.ttf"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_once_and_the_last_good_version_stays(folder, file, old, new, message):
    ui = Interface(folder)
    ui.load("menu.xml")
    drawn, good = ui._native.paint(), (folder / file).read_text()
    edit(folder / file, old, new)
    with pytest.raises(sprawl.Error, match=message):
        Interface(folder).load("menu.xml")
    with pytest.raises(sprawl.Error, match=message):
        ui.reload()
    assert (ui.reload(), ui._native.paint()) == ([], drawn)
    (folder / file).write_text(good)
    assert ui.reload() == [file.split("/")[0]]


def test_an_edited_layout_keeps_what_python_and_the_player_did(folder):
    ui = Interface(folder)
    menu = ui.load("menu.xml")
    start, laps, old_quit, clicks = menu["start"], menu["laps"], menu["quit"], []
    start.on_click = lambda: clicks.append(laps.value)
    ui.type("Ann")
    laps.set(value=5, max=6)
    extra = menu["card"].add("text", text="Mine")
    menu["note"].remove()
    file = folder / "menu.xml"
    edit(file, 'max="9"', 'max="20"')
    edit(file, '<button name="quit" text="@quit" width="50%"/>', '</row><row><text name="new"/>')
    assert ui.reload() == ["menu.xml"]
    start.click()
    assert (clicks, laps.max, menu["driver"].text) == ([5], 20, "Ann")
    assert start.parent is menu["new"].parent
    assert menu["card"].children[-1] is extra
    assert not old_quit.alive
    assert "note" not in menu


def test_a_layout_that_waited_for_a_style_loads_when_the_theme_has_it(folder):
    ui = Interface(folder)
    start = ui.load("menu.xml")["start"]
    edit(folder / "menu.xml", '"primary"', '"huge"')
    with pytest.raises(sprawl.Error, match="huge"):
        ui.reload()
    edit(folder / "theme.xml", "<button", '<style name="huge" size="60"/><button')
    assert (ui.reload(), start.size) == (["theme.xml", "menu.xml"], 60)


def test_a_lost_image_stays_on_show(folder):
    ui = Interface(folder)
    lamp = ui.screen().add("image", source="lamp.png")
    (folder / "lamp.png").rename(folder / "away.png")
    with pytest.raises(sprawl.Error, match=r"lamp\.png"):
        ui.reload()
    assert lamp.rectangle.width == 32
    (folder / "away.png").rename(folder / "lamp.png")
    assert ui.reload() == ["lamp.png"]


def test_the_language_changes_every_widget_but_plain_text(folder):
    ui = Interface(folder)
    menu, lap = ui.load("menu.xml"), ui.load("hud.xml")["lap"]
    lap.fill(lap=1, laps=3)
    lap.fill(lap="{laps}")
    menu["quit"].text = "@quit"
    menu["note"].text = Phrase("left", count=2)
    assert ui.languages == {"en": "English", "ru": "Русский"}
    assert (lap.text, menu["note"].text) == ("Lap {laps} of 3", "2 laps")
    ui.language = "ru"
    assert (lap.text, menu["note"].text) == ("Круг {laps} из 3", "2 круга")
    assert (menu["quit"].text, menu["level"].items) == ("@quit", ["Слабые", "Сильные", "@home"])
    edit(folder / "languages/ru.xml", "Старт", "Вперёд")
    ui.reload()
    assert menu["start"].text == "Вперёд"


def test_plurals_follow_the_language_that_has_the_key(folder):
    ui = Interface(folder)
    assert [ui.translate("left", count=n) for n in (0, 1, 21)] == ["No laps", "1 lap", "21 laps"]
    ui.language = "ru-KZ"
    words = [ui.translate("left", count=n).split()[1] for n in (0, 1, 3, 11, 21, 1.5)]
    assert words == ["кругов", "круг", "круга", "кругов", "круг", "круга"]
    assert (ui.translate("best", count=21), ui.translate("lost")) == ("21 records", "lost")
    with pytest.raises(ValueError, match="nearest is 'en'"):
        ui.language = "eng"


def test_a_game_with_no_english_starts_in_its_own_language(folder):
    (folder / "languages/en.xml").unlink()
    ui = Interface(folder)
    assert (ui.language, ui.languages) == ("ru", {"ru": "Русский"})
    (folder / "languages/English.xml").write_text('<strings version="1"/>')
    with pytest.raises(sprawl.Error, match=r"English\.xml: is not named for a language's code"):
        Interface(folder)


def test_a_tables_font_supplies_what_the_regular_one_lacks(folder):
    ui = Interface(folder)
    screen = ui.screen()
    plain, boxes = (screen.add("text", text=text, size=100) for text in ("iiii", "╔══╗"))
    before = plain.rectangle.width, boxes.rectangle.width
    shutil.copy(FONT, folder / "x.ttf")
    edit(folder / "languages/ru.xml", "<string ", '<font file="x.ttf"/><string ')
    ui.reload()
    assert plain.rectangle.width == before[0]
    assert before[1] != boxes.rectangle.width == 4 * 50  # That font's letters are half an em wide.


def test_a_name_in_another_encoding_is_reported(folder):
    ui = Interface(folder)
    ui.load("menu.xml")
    (folder / "menu.xml").write_bytes('<screen version="1"><кнопка/></screen>'.encode("cp1251"))
    for read in (ui.reload, lambda: ui.load("menu.xml")):
        with pytest.raises(sprawl.Error, match=r"menu\.xml:1"):
            read()


def random_widgets(dice, names, depth=0):
    xml = ""
    for _ in range(dice.randrange(4)):
        kind = dice.choice(["row", "scroll"] * (depth < 4) + ["button"])
        name = f' name="{names.pop()}"' if names and dice.random() < 0.6 else ""
        inside = random_widgets(dice, names, depth + 1) if kind != "button" else ""
        xml += f"<{kind}{name}>{inside}</{kind}>"
    return xml


def test_any_series_of_edits_leaves_one_whole_tree(tmp_path):
    dice, file = random.Random(1), tmp_path / "menu.xml"
    file.write_text('<screen version="1"/>')
    ui = Interface(tmp_path)
    widgets = [ui.load(file)]
    for second in range(200):
        file.write_text(
            f'<screen version="1">{random_widgets(dice, dice.sample("abc ", 4))}</screen>'
        )
        os.utime(file, (second, second))
        ui.reload()
        living, widgets = {widget for widget in widgets if widget.alive}, widgets[:1]
        for widget in widgets:
            assert all(child.parent is widget for child in widget.children)
            widgets += widget.children
        assert living <= set(widgets)
        if (chosen := dice.choice(widgets)).kind == "row":
            widgets.append(chosen.add("button"))


def test_the_manuals_examples_work(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs/interface.md").read_text()
    blocks = [block.split("\n", 1)[1] for block in manual.split("```")[1::2]]
    layout, _, theme, table, test = blocks
    game = tmp_path / "mygame"
    (game / "languages").mkdir(parents=True)
    (game / "fonts").mkdir()
    shutil.copy(FONT, game / "fonts/extra.ttf")
    for name, text in (("menu", layout), ("theme", theme), ("languages/ru", table)):
        (game / f"{name}.xml").write_text(text)
    monkeypatch.chdir(tmp_path)
    exec(test + "test_start_is_pressed()", {"sprawl": sprawl})
    assert Interface(game).translate("place", name="Аня", place=2) == "Аня: место 2"
