"""Undo, redo and saving, under seeded runs of every command."""

import contextlib
import random
import shutil

import pytest
import sprawl
from cart import write_cart
from sprawl import edit
from sprawl.edit._effect import built_in_effects
from sprawl.edit._effect_specs import CURVES, EMITTER_SHAPES, PARTS
from test_edit_world import run, sources, tile_packs

HANDWRITTEN = """<?xml version="1.0"?>\r
<!-- Typed by hand. -->\r
<sector version='1'>\r
\t<entity prefab="crate"   at="20, 10"><body mass="200"/></entity>\r
\t<entity name="gate" position="40 9 30"><node name="arm" prefab="cube" scale="2"/></entity>\r
</sector>"""


def world_commands(world, chance):
    def place():
        return chance.uniform(-400, 400), chance.uniform(-400, 300)

    def places(count):
        x, z = place()
        return [(x + chance.uniform(-70, 70), z + chance.uniform(-70, 70)) for _ in range(count)]

    def node():
        chosen = chance.choice(world.entities)
        while chosen.children and chance.random() < 0.5:
            chosen = chance.choice(chosen.children)
        return chosen

    def road():
        return chance.choice(world.roads.near(place(), 200))

    def building():
        return chance.choice([one for one in map(world.buildings.at, places(20)) if one])

    terrain = world.terrain
    return [
        lambda: world.place(
            chance.choice(["crate", "sedan", None]), place(), scale=chance.uniform(0.5, 2)
        ),
        lambda: node().move(
            by=(chance.uniform(-200, 200), 1, 0), rotation=(0, chance.uniform(0, 360), 5)
        ),
        lambda: node().set("light", radius=chance.uniform(1, 40), colour="#ff8000"),
        lambda: node().remove(chance.choice(["body", "light", "collider"])),
        lambda: node().rename(chance.choice(["", "a & <b>", 'née "x"'])),
        lambda: node().tint("#102030"),
        lambda: node().duplicate((3, 0, 0)),
        lambda: node().set_parent(chance.choice([node(), None])),
        lambda: node().drop(),
        lambda: node().delete(),
        lambda: world.save_prefab(f"made_{chance.randrange(99)}", [node(), node()]),
        lambda: terrain.lift(places(2), chance.uniform(2, 40), chance.uniform(-5, 5)),
        lambda: terrain.smooth(place(), 20),
        lambda: terrain.flatten(places(2), 15),
        lambda: terrain.paint(places(3), 9, chance.choice(["sand", "forest", None])),
        lambda: terrain.grow(place(), 30, chance.choice(["field", "none", None])),
        lambda: terrain.plant(place(), 25),
        lambda: terrain.fell(places(2), 60),
        lambda: terrain.district(place(), 90, chance.choice(["town", None])),
        lambda: world.roads.draw(places(3), lanes_backward=chance.randrange(2)),
        lambda: world.roads.reshape(
            (old := road()).id, [old.through[0], *places(1), old.through[-1]]
        ),
        lambda: world.roads.change(road().id, name="High Street"),
        lambda: world.roads.delete(road().id),
        lambda: world.buildings.draw(places(4), chance.uniform(3, 40), roof="hipped"),
        lambda: world.buildings.change(building().id, height=17),
        lambda: world.buildings.delete(building().id),
        lambda: setattr(world, "hour", chance.choice([None, 7.5])),
    ]


@pytest.mark.parametrize("seed", range(2))
def test_kept_sectors_are_what_a_whole_cook_would_make(town, tmp_path, seed):
    world = edit.World(shutil.copytree(town, tmp_path / "town"), seed=seed)
    chance = random.Random(seed)
    map_commands = world_commands(world, chance)[11:-1]
    for _ in range(2):
        for command in chance.sample(map_commands, len(map_commands)):
            with contextlib.suppress(ValueError, IndexError, sprawl.Error):
                command()
        world.save()
        assert run("cook", world.path)["cooked_sectors"] > 0
    stepwise = tile_packs(world.path)
    shutil.rmtree(world.path / ".cache")
    run("cook", world.path)
    assert [name for name, pack in tile_packs(world.path).items() if pack != stepwise[name]] == []


def model_commands(model, chance):
    return [
        lambda: model.set(scale=chance.uniform(0.5, 2), collision=chance.choice(["hull", None])),
        lambda: model.set_lod_distances(sorted(chance.sample(range(1, 99), chance.randrange(4)))),
        lambda: model.set_material("paint", metal=chance.choice([0.5, None]), alpha="blend"),
        lambda: model.add_collider("box"),
        lambda: model.add_attachment_point("tow", (0, 1, chance.random())),
        lambda: model.show_in("body", chance.choice([["whole"], None])),
        lambda: model.root.set("engine", torque=chance.uniform(100, 900)),
        lambda: chance.choice(model.root.children).delete(),
    ]


