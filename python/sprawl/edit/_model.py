"""An imported asset as a document."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from _sprawl import Error

from sprawl._checks import FilePath
from sprawl._maths import Point
from sprawl.edit import _importing, _xml
from sprawl.edit._catalogue import Catalogue
from sprawl.edit._nodes import Node, NodeDocument
from sprawl.edit._specs import Spec, assign_all, by_name, checked_text, texts_of

ASSET = by_name(
    Spec("scale", "number", "1", 1e-6, 1e6),
    Spec("up", "choice", "y", choices=("y", "z")),
    Spec(
        "facing", "choice", "-z", choices=("-z", "+z", "-x", "+x"), hint="Where its front points."
    ),
    Spec("collision", "choice", "auto", choices=("auto", "none", "box", "hull", "mesh")),
    Spec("rig", "flag", "true", hint="Without it, the model is frozen and keeps its nodes."),
    Spec("lods", "flag", "true", hint="Whether levels of detail are made."),
    Spec("texture_size", "integer", "4096", 4, 8192, "px"),
)
MAPS = ("colour_map", "metal_roughness_map", "normal_map", "occlusion_map", "emissive_map")
MATERIAL = by_name(
    Spec("colour", "colour", "#ffffff"),
    Spec("metal", "number", "0", 0, 1),
    Spec("roughness", "number", "1", 0, 1),
    Spec("emissive", "colour", "#000000"),
    Spec("glow", "number", "1", 0, 1e4, hint="Multiplies the emissive colour that is set here."),
    Spec("alpha", "choice", "opaque", choices=("opaque", "mask", "blend")),
    Spec("two_sided", "flag", "false"),
    *(Spec(name, "text") for name in MAPS),
)


class Model(NodeDocument):
    """An asset's folder. All that is set here outlasts a new import of its model."""

    root: Node
    """The model's root, with the components and nodes that it has wherever it is placed."""

    def __init__(self, folder: FilePath) -> None:
        super().__init__(Path(folder))
        self._file = self.path / "asset.xml"
        if self._files.read(self._file) is None:
            raise Error(f"{folder}: not an asset, since it has no asset.xml")
        _importing.run_tool("cook", self.path)  # It refuses a broken file, and names its line.
        self._catalogue = Catalogue(self, None, None)
        self.root = Node(self, 0)

    def set(self, **settings: object) -> None:
        """Sets attributes of `asset.xml`, such as `scale` or `collision`."""
        texts = texts_of(ASSET, settings, "an asset")
        with self.step("Set " + ", ".join(texts)):
            assign_all(self._edit(self._file, "asset"), texts)

    def set_lod_distances(self, metres: Sequence[float]) -> None:
        """Up to three, at which the coarser levels take over. With none, they are worked out."""
        texts = [Spec("a distance", "number", "", 0.01, 1e5).text(one) for one in metres]
        if len(texts) > 3 or any(float(near) >= float(far) for near, far in pairwise(texts)):
            raise ValueError("there are up to three distances, each above the one before")
        with self.step("Set the levels' distances"):
            _xml.assign(self._edit(self._file, "asset"), "lod_distances", " ".join(texts) or None)

    def set_material(self, name: str, /, **settings: object) -> None:
        """Changes one of the model's materials. None gives a setting back to the model."""
        texts = texts_of(MATERIAL, settings, "a material")
        for file in (Path(text) for field, text in texts.items() if field in MAPS and text):
            is_inside = not file.is_absolute() and ".." not in file.parts
            if not is_inside or self._files.read(self.path / file) is None:
                raise ValueError(f"there is no texture {file} in the asset's folder")
        with self.step(f"Change the material {name}"):
            asset = self._edit(self._file, "asset")
            if (material := self._material(name)) is None:
                material = SubElement(asset, "material", name=checked_text(name, "name"))
            assign_all(material, texts)
            if len(material.attrib) == 1:
                asset.remove(material)

    def part(self, name: str) -> Node:
        """One of the model's own nodes, to set components on."""
        with self.step("Change a part"):
            if (found := self._part(name)) is None:
                SubElement(self.root._element(True), "override", node=checked_text(name, "name"))
            return found or self.root.children[-1]

    def add_collider(self, shape: str, size: Point = (1, 1, 1), at: Point = (0, 0, 0)) -> Node:
        """A box, sphere or capsule, besides what the setting `collision` makes."""
        Spec("shape", "choice", choices=("box", "sphere", "capsule")).text(shape)
        with self.step("Add a collision shape"):
            node = self.root.add(self._unused_name(shape), at)
            node.set("collider", shape=shape, size=size)
            return node

    def add_attachment_point(self, name: str, at: Point = (0, 0, 0), joint: str = "") -> Node:
        """A named node for scripts to find. It follows a `joint`, from which `at` then counts."""
        with self.step("Add an attachment point"):
            node = self.root.add(name, (0, 0, 0) if joint else at)
            if joint:
                node.set("attachment", joint=joint, position=at)
            return node

    def show_in(self, part: str, states: Sequence[str] | None) -> None:
        """Shows a node of the model's only in those states of the switch, or with None in all."""
        states = states.split() if isinstance(states, str) else states
        with self.step("Set a part's states"):
            node = self.part(part)
            if states is None:
                node.remove("switch_case")
                if len(node._element()) == 0:
                    node.delete()
                return
            node.set("switch_case", states=" ".join(states))
            if "switch" not in self.root.components:
                self.root.set("switch", state=next(iter(states), ""))

    def import_file(self, file: FilePath) -> str:
        """A model replaces the asset's, and an image is copied in. Gives its path in the asset."""
        file = Path(file)
        with self.step(f"Import {file.name}"):
            if file.suffix.lower() in _importing.MODELS:
                _importing.import_model(self, file, self.path)
                return file.name
            if file.suffix.lower() not in _importing.IMAGES:
                raise Error(f"{file}: is neither a model nor an image")
            self._write(self.path / "textures" / file.name, _importing.contents_of(file))
            return f"textures/{file.name}"

    def _root(self, id: int, edit: bool) -> tuple[Element, Path]:
        return (self._edit if edit else self._tree)(self.path / "prefab.xml", "prefab"), self.path

    def _settings(self) -> Element:
        return self._tree(self._file, "asset")

    def _material(self, name: str) -> Element | None:
        materials = self._settings().findall("material")
        return next((one for one in materials if one.get("name") == name), None)

    def _part(self, name: str) -> Node | None:
        return next((one for one in self.root.children if one._element().get("node") == name), None)

    def _unused_name(self, stem: str) -> str:
        used = {node.name for node in self.root.children}
        return next(name for n in range(1, len(used) + 2) if (name := f"{stem}_{n}") not in used)
