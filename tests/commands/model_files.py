"""Writes small model files, and measures what `sprawl view` shows of them."""

import base64
import json
import struct
import zlib

WIDTH, HEIGHT = 96, 64
RED_TGA = struct.pack("<9H", 0, 2, 0, 0, 0, 0, 2, 2, 24) + b"\0\0\xff" * 4


def buffer(data):
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    return {"uri": uri, "byteLength": len(data)}


def gltf(points=(0, 0, 0, 1, 0, 0, 0, 2, 0), code="f", accessor=None, **changes):
    """One triangle."""
    data = struct.pack(f"<9{code}", *points)
    first = {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}
    document = {
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [first | (accessor or {})],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [buffer(data)],
    }
    return json.dumps(document | changes)


def write(path, contents):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return path


def corners(info):
    return info["bounds"]["min"] + info["bounds"]["max"]


def unfiltered(kind, left, above, corner):
    guess = left + above - corner
    nearest = min((left, above, corner), key=lambda value: abs(value - guess))
    return (0, left, above, (left + above) // 2, nearest)[kind]


def red_in_rows(png):
    """How many pixels are red in each row that has any, from the top."""
    data, packed, place = png.read_bytes(), b"", 8
    assert struct.unpack_from(">IIBB", data, 16) == (WIDTH, HEIGHT, 8, 2)
    while place < len(data):
        length, name = struct.unpack_from(">I4s", data, place)
        packed += data[place + 8 : place + 8 + length] if name == b"IDAT" else b""
        place += length + 12
    stream, above, counts = iter(zlib.decompress(packed)), [0] * (3 * WIDTH + 3), []
    for kind in stream:
        row = [0, 0, 0]
        for index in range(3 * WIDTH):
            guess = unfiltered(kind, row[index], above[index + 3], above[index])
            row.append((next(stream) + guess) % 256)
        counts.append(sum(r > g + 60 for r, g in zip(row[::3], row[1::3], strict=True)))
        above = row
    assert counts[0] == counts[-1] == 0, "nothing is cut off"
    return [count for count in counts if count]


def shoot(sprawl, model, *flags):
    png = model.with_suffix(".png")
    arguments = ("view", model, "--screenshot", png, "--size", f"{WIDTH}x{HEIGHT}", *flags)
    assert sprawl(*arguments)["triangles"] == 1
    return red_in_rows(png)


def points_up(rows):
    return sum(rows[: len(rows) // 2]) < 0.7 * sum(rows[len(rows) // 2 :])
