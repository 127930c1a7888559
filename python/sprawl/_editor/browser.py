"""The asset browser: a shelf of thumbnails with a search field."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import _sprawl_editor
from _sprawl import Error
from _sprawl_editor import Art, Image, Thumbnails, gui

from sprawl._editor.kitchen import Kitchen
from sprawl._editor.widgets import ACCENT, CHOSEN, FAINT, TEXT, WELL, buttons, named, scrolled
from sprawl.edit._effect import built_in_effects
from sprawl.edit._files import stamp_of
from sprawl.edit._importing import SOUNDS

SIDE, CELL = 76, (84, 98)
"""Points."""


@dataclass(frozen=True)
class Asset:
    kind: str
    """The shelf that it is on."""
    name: str
    file: Path | None = None
    sign: str = "?"
    """Stands in for a thumbnail."""


def effects_in(folders: Sequence[Path]) -> list[Asset]:
    """With the built-in ones, over which the first folder's win."""
    places = [built_in_effects(), *(folder / "effects" for folder in reversed(folders))]
    files = {file.stem: file for place in places for file in place.glob("[!.]*.xml")}
    return [Asset("Effects", name, file, "✶") for name, file in sorted(files.items())]


def sounds_in(folders: Sequence[Path]) -> list[Asset]:
    places = [built_in_effects().parents[1] / "sounds", *(folder / "sounds" for folder in folders)]
    names = {
        str(file.relative_to(place).with_suffix(""))
        for place in places
        for file in place.rglob("[!.]*")
        if file.suffix.lower() in SOUNDS
    }
    return [Asset("Sounds", name, sign="♪") for name in sorted(names)]


class Browser:
    def __init__(self, kitchen: Kitchen, waits: bool) -> None:
        self._kitchen, self._waits = kitchen, waits
        self._painter, self._thumbnails = ThreadPoolExecutor(1), Thumbnails()
        self._pictures: dict[object, Future[Image]] = {}
        self._search, self._shelf = "", "All"

    def close(self) -> None:
        self._painter.shutdown(cancel_futures=True)

    def find(self, name: str) -> None:
        self._search, self._shelf = name, "All"

    def show(self, assets: Sequence[Asset], chosen: str | None = None) -> Asset | None:
        """Gives the one on which the mouse has just gone down."""
        gui.next_width(180)
        if (typed := gui.typed("##search", self._search, "Search assets")) is not None:
            self._search = typed
        gui.same_line()
        shelves = ["All", *dict.fromkeys(asset.kind for asset in assets)]
        self._shelf = buttons(shelves, self._shelf) or self._shelf
        pressed = None
        with scrolled("assets"):
            columns = max(int(gui.room()[0] // (CELL[0] + 6)), 1)
            for index, asset in enumerate(self._matching(assets)):
                if index % columns:
                    gui.same_line()
                with named(asset.kind):
                    pressed = asset if self._cell(asset, asset.name == chosen) else pressed
        return pressed

    def picture(self, asset: Asset) -> Image | None:
        """They are painted on a thread, when they are first seen."""
        key = asset, asset.file and stamp_of(asset.file)
        if key not in self._pictures:
            if self._kitchen.busy or (paint := self._painting(asset)) is None:
                return None
            self._pictures[key] = self._painter.submit(paint)
        try:
            picture = self._pictures[key]
            return picture.result() if self._waits or picture.done() else None
        except Error:
            return None

    def _painting(self, asset: Asset) -> Callable[[], Image] | None:
        art, thumbnails, file = Art(self._kitchen.game), self._thumbnails, asset.file or Path()
        paintings: dict[str, Callable[[], Image]] = {
            "Prefabs": lambda: thumbnails.of_prefab(art, asset.name),
            "Models": lambda: thumbnails.of_model(file.parent if file.suffix == ".xml" else file),
            "Effects": lambda: thumbnails.of_effect(art, file),
            "Textures": lambda: _sprawl_editor.read_image(file),
        }
        return paintings.get(asset.kind)

    def _matching(self, assets: Sequence[Asset]) -> Iterator[Asset]:
        words = self._search.casefold().split()
        for asset in assets:
            if self._shelf in ("All", asset.kind) and all(
                w in asset.name.casefold() for w in words
            ):
                yield asset

    def _cell(self, asset: Asset, is_chosen: bool) -> bool:
        is_seen, (x, y) = gui.would_show(CELL), gui.cursor()
        gui.area(asset.name, CELL)
        if not is_seen:
            return False
        gui.tooltip(asset.name)
        pen, first, last = gui.panel_pen(), (x + 4, y + 3), (x + 4 + SIDE, y + 3 + SIDE)
        if is_chosen or gui.item_hovered():
            pen.box((x + 2, y + 1), (last[0] + 2, last[1] + 2), CHOSEN if is_chosen else ACCENT)
        if picture := self.picture(asset):
            pen.image(picture, first, last)
        else:
            pen.box(first, last, WELL)
            pen.text((x + (CELL[0] - gui.text_width(asset.sign)) / 2, y + 33), asset.sign, FAINT)
        name = asset.name.rpartition("/")[2]
        pen.clip((x, y), (x + CELL[0], y + CELL[1]))
        pen.text((x + max((CELL[0] - gui.text_width(name)) / 2, 0), y + SIDE + 5), name, TEXT)
        pen.unclip()
        return gui.item_hovered() and gui.mouse_pressed(0)
