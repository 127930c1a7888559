"""Writes every built-in sound into a folder: short ones as WAV, and long ones as Ogg."""

import ctypes
import shutil
import struct
import sys
from pathlib import Path

import numpy as np

from . import ambience, blasts, cues, elements, machines, music, vehicles
from .signals import RATE, Signal

LONGEST_WAV = 10 * RATE

# From sndfile.h. Its converter would do, but for raising every Ogg file to full scale.
WRITE, WAV_16, OGG_VORBIS = 0x20, 0x010002, 0x200060
SNDFILE = ctypes.CDLL(Path(sys.prefix) / "lib" / "libsndfile.so")
SNDFILE.sf_open.restype = ctypes.c_void_p


def write(folder: Path, name: str, signal: Signal) -> None:
    if not np.abs(signal).max() < 1.0:
        raise ValueError(f"{name} would clip")
    ending, kind = ("ogg", OGG_VORBIS) if signal.shape[-1] > LONGEST_WAV else ("wav", WAV_16)
    path = folder / f"{name}.{ending}"
    info = ctypes.create_string_buffer(struct.pack("q5i4x", 0, RATE, signal.ndim, kind, 0, 0))
    file = ctypes.c_void_p(SNDFILE.sf_open(bytes(path), WRITE, info))
    written = 0
    # The Vorbis encoder keeps what it is given on the stack.
    for piece in np.array_split(signal.T.astype(np.float32), signal.shape[-1] // RATE + 1):
        written += SNDFILE.sf_writef_float(file, piece.tobytes(), ctypes.c_int64(len(piece)))
    if SNDFILE.sf_close(file) != 0 or written != signal.shape[-1]:
        raise OSError(f"{path}: cannot write")


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for old in (*folder.glob("*.wav"), *folder.glob("*.ogg")):
        old.unlink()
    for part in (cues, vehicles, machines, blasts, elements, ambience, music):
        for name, signal in part.sounds().items():
            write(folder, name, signal)
    for settings in ("unshared.xml", "sounds.xml"):
        shutil.copyfile(Path(__file__).with_name(settings), folder / settings)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
