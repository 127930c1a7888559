"""What the latest cook says of the model that is being edited."""

from contextlib import suppress

import _sprawl
import _sprawl_editor
from _sprawl import Error

from sprawl._editor.studio import MODEL
from sprawl._maths import Vec3
from sprawl.edit._model import MAPS, MATERIAL


def _encoded(linear: tuple[float, ...]) -> str:
    parts = [min(max(part, 0), 1) for part in linear]
    parts[:3] = [12.92 * p if p < 0.0031308 else 1.055 * p ** (1 / 2.4) - 0.055 for p in parts[:3]]
    return MATERIAL["colour"].text([round(255 * part) for part in parts])


class ModelFacts:
    def __init__(self, game: _sprawl.Game) -> None:
        materials, self.warnings, least, most = _sprawl_editor.model_facts(game, MODEL)
        self.bounds = Vec3(*least), Vec3(*most)
        """At rest."""
        self.materials = {
            name: {
                "colour": _encoded(colour),
                "emissive": _encoded(emissive),
                "metal": f"{metal:.3g}",
                "roughness": f"{roughness:.3g}",
                "alpha": MATERIAL["alpha"].choices[alpha],
                "two_sided": str(two_sided).lower(),
                **{
                    field: "(embedded)" if file.startswith("*") else file
                    for field, file in zip(MAPS, textures, strict=True)
                },
            }
            for name, colour, emissive, metal, roughness, alpha, two_sided, textures in materials
        }
        """As the model's own file has them."""
        nodes = _sprawl_editor.prefab_nodes(game, MODEL)
        names = [node[0] for node in nodes[1:]]
        self.parts = [name for name in names if name and names.count(name) == 1]
        meshes = {node[5]: _sprawl_editor.mesh_levels(game, node[5]) for node in nodes if node[5]}
        drawn = [meshes[node[5]] for node in nodes if node[5]]
        finest = max(drawn, key=lambda levels: (len(levels), levels[0][0]), default=[])
        self.distances = [distance for _, distance in finest[:-1]]
        self.triangles = [
            sum(levels[min(level, len(levels) - 1)][0] for levels in drawn)
            for level in range(len(finest))
        ]
        self.rig: _sprawl_editor.Rig | None = None
        if "animator" in nodes[0][6]:
            with suppress(Error):
                self.rig = _sprawl_editor.Rig(game, MODEL)
        self.joints = self.rig.joints() if self.rig else []
        self.clips = self.rig.clips() if self.rig else {}
