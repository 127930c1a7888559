"""A particle effect's file as a document."""

from __future__ import annotations

import copy
import re
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

import _sprawl
import _sprawl_editor
from _sprawl import DestroyedError, Error

from sprawl._checks import FilePath, nearest
from sprawl.edit import _importing, _xml
from sprawl.edit._document import Document
from sprawl.edit._effect_specs import CURVES, ONLY_AS_KEYS, PARTS, emitter_settings
from sprawl.edit._specs import Spec, assign_all, checked_text, texts_of

NEW_LAYER: dict[str, object] = {"rate": 20, "angle": (0, 25), "speed": (2, 3), "life": (1.5, 2)}
TIME = Spec("a key's time", "number", "", 0, 1)


def built_in_effects() -> Path:
    return Path(_sprawl.__file__).parents[2] / "share" / "sprawl" / "content" / "effects"


class EffectPart:
    """The effect itself, a layer, its light, its mark or a sound. A layer is known by its name."""

    kind: str
    """The name of its element."""

    def __init__(self, effect: Effect, kind: str, key: str | int = 0) -> None:
        self._effect, self.kind, self._key = effect, kind, key

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EffectPart) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((self.kind, self._key))

    @property
    def name(self) -> str:
        """A layer's or a sound's own, or else its `kind`."""
        return self._element().get("name", self.kind)

    def get(self, attribute: str) -> Any:
        """Its value, or its default. A range is a tuple."""
        (name,) = texts_of(PARTS[self.kind], {attribute: None}, f"a {self.kind}")
        spec = PARTS[self.kind][name]
        return spec.value(self._element().get(name, spec.default))

    def set(self, **attributes: object) -> None:
        """A range is a number or two. None gives the default back, and a curve takes a constant."""
        curves = CURVES.get(self.kind, {})
        plain = {name: value for name, value in attributes.items() if name not in curves}
        texts = texts_of(PARTS[self.kind], plain, f"a {self.kind}")
        with self._effect.step("Set " + ", ".join(attributes)):
            assign_all(self._element(edit=True), texts)
            for name in (name for name in attributes if name in curves):
                self.set_curve(name, [] if attributes[name] is None else [(0, attributes[name])])

    def curve(self, name: str) -> list[tuple[float, Any]]:
        """Its keys, each a time from 0 to 1 and a number or a `Colour`."""
        spec, element = self._curve_spec(name), self._element()
        keyed = element.find(name)
        text = f"0,{element.get(name, spec.default)}".replace(" ", "")
        keys = (text if keyed is None else keyed.attrib["keys"]).split()
        return [(float(key.partition(",")[0]), spec.value(key.partition(",")[2])) for key in keys]

    def set_curve(self, name: str, keys: Sequence[tuple[float, object]]) -> None:
        """Up to 32 keys, in any order. None at all gives the default back."""
        spec = self._curve_spec(name)
        texts = sorted((round(float(TIME.text(time)), 3), spec.text(value)) for time, value in keys)
        with self._effect.step(f"Change the curve {name}"):
            element = self._element(edit=True)
            is_constant = len(texts) == 1 and name not in ONLY_AS_KEYS
            _xml.assign(element, name, texts[0][1] if is_constant else None)
            keyed = element.find(name)
            if texts and not is_constant:
                keyed = SubElement(element, name) if keyed is None else keyed
                keyed.set("keys", " ".join(f"{_xml.decimal(at)},{text}" for at, text in texts))
            elif keyed is not None:
                element.remove(keyed)

    def set_shape(self, shape: str, size: float = 1.0) -> None:
        """A layer's emitter: point, cone, disc, line, ring, dome, ball or shell, of so many m."""
        with self._effect.step("Set the emitter's shape"):
            self.set(**emitter_settings(shape, size))

    def rename(self, name: str) -> EffectPart:
        """Gives the layer under its new name. Those that are `from` it follow."""
        self._require_layer()
        with self._effect.step("Rename"):
            self._element(edit=True).set("name", checked_text(name, "name"))
            for layer in self._effect._root(edit=True).findall("layer"):
                if layer.get("from") == self._key:
                    layer.set("from", name)
        return EffectPart(self._effect, "layer", name)

    def duplicate(self) -> EffectPart:
        """A copy of a layer, after it."""
        self._require_layer()
        with self._effect.step("Duplicate"):
            root, element = self._effect._root(edit=True), self._element(edit=True)
            twin = copy.deepcopy(element)
            twin.set("name", self._effect._unused_name(self.name))
            root.insert(list(root).index(element) + 1, twin)
        return EffectPart(self._effect, "layer", twin.attrib["name"])

    def reorder(self, steps: int) -> None:
        """Moves a layer so many places down the list, or up it."""
        self._require_layer()
        with self._effect.step("Reorder"):
            root, element = self._effect._root(edit=True), self._element(edit=True)
            layers = root.findall("layer")
            other = layers[min(max(layers.index(element) + steps, 0), len(layers) - 1)]
            place = list(root).index(other)
            root.remove(element)
            root.insert(place, element)

    def delete(self) -> None:
        """It refuses a layer that another is `from`."""
        if self.kind == "effect":
            raise ValueError("the effect itself cannot be deleted")
        with self._effect.step("Delete"):
            self._effect._root(edit=True).remove(self._element(edit=True))

    def _element(self, edit: bool = False) -> Element:
        root = self._effect._root(edit)
        for index, element in enumerate(
            [root] if self.kind == "effect" else root.findall(self.kind)
        ):
            if self._key == (element.get("name") if self.kind == "layer" else index):
                return element
        raise DestroyedError(f"the {self.kind} is gone")

    def _curve_spec(self, name: str) -> Spec:
        if name not in (curves := CURVES.get(self.kind, {})):
            raise ValueError(f"a {self.kind} has no curve '{name}'{nearest(name, curves)}")
        return curves[name]

    def _require_layer(self) -> None:
        if self.kind != "layer":
            raise ValueError(f"only a layer can do that, and this is the {self.kind}")


