"""Reads the pictures that the engine writes."""

import struct
import zlib

import numpy as np


def read_picture(path):
    """Rows of red, green and blue."""
    data, packed, at = path.read_bytes(), b"", 8
    width, height = struct.unpack_from(">II", data, 16)
    while at < len(data):
        size, name = struct.unpack_from(">I4s", data, at)
        packed += data[at + 8 : at + 8 + size] if name == b"IDAT" else b""
        at += size + 12
    lines = np.frombuffer(zlib.decompress(packed), "u1").reshape(height, -1)
    kinds, stored = lines[:, 0], lines[:, 1:].reshape(height, width, 3)
    pixels = np.zeros((height + 1, width + 1, 3), int)
    for diagonal in range(width + height - 1):  # A pixel follows from those left of and above it.
        y = np.arange(max(0, diagonal - width + 1), min(height, diagonal + 1))
        x = diagonal - y
        near = left, up, corner = np.array([pixels[y + 1, x], pixels[y, x + 1], pixels[y, x]])
        paeth = np.choose(abs(left + up - corner - near).argmin(axis=0), near)
        guess = np.choose(kinds[y, None], [0, left, up, (left + up) // 2, paeth])
        pixels[y + 1, x + 1] = (stored[y, x] + guess) % 256
    return pixels[1:, 1:]
