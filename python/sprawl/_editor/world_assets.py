"""What the world editor's browser and inspector offer."""

from pathlib import Path

from sprawl._editor.browser import Asset, effects_in, sounds_in
from sprawl._editor.draft import Draft
from sprawl._editor.markers import KITS, sign_of
from sprawl.edit import World
from sprawl.edit._importing import MODELS

ONLY_IN_PLAY = (
    "debris_",
    "nothing",
    "bullet",
    "tank_shell",
    "gas_cloud",
    "barrel_fire",
    "vehicle_fire",
)


def _models(folder: Path) -> list[Asset]:
    found = []
    for place, folders, files in folder.walk():
        is_apart = place != folder and "world.xml" in files
        folders[:] = [] if is_apart or "asset.xml" in files else sorted(folders)
        folders[:] = [name for name in folders if name[0] != "."]
        if "asset.xml" in files:
            found.append(Asset("Models", str(place.relative_to(folder)), place / "asset.xml"))
        elif not is_apart:
            models = (place / name for name in sorted(files) if Path(name).suffix.lower() in MODELS)
            found += [Asset("Models", str(file.relative_to(folder)), file) for file in models]
    return found


def world_assets(world: World, draft: Draft) -> list[Asset]:
    """The user's own come first."""
    catalogue, folders = world._catalogue, [draft.path(folder) for folder in world._folders]
    files = {name: catalogue.file_of(name) for name in catalogue.prefabs()}
    built_in = [name for name in files if not (files[name] or name.startswith(ONLY_IN_PLAY))]
    return [
        *_models(folders[0]),
        *(Asset("Prefabs", name, draft.path(file)) for name, file in files.items() if file),
        *(Asset("Prefabs", name) for name in built_in),
        *(
            Asset("Gameplay", name, sign=sign_of(list(kit[1]))[0] or "○")
            for name, kit in KITS.items()
        ),
        *effects_in(folders),
        *sounds_in(folders),
    ]