class Effect(Document):
    """An effect's file. A new one starts as the built-in effect of its name, or with one layer."""

    root: EffectPart
    """The effect itself."""

    def __init__(self, file: FilePath) -> None:
        super().__init__(Path(file))
        self.root = EffectPart(self, "effect")
        if self._files.read(self.path) is not None:
            _sprawl_editor.check_effect(self.path)
            return
        with self.step("Start"):
            if (namesake := built_in_effects() / self.path.name).is_file():
                self._write(self.path, namesake.read_bytes())
            else:
                self.root.set(duration=2)
                self.add_layer("smoke").set_curve("opacity", [(0, 0), (0.15, 1), (1, 0)])
        self._done.clear()

    def __getitem__(self, name: str) -> EffectPart:
        """The layer of that name."""
        if name not in (names := [part.name for part in self.parts if part.kind == "layer"]):
            raise KeyError(f"there is no layer '{name}'{nearest(name, names)}")
        return EffectPart(self, "layer", name)

    @property
    def parts(self) -> list[EffectPart]:
        """Its layers in order, and then its light, mark and sounds."""
        return [
            EffectPart(self, kind, element.attrib["name"] if kind == "layer" else index)
            for kind in ("layer", "light", "mark", "sound")
            for index, element in enumerate(self._root().findall(kind))
        ]

    def add_layer(self, name: str, **attributes: object) -> EffectPart:
        """With no attributes, it is a small fountain of puffs."""
        if not checked_text(name, "name"):
            raise ValueError("a layer needs a name")
        with self.step("Add a layer"):
            SubElement(self._root(edit=True), "layer", name=checked_text(name, "name"))
            layer = EffectPart(self, "layer", name)
            layer.set(**(attributes or NEW_LAYER))
        return layer

    def add(self, kind: str, **attributes: object) -> EffectPart:
        """Adds a "light", a "mark" or a "sound"."""
        Spec("kind", "choice", choices=("light", "mark", "sound")).text(kind)
        with self.step(f"Add a {kind}"):
            root = self._root(edit=True)
            part = EffectPart(self, kind, len(root.findall(kind)))
            SubElement(root, kind)
            part.set(**attributes)
        return part

    def import_file(self, file: FilePath) -> list[EffectPart]:
        """Adds the layers of another effect; or a sound, which is copied to `../sounds`."""
        file, before = Path(file), self.parts
        with self.step(f"Import {file.name}"):
            contents, name = _importing.contents_of(file), _importing.plain_name(file)
            if file.suffix.lower() in _importing.SOUNDS:
                self._write(self.path.parents[1] / "sounds" / f"{name}{file.suffix}", contents)
                return [self.add("sound", name=name)]
            _sprawl_editor.check_effect(file)
            names: dict[str, str] = {}
            for layer in _xml.parse(contents, "effect", file).findall("layer"):
                old = layer.attrib["name"]
                is_taken = any(part.name == old for part in self.parts)
                layer.set(
                    "name", names.setdefault(old, self._unused_name(old) if is_taken else old)
                )
                _xml.assign(layer, "from", names.get(layer.get("from", "")))
                self._root(edit=True).append(layer)
        return [part for part in self.parts if part not in before]

    def _root(self, edit: bool = False) -> Element:
        return (self._edit if edit else self._tree)(self.path, "effect")

    def _unused_name(self, stem: str) -> str:
        used, stem = {part.name for part in self.parts}, re.sub(r"_\d+$", "", stem)
        return next(name for n in range(2, len(used) + 3) if (name := f"{stem}_{n}") not in used)

    def _compiled[T](self, use: Callable[[Path], T]) -> T:
        """Has the engine read it as it now is."""
        with tempfile.NamedTemporaryFile(suffix=".xml") as file:
            file.write(self._files.read(self.path) or b"")
            file.flush()
            try:
                return use(Path(file.name))
            except Error as error:
                raise Error(re.sub(rf"^{re.escape(file.name)}[:\d]* ", "", str(error))) from None

    def _check(self) -> None:
        self._compiled(_sprawl_editor.check_effect)
