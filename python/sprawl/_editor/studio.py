"""The small world in which a model or an effect is shown: a paved square with a road round it."""

import math
from pathlib import Path

from sprawl._editor.draft import Draft
from sprawl._maths import Vec3
from sprawl.edit import _xml

CENTRE = Vec3(512, 2, 512)
TRACK_RADIUS = 160
"""Metres."""
MODEL_ID = 1
MODEL = "assets/model/asset.xml"


def _track() -> str:
    angles = [index * math.tau / 120 for index in range(121)]
    ring = [CENTRE + Vec3(math.cos(a), 0, math.sin(a)) * TRACK_RADIUS for a in angles]
    thirds = (_xml.points_text(ring[first : first + 41]) for first in (0, 40, 80))
    road = '<road id="{}" lane-width="6" pavement-width="0" points="{}"/>'
    return "".join(road.format(id, points) for id, points in enumerate(thirds, 2))


def make_studio(draft: Draft, asset: Path | None) -> Path:
    """Its prefab `model` is the asset."""
    folder, square = draft.folder / "studio", "452,452 572,452 572,572 452,572"
    features = f'<area id="1" use="square" outline="{square}"/>{_track()}'
    files = {
        "world.xml": '<world version="1"><tiles west="0" north="0" east="0" south="0"/></world>',
        "map/0_0.xml": f'<map version="1">{features}</map>',
    }
    if asset:
        files["prefabs/model.xml"] = '<prefab version="1" model="assets/model"/>'
        entity = f'<entity id="{MODEL_ID}" prefab="model" position="{_xml.point_text(CENTRE)}"/>'
        files["sectors/4_4.xml"] = f'<sector version="1">{entity}</sector>'
        (folder / "assets").mkdir(parents=True)
        (folder / "assets" / "model").symlink_to(draft.path(asset))
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder
