"""A model with four wheels, a named material and enough triangles for levels of detail."""

import math


def ball(name, centre, radii, first, rings):
    lines, columns = [f"o {name}"], 2 * rings
    for ring in range(rings + 1):
        for column in range(columns):
            up, round_ = math.pi * ring / rings, math.tau * column / columns
            unit = math.sin(up) * math.cos(round_), math.cos(up), math.sin(up) * math.sin(round_)
            lines.append(
                "v {} {} {}".format(
                    *(c + r * u for c, r, u in zip(centre, radii, unit, strict=True))
                )
            )
    for ring in range(rings):
        for column in range(columns):
            a, b = (first + ring * columns + (column + step) % columns for step in (0, 1))
            lines.append(f"f {a} {b} {b + columns} {a + columns}")
    return lines, first + (rings + 1) * columns


def write_cart(folder, length=2.0):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "cart.mtl").write_text(
        "newmtl paint\nKd 0.1 0.3 0.8\nnewmtl rubber\nKd 0.1 0.1 0.1\n"
    )
    lines, first = ["mtllib cart.mtl"], 1
    parts = [("body", (0, 0.9, 0), (0.9, 0.55, length), 16, "paint")]
    parts += [
        (f"wheel_{end}_{side}", (x, 0.4, z), (0.15, 0.4, 0.4), 4, "rubber")
        for end, z in (("front", -1.3), ("rear", 1.3))
        for side, x in (("left", -0.9), ("right", 0.9))
    ]
    for name, centre, radii, rings, material in parts:
        part, first = ball(name, centre, radii, first, rings)
        lines += [part[0], f"usemtl {material}", *part[1:]]
    (folder / "cart.obj").write_text("\n".join(lines) + "\n")
    return folder / "cart.obj"
