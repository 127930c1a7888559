"""The mouse, the keyboard and the gamepad on widgets."""

from pathlib import Path

import pytest
import sprawl
from sprawl.ui import Interface


@pytest.fixture
def ui():
    return Interface(Path(__file__).parents[1] / "stored/interface-1")


@pytest.fixture
def menu(ui):
    return ui.load("menu.xml")


def visited(ui, *keys):
    return [ui.press(key) or ui.focused.name for key in keys]


def taken(ui, x=-1, y=-1):
    """Whether the interface takes the mouse at a pixel from the game, and the keys."""
    ui._devices.point((x, y), False, 0)
    return ui._devices.frame(ui._native, 0)


@pytest.mark.parametrize(("prefix", "accept"), [("", "enter"), ("pad_", "pad_south")])
def test_a_menu_is_worked_without_a_mouse(ui, menu, prefix, accept):
    log = []
    for name in ("laps", "level", "traffic", "tracks"):
        menu[name].on_change = log.append
    menu["start"].on_click = lambda: log.append("start")
    for keys in ("down right right", "down left", "down"):
        ui.press(*(prefix + key for key in keys.split()))
    ui.press(accept, *[prefix + "down"] * 4, prefix + "right", accept)
    assert log == [4, 5, 0, False, 1, 2, "start"]


def test_the_focus_goes_round_and_skips_what_is_unusable(ui, menu):
    menu["laps"].enabled = menu["level"].visible = False
    assert ui.focused is menu["driver"]
    assert visited(ui, "tab", "shift+tab", "shift+tab") == ["traffic", "driver", "start"]
    assert visited(ui, "left", "left", "down", "up") == ["quit", "quit", "driver", "quit"]
    menu["quit"].remove()
    assert ui.focused is menu["driver"]


def test_the_focus_scrolls_through_every_row_before_it_leaves(ui):
    panel = ui.screen(modal=True).add("panel")
    scroll = panel.add("scroll", height=130)
    rows = [scroll.add("button", name=str(index)) for index in range(8)]
    panel.add("button", name="back")
    for row in rows[1:]:
        assert visited(ui, "down") == [row.name]
        assert row.rectangle.top + row.rectangle.height <= scroll.rectangle.top + 130
    assert visited(ui, "down", "down", "up", "up") == ["back", "0", "back", "7"]


def test_a_held_stick_repeats_unless_it_was_held_before_the_menu_opened(ui, menu):
    menu["laps"].focus()
    menu.visible = False
    ui._devices.tilt((1, 0), (0, 0))
    ui.wait(0.1)
    menu.visible = True
    ui.wait(1)
    assert menu["laps"].value == 3
    values = []
    for push, seconds in [(0, 0), (1, 0), (1, 0.3), (0.5, 0.2), (1, 0.1)]:
        ui._devices.tilt((push, 0), (0, 0))
        ui.wait(seconds)
        values.append(menu["laps"].value)
    assert values == [3, 4, 4, 5, 6]


def test_the_mouse_works_each_control(ui, menu):
    menu["traffic"].click()
    menu["level"].click()
    assert (menu["traffic"].checked, menu["level"].selected) == (False, 0)  # On the left arrow.
    left, top, width, height = menu["laps"].rectangle
    ui.click(left + 20, top + height / 2)
    assert menu["laps"].value == 3
    ui.drag((left + 0.6 * width, top + height / 2), (5000, 0))
    assert menu["laps"].value == 9
    submitted = []
    menu["tracks"].on_submit = submitted.append
    menu["tracks"].click()
    assert (menu["tracks"].selected, submitted) == (1, [])
    menu["tracks"].click()
    assert submitted == [1]


def test_a_press_that_slides_off_a_button_is_no_click(ui, menu):
    menu["start"].on_click = menu.remove
    left, top, _, _ = menu["start"].rectangle
    ui.drag((left + 5, top + 5), (0, 0))
    ui.drag((0, 0), (left + 5, top + 5))
    assert menu.alive


def test_steps_of_a_tenth_stay_exact(ui):
    slider = ui.screen(modal=True).add("slider", step=0.1)
    ui.press("right", "right", "right")
    assert slider.value == 0.3


def test_the_wheel_the_bar_the_page_keys_and_the_stick_scroll(ui):
    scroll = ui.screen(modal=True).add("scroll", width=200, height=100)
    scroll.add("row", height=1100)
    ui.wheel(50, 50, -2)
    assert scroll.scroll == 108
    ui.press("page_down")
    assert scroll.scroll == 208
    ui.drag((197, 25), (197, 500))
    assert scroll.scroll == 1000
    ui._devices.tilt((0, 0), (0, -1))
    ui.wait(0.5)
    assert scroll.scroll == 550


def test_a_field_is_edited_by_characters_and_words(ui, menu):
    field = menu["driver"]
    ui.type("Zoe\u0308 Ли")
    ui.press("control+left", "left", "backspace")
    assert field.text == "Zo Ли"
    ui.press("shift+home", "control+x", "end", "control+v", "control+v", "home", "delete")
    assert field.text == "ЛиZoZo"
    ui.type("0123456789")
    assert field.text == "012345ЛиZoZo"
    ui.press("control+a")
    ui.type("{x}")
    assert field.text == "{x}"


def test_lines_typed_within_one_frame_are_submitted_apart(ui):
    lines = []
    field = ui.screen().add("field", on_key=lines.append)
    field.on_submit = lambda text: (lines.append(text), field.set(text=""))
    field.focus()
    for line in ("one", "two"):
        ui._devices.type(line)
        ui._devices.tap("enter", False, False)
    ui.press("up", "f1", "f1")
    assert lines == ["one", "two", "up"]


def test_a_hud_takes_only_what_is_meant_for_it(ui):
    hud = ui.screen()
    hud.add("text", text="Lap 1")
    field = hud.add("panel", anchor="centre").add("field")
    assert (taken(ui, 5, 5), taken(ui, 640, 360)) == ((False, False), (True, False))
    field.click()
    assert taken(ui) == (False, True)
    ui.press("escape")
    assert taken(ui) == (False, False)
    field.focus()
    ui.click(5, 5)
    assert ui.focused is None


def test_a_modal_screen_covers_those_below_and_gives_their_focus_back(ui, menu):
    menu["start"].focus()
    dialogue = ui.screen(modal=True, layer=2)
    dialogue.on_cancel = dialogue.remove
    assert (taken(ui), ui.focused) == ((True, True), None)
    with pytest.raises(sprawl.Error, match="button 'start': it is covered"):
        menu["start"].click()
    ui.press("pad_east")
    assert ui.focused is menu["start"]
    menu["card"].enabled = False
    with pytest.raises(sprawl.Error, match="disabled"):
        menu["start"].click()
