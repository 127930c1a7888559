"""Where widgets lie, and what is drawn for them."""

from pathlib import Path

import pytest
from sprawl.ui import Interface

STORED = Path(__file__).parents[1] / "stored/interface-1"


def quads_of(ui, colour):
    return [(middle, size) for middle, size, own, _ in ui._native.paint() if own[:3] == colour]


@pytest.mark.parametrize(
    ("size", "scale"), [((1280, 720), 1), ((3840, 2160), 3), ((480, 800), 0.5), ((3440, 1440), 2)]
)
def test_anchors_keep_to_the_window_at_any_size(size, scale):
    ui = Interface()
    screen = ui.screen()
    box = {"width": 100, "height": 40, "margin": 10}
    corner = screen.add("panel", anchor="bottom_right", **box)
    middle = screen.add("panel", anchor="centre", offset=(20, -8), **box)
    whole = screen.add("panel", anchor="fill", margin=(10, 20))
    ui.size = width, height = size
    assert ui.scale == scale
    assert corner.rectangle == (width - 110 * scale, height - 50 * scale, 100 * scale, 40 * scale)
    assert middle.rectangle[:2] == (width / 2 - 30 * scale, height / 2 - 28 * scale)
    assert whole.rectangle == (10 * scale, 20 * scale, width - 20 * scale, height - 40 * scale)


def test_a_row_shares_out_its_room():
    row = Interface().screen().add("row", width=530, height=50, gap=10, align="end")
    children = [
        row.add("column", width=100, height=20),
        row.add("column", width="20%"),
        row.add("column", grow=1),
        row.add("column", grow=2),
    ]
    spans = [(child.rectangle.left, child.rectangle.width) for child in children]
    assert spans == [(0, 100), (110, 100), (220, 100), (330, 200)]
    assert children[0].rectangle.top == 30
    children[0].visible = False
    assert children[1].rectangle.left == 0
    assert children[0].rectangle == (0, 0, 0, 0)


def test_a_column_fits_its_children_and_justifies_them():
    column = Interface().screen().add("column", padding=(1, 2, 3, 4), gap=5)
    column.add("row", width=80, height=10)
    last = column.add("row", height=20, margin=(6, 0))
    assert column.rectangle == (0, 0, 84, 41)
    assert last.rectangle == (7, 17, 68, 20)
    column.set(height=141, justify="centre")
    assert last.rectangle.top == 67


def test_text_wraps_and_leaves_a_button_whole():
    row = Interface().screen().add("row")
    text, button = row.add("text", text="word " * 20), row.add("button", text="Continue")
    line, whole = text.rectangle.height, button.rectangle.width
    row.width = 400
    assert button.rectangle.width == whole
    assert button.rectangle.left + whole == 400
    assert text.rectangle.height >= 3 * line


def test_a_scroll_gives_way_so_that_its_panel_stays_in_the_window():
    panel = Interface().screen().add("panel", anchor="centre", margin=20, padding=0, gap=0)
    scroll = panel.add("scroll", gap=0)
    rows = [scroll.add("row", height=100, width=50) for _ in range(20)]
    panel.add("row", height=80)
    assert (panel.rectangle.top, panel.rectangle.height) == (20, 680)
    scroll.scroll = 1e9
    assert scroll.scroll == 2000 - 600
    assert rows[-1].rectangle.top == 520


def test_the_stored_screens_stay_inside_every_window_in_every_language():
    ui = Interface(STORED)
    widgets = [ui.load("menu.xml"), ui.load("hud.xml")]
    for widget in widgets:
        widgets += widget.children
    assert len(widgets) == 22
    for ui.language in ("en", "ru"):
        for ui.size in [(320, 240), (600, 1000), (2560, 1080)]:
            for widget in widgets[2:]:
                left, top, width, height = widget.rectangle
                assert 0 <= left < left + width <= ui.size[0], widget
                assert 0 <= top < top + height <= ui.size[1], widget


def test_a_sprite_plays_its_cells_and_keeps_its_shape():
    ui = Interface(STORED)
    sheet = {"source": "lamp.png", "columns": 2, "rows": 2, "frames": 3}
    lamp = ui.screen().add("image", **sheet, rate=4, width=48)
    assert lamp.rectangle[2:] == (48, 48)
    shown = []
    for _ in range(4):
        shown.append(ui._native.paint()[0][3])
        ui.wait(0.25)
    assert shown == [(8, 8), (24, 8), (8, 24), (8, 8)]
    lamp.set(loop=False, frame=0)
    assert lamp.frame == 0
    ui.wait(60)
    assert lamp.frame == 2


def test_a_property_comes_from_python_then_the_layout_then_styles_then_the_theme():
    ui = Interface(STORED)
    menu, lap = ui.load("menu.xml"), ui.load("hud.xml")["lap"]
    assert (menu["note"].colour, menu["note"].size, menu["quit"].radius) == ("amber", 15, 12)
    assert quads_of(ui, (0xFF, 0xC0, 0x40))
    lap.set(style="title", size=50)
    assert lap.size == 50
    lap.size = None
    assert lap.size == 32


def test_a_long_list_draws_only_the_rows_that_show():
    ui = Interface()
    rows = ui.screen().add("list", items=["x"] * 50_000, colour=(1, 2, 3), selected=30_000)
    assert rows.scroll > 0
    assert 5 <= len(quads_of(ui, (1, 2, 3))) <= 7


def test_a_slider_is_filled_as_far_as_its_value():
    ui = Interface()
    slider = ui.screen().add("slider", accent="#010203", min=10, max=20)
    lengths = []
    for slider.value in (10, 12.5, 99):
        lengths.append(max(quads_of(ui, (1, 2, 3))[0][1]))
    assert slider.value == 20
    assert (lengths[1] - lengths[0]) / (lengths[2] - lengths[0]) == pytest.approx(0.25, abs=0.01)


def test_a_list_first_shows_with_its_selection_in_view():
    screen = Interface().screen(visible=False)
    rows = screen.add("list", items=list("abcdefghij"), selected=9)
    screen.visible = True
    rows.click()
    assert rows.selected in (6, 7)  # In the middle of the last six.


def test_text_has_a_shadow_only_where_nothing_lies_behind_it():
    ui = Interface()
    screen = ui.screen()
    text = screen.add("text", text="x")
    assert len(quads_of(ui, (0, 0, 0))) == 1
    text.shadow = False
    assert not quads_of(ui, (0, 0, 0))
    text.shadow, screen.background = None, "panel"
    assert not quads_of(ui, (0, 0, 0))
