"""What menus list and shortcuts run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from _sprawl_editor import gui

from sprawl._editor.widgets import scope

MENUS = ("File", "Edit", "View", "World")
MODIFIERS = {"Ctrl": "control", "Shift": "shift", "Alt": "alt"}
KEYS = {"[": "left_bracket", "]": "right_bracket"}


@dataclass(frozen=True)
class Action:
    menu: str
    """Empty if it has only a shortcut."""
    name: str
    run: Callable[[], object]
    shortcut: str = ""
    enabled: bool = True
    ticked: bool = False


def show_menus(actions: Sequence[Action]) -> Action | None:
    chosen = None
    with scope(gui.begin_menu_bar(), gui.end_menu_bar) as has_bar:
        for menu in MENUS if has_bar else ():
            listed = [action for action in actions if action.menu == menu]
            with scope(bool(listed) and gui.begin_menu(menu), gui.end_menu) as is_open:
                for action in listed if is_open else ():
                    if gui.menu_item(action.name, action.shortcut, action.ticked, action.enabled):
                        chosen = action
    return chosen


def take_shortcuts(actions: Sequence[Action]) -> Action | None:
    """Keys that go to a text field are left to it, but for those of the File menu."""
    if gui.wants_keys():
        actions = [action for action in actions if action.menu == "File"]
    held = {word for word, key in MODIFIERS.items() if gui.key_down(key)}
    for action in actions:
        *modifiers, key = action.shortcut.split("+")
        is_possible = key and action.enabled and set(modifiers) == held
        if is_possible and gui.key_pressed(KEYS.get(key, key.lower())):
            return action
    return None
