"""No script can crash the interface, or leave it half changed."""

import contextlib
import itertools
import math
import random
import re
from pathlib import Path

import pytest
import sprawl
from sprawl.ui import Interface, Marker, Phrase, Widget

ROOT = Path(__file__).parents[2]
KINDS = ["row", "column", "panel", "scroll", "text", "image", "button", "toggle", "slider"]
KINDS += ["choice", "list", "field", "bar", "dial", "minimap"]
PROPERTIES = [name for name, member in vars(Widget).items() if hasattr(member, "form")]


@pytest.mark.parametrize(
    ("kind", "name", "value", "error"),
    [
        ("slider", "value", math.nan, ValueError),
        ("slider", "value", 10**400, ValueError),
        ("slider", "value", "3", TypeError),
        ("text", "text", 3, TypeError),
        ("text", "text", "\ud800", ValueError),
        ("text", "text", "x" * 100_001, ValueError),
        ("text", "size", 1e9, ValueError),
        ("text", "width", -1, ValueError),
        ("text", "width", "nan%", ValueError),
        ("text", "margin", (1, 2, 3), ValueError),
        ("text", "colour", "red", ValueError),
        ("text", "visible", "false", TypeError),
        ("text", "checked", True, AttributeError),
        ("text", "txet", "", AttributeError),
        ("text", "on_click", print, AttributeError),
        ("button", "on_click", "print", TypeError),
        ("list", "items", "abc", TypeError),
        ("list", "items", itertools.repeat("x"), ValueError),
        ("list", "items", [Phrase("left", count="x" * 100_000)] * 101, ValueError),
        ("list", "selected", 0, ValueError),
        ("image", "source", "none.png", ValueError),
        ("image", "columns", 0, ValueError),
        ("minimap", "route", [(0, math.inf)], ValueError),
        ("minimap", "markers", [Marker((0, 0), colour="goood")], ValueError),
    ],
    ids=lambda value: value[:10] if isinstance(value, str) and value.isascii() else "",
)
def test_a_wrong_value_is_refused_and_changes_nothing(kind, name, value, error):
    screen = Interface().screen()
    widget = screen.add(kind)
    with pytest.raises(error):
        widget.set(opacity=0.5, **{name: value})
    with pytest.raises(error):
        screen.add(kind, **{name: value})
    assert (widget.opacity, screen.children) == (1, [widget])


def test_a_wrong_name_gets_the_nearest():
    screen = Interface().screen()
    screen.add("button", name="start")
    with pytest.raises(KeyError, match="nearest is 'start'"):
        screen["strat"]
    with pytest.raises(ValueError, match="nearest is 'button'"):
        screen.add("buton")
    with pytest.raises(AttributeError, match="nearest is 'colour'"):
        screen.add("text", color="#ffffff")
    with pytest.raises(AttributeError, match="nearest is 'colour'"):
        screen.color = "#ffffff"


def test_a_removed_widget_raises():
    screen = Interface().screen()
    button = screen.add("panel").add("button")
    screen.clear()
    assert not button.alive
    for use in (button.remove, button.click, button.focus, button.set, lambda: button.text):
        with pytest.raises(sprawl.Error, match="removed"):
            use()


def test_the_tree_has_limits():
    widget = screen = Interface().screen()
    for _ in range(32):
        widget = widget.add("row")
    with pytest.raises(sprawl.Error, match="32 deep"):
        widget.add("row")
    for _ in range(10_000 - 33):
        screen.add("row")
    with pytest.raises(sprawl.Error, match="10000 widgets"):
        screen.add("row")


def test_an_exception_in_a_handler_reaches_the_test_and_the_menu_goes_on():
    button = Interface().screen().add("button", on_click=lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        button.click()
    button.on_click = button.click
    with pytest.raises(RecursionError):
        button.click()
    button.on_click = button.remove
    button.click()
    assert not button.alive


def test_markers_and_routes_read_back_from_above():
    minimap = Interface().screen().add("minimap", centre=(1, 2, 3), route=[(1, 2, 3), (4, 5)])
    minimap.markers = [(6, 7, 8), Marker((1, 2), colour="good", shape="arrow", heading=90)]
    assert (minimap.centre, minimap.heading, minimap.route) == ((1, 3), None, [(1, 3), (4, 5)])
    assert minimap.markers == [
        Marker((6, 8)),
        Marker((1, 2), colour="good", shape="arrow", heading=90),
    ]


def test_the_manual_names_every_property():
    manual = set(re.findall(r"`(\w+)`", (ROOT / "docs/interface.md").read_text()))
    assert len(PROPERTIES) == 48
    assert set(PROPERTIES + KINDS) <= manual


VALUES = [None, True, False, 0, 1, 2, -1, 0.001, 40, 500, 1e5, -1e5, 1e15, 1e-300, "", "50%"]
VALUES += ["100000%", "fill", "centre", "end", "lamp.png", "title", "accent", "a\nб \0 عربي {x}"]
VALUES += [Phrase("left", count=2), (3, -900), ["a", "b"] * 20, [], [(0, 0), (1e9, 5)]]
KEYS = ["up", "down", "left", "right", "tab", "enter", "escape", "backspace", "control+left"]
KEYS += ["shift+home", "control+x", "control+v", "page_down", "pad_south", "pad_down"]


def meddle(ui, widgets, dice):
    widget = dice.choice(widgets)
    pixel = dice.uniform(0, 300), dice.uniform(0, 200)
    with contextlib.suppress(sprawl.Error, ValueError, TypeError, AttributeError):
        match dice.randrange(12):
            case 0:
                widgets.append(ui.screen(modal=dice.random() < 0.3) if pixel[0] < 30 else widget)
                widgets.append(widgets[-1].add(dice.choice(KINDS)))
            case 1 if pixel[0] < 20:
                widget.remove()
            case 2:
                ui.press(dice.choice(KEYS))
                ui.type("é ")
            case 3:
                ui.drag(pixel, pixel[::-1])
                ui.wheel(*pixel, -3)
                widget.click()
            case 4:
                ui.size = dice.choice([(1, 1), (300, 200), (1280, 720), (32768, 1)])
                widget.focus()
            case 5:
                handler = dice.choice(["on_click", "on_change", "on_submit", "on_cancel"])
                widget.set(**{handler: lambda *_: meddle(ui, widgets, dice)})
            case _:
                for _ in range(20):
                    with contextlib.suppress(ValueError, TypeError, AttributeError):
                        widget.set(**{dice.choice(PROPERTIES): dice.choice(VALUES)})


@pytest.mark.parametrize("seed", range(4))
def test_random_meddling_leaves_every_box_finite(seed):
    dice, ui = random.Random(seed), Interface(ROOT / "tests/stored/interface-1")
    for _ in range(8):
        for screen in ui.screens:
            screen.remove()
        widgets = [ui.load("menu.xml"), ui.load("hud.xml")]
        for widget in widgets:
            widgets += widget.children
        for _ in range(150):
            meddle(ui, widgets, dice)
            ui.wait(0.1)
        ui._native.paint()
        assert all(math.isfinite(sum(widget.rectangle)) for widget in widgets if widget.alive)
