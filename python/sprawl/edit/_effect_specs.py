"""The attributes of an effect's file, in the groups in which the editor shows them.

The engine's reader has the last word on them. A test holds these to its ranges.
"""

from sprawl.edit._specs import Spec, by_name

GROUNDS = ("terrain", "road", "building", "water", "air")
SHAPES = ("puff", "mist", "flame", "spark", "glow", "chip", "drops", "ring", "stain")
OVER = Spec("over", "words", " ".join(GROUNDS), choices=GROUNDS, hint="Only over these.")
START = Spec("start", "number", "0", 0, 600, "s")
DURATION = Spec("duration", "number", "", 0.01, 600, "s", hint="Unset, while the effect plays.")

EFFECT = by_name(
    Spec("duration", "number", "1", 0.01, 600, "s", hint="When it is played once."),
    Spec("detail", "number", "40", 0.1, 1e5, "m", hint="Within this, it makes all its particles."),
    Spec("reach", "number", "500", 0.1, 1e5, "m", hint="Beyond this, it makes none."),
    Spec("upright", "flag", "false", hint="Its axis is up, however it is played."),
    Spec("clearance", "number", "2.5", 0, 50, "m", hint="From this height, it is over air."),
)
LAYER_GROUPS = {
    "Birth": by_name(
        Spec("count", "integer", "0", 0, 10_000, hint="At once, at its start."),
        Spec("rate", "number", "0", 0, 10_000, "/s"),
        Spec("per_metre", "number", "0", 0, 100, hint="For each metre that the source moves."),
        Spec("life", "range", "1", 0.01, 600, "s"),
        START,
        DURATION,
        Spec("from", "text", hint="An earlier layer, each of whose particles is a source."),
        OVER,
        Spec("reach", "number", "100000", 0.1, 1e5, "m"),
    ),
    "Emitter": by_name(
        Spec("at", "choice", "emitter", choices=("emitter", "ground")),
        Spec("offset", "range", "0", -1000, 1000, "m", hint="Along the axis."),
        Spec("scatter", "number", "0", 0, 1000, "m", hint="The radius of a disc across the axis."),
        Spec("angle", "range", "0", 0, 180, "deg", hint="From the axis."),
        Spec("distance", "range", "0", 0, 1000, "m", hint="Along its own direction."),
        Spec("speed", "range", "0", -1000, 1000, "m/s"),
        Spec("inherit", "number", "0", -2, 2, hint="The share of the source's velocity."),
    ),
    "Forces": by_name(
        Spec("gravity", "number", "0", -1000, 1000, "m/s2", hint="Downwards."),
        Spec("drag", "number", "0", 0, 100, "/s", hint="Wind and turbulence act through this."),
        Spec("wind", "number", "1", 0, 100),
        Spec("turbulence", "number", "0", 0, 100, "m/s"),
        Spec("eddy", "number", "6", 0.01, 1000, "m"),
        Spec("landing", "choice", "none", choices=("none", "slide", "bounce", "vanish")),
    ),
    "Look": by_name(
        Spec("shape", "choice", "puff", choices=SHAPES),
        Spec("facing", "choice", "camera", choices=("camera", "motion", "upright", "flat")),
        Spec("size", "range", "1", 0.001, 1000, "m"),
        Spec("aspect", "number", "1", 0.01, 100, hint="Length over width."),
        Spec("stretch", "number", "0", 0, 1, "s"),
        Spec("spin", "number", "0", 0, 10_000, "deg/s"),
        Spec("churn", "number", "1", 0, 100),
        Spec("vary", "number", "0", 0, 1, hint="The share by which one may be darker."),
        Spec("cover", "number", "1", 0, 1, hint="At 0 it only adds heat and glow."),
        Spec("shadow", "number", "0", 0, 1),
        Spec("softness", "number", "0.3", 0, 10),
        Spec("forward", "number", "0", -1000, 1000, "m"),
    ),
}
COLOUR = Spec("colour", "rgb", "255,255,255", 0, 255)
PARTS = {
    "effect": EFFECT,
    "layer": {name: spec for group in LAYER_GROUPS.values() for name, spec in group.items()},
    "light": by_name(
        Spec("radius", "number", "10", 0.01, 1000, "m"),
        Spec("offset", "number", "0", -1000, 1000, "m"),
        DURATION,
        Spec("flicker", "number", "0", 0, 1),
    ),
    "mark": by_name(
        Spec("shape", "text", "scorch", hint="That of a decal."),
        Spec("size", "number", "2", 0.01, 1000, "m"),
        Spec("colour", "rgb", "14,13,12", 0, 255),
        Spec("opacity", "number", "1", 0, 1),
        Spec("glow", "number", "0", 0, 100),
        START,
        Spec("rise", "number", "0", 0, 600, "s"),
        Spec("life", "number", "60", 0.01, 3600, "s"),
        OVER,
    ),
    "sound": by_name(
        Spec("name", "text"),
        Spec("loop", "flag", "false"),
        START,
        Spec("volume", "number", "1", 0, 4),
        Spec("pitch", "number", "1", 0.05, 8),
        Spec("full_speed", "number", "0", 0, 1000, "m/s"),
        OVER,
    ),
}
CURVES = {
    "layer": by_name(
        COLOUR,
        Spec("opacity", "number", "1", 0, 1),
        Spec("growth", "number", "1", 0, 100),
        Spec("heat", "number", "0", 0, 2),
        Spec("glow", "number", "0", 0, 100),
        Spec("erosion", "number", "0", 0, 1),
        Spec("amount", "number", "1", 0, 100),
        Spec("taper", "number", "1", 0, 100),
    ),
    "light": by_name(COLOUR, Spec("strength", "number", "1", 0, 100)),
}
ONLY_AS_KEYS = ("growth", "amount", "taper")


def emitter_settings(shape: str, size: float) -> dict[str, object]:
    """The attributes that give particles the starting places and directions of a shape."""
    shapes: dict[str, dict[str, object]] = {
        "point": {},
        "cone": {"angle": (0, 25)},
        "disc": {"scatter": size},
        "line": {"offset": (0, size)},
        "ring": {"angle": 90, "distance": size},
        "dome": {"angle": (0, 90), "distance": (0, size)},
        "ball": {"angle": (0, 180), "distance": (0, size)},
        "shell": {"angle": (0, 180), "distance": size},
    }
    Spec("shape", "choice", choices=tuple(shapes)).text(shape)
    return dict.fromkeys(("offset", "scatter", "angle", "distance")) | shapes[shape]


EMITTER_SHAPES = ("point", "cone", "disc", "line", "ring", "dome", "ball", "shell")