def effect_commands(effect, chance):
    def part():
        return chance.choice(effect.parts)

    return [
        lambda: effect.add_layer(f"layer {chance.randrange(9)}"),
        lambda: effect.add(chance.choice(["light", "mark"])),
        lambda: effect.import_file(built_in_effects() / "dust.xml"),
        lambda: part().set(life=(chance.random(), 2), gravity=-3),
        lambda: part().set_curve("opacity", [(chance.random(), chance.random()) for _ in range(3)]),
        lambda: part().set_shape(chance.choice(EMITTER_SHAPES), 2),
        lambda: part().rename(f"layer {chance.randrange(9)}"),
        lambda: part().reorder(chance.choice([-1, 2])),
        lambda: part().duplicate(),
        lambda: part().delete(),
    ]


def run_and_undo(document, folder, make_commands, seed, check):
    chance, original = random.Random(seed), sources(folder)
    folders = sorted(path for path in folder.iterdir() if path.name != ".cache")
    commands = make_commands(document, chance)
    for _ in range(80):
        before = dict(document._files.changes)
        try:
            chance.choice([*commands, document.undo, document.redo, document.save])()
        except (ValueError, IndexError, sprawl.Error):
            assert document._files.changes == before
    document.save()
    edited, steps = sources(folder), len(document.history)
    assert steps > 10
    assert edited != original
    check()
    while document.undo():
        pass
    document.save()
    assert sources(folder) == original
    assert sorted(path for path in folder.iterdir() if path.name != ".cache") == folders
    assert all(document.redo() for _ in range(steps))
    document.save()
    assert sources(folder) == edited


@pytest.mark.parametrize("seed", range(6))
def test_any_run_on_a_world_cooks_and_is_undone_byte_for_byte(town, tmp_path, seed):
    folder = shutil.copytree(town, tmp_path / "town")
    (folder / "sectors").mkdir()
    (folder / "sectors" / "0_0.xml").write_bytes(
        HANDWRITTEN.encode("utf-16" if seed % 2 else "utf-8")
    )
    run_and_undo(
        edit.World(folder, seed=seed), folder, world_commands, seed, lambda: run("cook", folder)
    )


@pytest.mark.parametrize("seed", range(3))
def test_any_run_on_a_model_is_undone_byte_for_byte(tmp_path, seed):
    run("import", "model", write_cart(tmp_path / "art"), "-o", folder := tmp_path / "cart")
    run_and_undo(edit.open(folder), folder, model_commands, seed, lambda: run("cook", folder))


@pytest.mark.parametrize("seed", range(4))
def test_any_run_on_an_effect_is_undone_byte_for_byte(tmp_path, seed):
    file = shutil.copy(built_in_effects() / "explosion.xml", tmp_path)
    run_and_undo(edit.open(file), tmp_path, effect_commands, seed, lambda: edit.open(file))


def test_a_step_is_undone_as_one_and_an_exception_takes_it_back(plain, tmp_path):
    world = edit.open(shutil.copytree(plain, tmp_path / "plain"))

    def camp(radius):
        with world.step("Camp"):
            world.place("crate", (1, 1))
            world.terrain.flatten((1, 1), radius, height=4)

    with pytest.raises(ValueError, match="radius"):
        camp(-1)
    assert (world.entities, world.history, world.unsaved) == ([], [], [])
    camp(9)
    assert world.history == ["Camp"]
    assert (world.undo(), world.undo(), world.unsaved) == (True, False, [])


def test_a_save_replaces_nothing_that_changed_and_nothing_at_all_if_it_fails(plain, tmp_path):
    world = edit.open(folder := shutil.copytree(plain, tmp_path / "plain"))
    world.terrain.lift((9, 9), 5, 1)
    world.place("crate", (1, 1))
    (folder / "sectors").write_text("in the way")
    before = sources(folder)
    with pytest.raises(sprawl.Error, match="cannot write"):
        world.save()
    assert sources(folder) == before
    (folder / "sectors").unlink()
    (folder / "sectors").mkdir()
    (folder / "sectors" / "0_0.xml").write_text('<sector version="1"/>')
    with pytest.raises(sprawl.Error, match="changed on the disk"):
        world.save()
    world.save(force=True)
    assert "crate" in (folder / "sectors" / "0_0.xml").read_text()


def test_the_editors_ranges_for_effects_are_the_engines(tmp_path):
    effect = edit.open(shutil.copy(built_in_effects() / "fire.xml", tmp_path))
    effect["flames"].set(count=1, rate=1)
    parts = {part.kind: part for part in [effect.root, *reversed(effect.parts)]}
    for kind, specs in PARTS.items():
        numeric = (spec for spec in (specs | CURVES.get(kind, {})).values() if spec.most < 1e9)
        for spec in (spec for spec in numeric if spec.kind != "rgb"):
            for end, beyond in ((spec.least, spec.least - 1), (spec.most, spec.most + 1)):
                parts[kind].set(**{spec.name: end})
                effect.save()
                text = effect.path.read_text()
                effect.undo()
                if (written := f' {spec.name}="{spec.text(end)}"') in text:
                    (tmp_path / "beyond.xml").write_text(
                        text.replace(written, f' {spec.name}="{beyond}"')
                    )
                    with pytest.raises(sprawl.Error):
                        edit.open(tmp_path / "beyond.xml")
