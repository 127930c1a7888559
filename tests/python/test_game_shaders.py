"""A game's own material shaders, and its own quality levels."""

import re
from pathlib import Path

import pytest
import sprawl
from effect_stage import Stage
from png_reader import read_picture

STORED = Path(__file__).parents[1] / "stored" / "look-1"
SIDE = 48
HEAD = "void material(SurfacePoint point, inout SurfaceLook look)"
# It declares names that the engine's own shaders use.
GLOW = f"""
#define frame 1.0
const float pi = 3.0;
vec3 shade(vec3 normal) {{ return normal * frame; }}
{HEAD} {{
  look = SurfaceLook(vec3(0.0), 1.0, look.normal, 1.0, 1.0, shade(point.colour.rgb) * pi / 3.0);
  if (point.world.x < point.values.x) {{
    look.opacity = 0.0;
  }}
}}
"""


class Studio(Stage):
    def __init__(self, game):
        super().__init__(game)
        self.file = game / "frame.png"
        self.client.camera.quality = "software"
        self.watch(self.ground + sprawl.Vec3(0, 0.5, 0), (0, 0.2, 2))

    def picture(self, size=(SIDE, SIDE)):
        self.sim.tick()
        self.client.camera.save_picture(self.file, size=size, hour=12)
        return read_picture(self.file)

    def drawing(self, size):
        self.picture(size)
        return self.client._seat.pictures._screen.drawing()


def is_red(pixel):
    return pixel[0] > 180 and max(pixel[1:]) < pixel[0] - 90


def test_a_shader_draws_its_entity_with_its_values_and_follows_edits(make_game):
    hologram = (STORED / "shaders" / "hologram.glsl").read_text()
    game = make_game("", {"shaders/glow.glsl": GLOW, "shaders/hologram.glsl": hologram})
    studio = Studio(game)
    bare = studio.picture()
    crate = studio.sim.spawn("crate", at=studio.ground)
    usual = studio.picture()
    assert abs(usual[24, 20] - bare[24, 20]).max() > 15

    crate.add("shader", name="glow", colour=(255, 0, 0), values=(-1e4, 0, 0))
    whole = studio.picture()
    assert (is_red(whole[24, 20]), is_red(whole[24, 28])) == (True, True)
    crate.shader.values = (crate.position.x, 0, 0)
    half = studio.picture()
    assert (is_red(half[21, 20]), is_red(half[21, 28])) == (False, True)
    assert abs(half[21, 20] - bare[21, 20]).max() < 8  # Nothing else draws the crate.

    make_game(files={"shaders/glow.glsl": GLOW.replace("colour.rgb", "colour.gbr")})
    assert studio.picture()[24, 28].argmax() == 2
    make_game(files={"shaders/glow.glsl": "broken"})
    with pytest.raises(sprawl.Error, match="must define"):
        studio.picture()
    assert studio.picture()[24, 28].argmax() == 2  # The last good version stays.

    crate.shader.name = "hologram"
    through = studio.picture()[21, 28]
    assert through[0] > bare[21, 28, 0] + 5
    assert through[1] > bare[21, 28, 1] / 2
    crate.shader.name = "hologramm"
    with pytest.raises(sprawl.Error, match=r"no shader 'hologramm'.*'hologram'"):
        studio.picture()
    crate.remove("shader")
    assert abs(studio.picture()[20:28, 20:28] - usual[20:28, 20:28]).max() < 8


def test_a_shader_covers_a_subtree_and_skinned_meshes(make_game):
    studio = Studio(make_game("", {"shaders/glow.glsl": GLOW}))
    for prefab, offset in (("sedan", (0, 2, 7)), ("person", (0, 0.5, 1.5))):
        thing = studio.sim.spawn(prefab, at=studio.ground)
        thing.add("shader", name="glow", colour=(255, 0, 0), values=(-1e4, 0, 0))
        studio.watch(studio.ground + sprawl.Vec3(0, 1.1, 0), offset)
        assert is_red(studio.picture()[24, 24]), prefab
        thing.destroy()


@pytest.mark.parametrize(
    ("file", "text", "complaint"),
    [
        ("shaders/a.glsl", f"\n\n{HEAD} {{ look.color = vec3(1); }}", "a.glsl:3: 'color'"),
        ("shaders/a.glsl", f"{HEAD} {{ look.glow = frame.light; }}", "a.glsl:1: 'frame'"),
        ("shaders/a.glsl", f"// uniform\nuniform float a;\n{HEAD} {{}}", "a.glsl:2: a material"),
        ("shaders/a.glsl", f"#pragma blends\n{HEAD} {{}}", "'blend'"),
        ("shaders/a.glsl", f"\n{HEAD} {{", "a.glsl:2: this '{' has no partner"),
        ("shaders/a.glsl", "void material(vec3 a) {}", f"a.glsl: it must define '{HEAD}'"),
        ("shaders/a.glsl", f'#include "b.glsl"\n{HEAD} {{}}', "a.glsl:1: a material shader is one"),
        ("shaders/a.glsl", f"// é\nfloat é;\n{HEAD} {{}}", "a.glsl:2: outside its comments"),
        ("quality.xml", '<quality version="2"/>', "version"),
        ("quality.xml", '<quality version="1"><level name="high"/></quality>', "ultra"),
        ("quality.xml", '<quality version="1"><all><shadow/></all></quality>', "'shadows'"),
        (
            "quality.xml",
            '<quality version="1"><all><trees distanse="1"/></all></quality>',
            "'distance'",
        ),
        (
            "quality.xml",
            '<quality version="1"><all><picture samples="3"/></all></quality>',
            "4 or 8",
        ),
        (
            "quality.xml",
            '<quality version="1">\n<all><shadows cascades="9"/></all></quality>',
            "quality.xml:2",
        ),
    ],
)
def test_a_mistake_is_named(make_game, file, text, complaint):
    with pytest.raises(sprawl.Error, match=re.escape(complaint)):
        Studio(make_game("", {file: text})).picture()


def test_a_game_overrides_the_levels_and_an_edit_shows(make_game):
    game = make_game("", {"quality.xml": (STORED / "quality.xml").read_text()})
    studio = Studio(game)
    studio.sim.spawn("crate", at=studio.ground)
    drawn = studio.drawing((200, 200))
    assert (drawn["shadow_triangles"], drawn["shaded_size"]) == (0, (100, 100))
    (game / "quality.xml").unlink()
    drawn = studio.drawing((200, 200))
    assert drawn["shadow_triangles"] > 0
    assert drawn["shaded_size"] == (200, 200)
    with pytest.raises(ValueError, match="'ultra'"):
        studio.client.camera.quality = "ultre"
