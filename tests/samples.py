"""Made-up drawings and data sets, so that most tests need no download."""

import gzip
import struct

import numpy as np
from PIL import Image, ImageDraw

from recognizer.datasets import idx, made_up
from recognizer.datasets.corpus import as_images
from recognizer.ink.framing import CHARACTER
from recognizer.ink.strokes.forms import as_strokes
from recognizer.ink.strokes.geometry import scaled


def _ring(x, y, radius):
    turn = np.linspace(0, 2 * np.pi, 25)
    return [(x - radius * np.sin(turn)).tolist(), (y - radius * np.cos(turn)).tolist()]


DOODLES = {
    "house": [
        [[10, 10, 90, 90], [45, 100, 100, 45]],
        [[5, 50, 95, 5], [45, 0, 45, 45]],
        [[40, 40, 60, 60], [100, 70, 70, 100]],
    ],
    "ladder": [[[0, 0], [0, 100]], [[35, 35], [0, 100]]]
    + [[[0, 35], [y, y]] for y in (15, 33, 51, 69, 87)],
    "star": [[[20, 50, 80, 2, 98, 20], [95, 0, 95, 36, 36, 95]]],
    "envelope": [[[0, 0, 100, 100, 0], [0, 60, 60, 0, 0]], [[0, 50, 100], [0, 35, 0]]],
    "snowman": [_ring(30, 12, 12), _ring(30, 42, 18), _ring(30, 85, 25)],
    "stairs": [[[0, 0, 25, 25, 50, 50, 75, 75, 100], [100, 75, 75, 50, 50, 25, 25, 0, 0]]],
}


_PLAIN_STYLES = (6, 8, 7, 6, 8, 6, 6, 7, 6, 6)


def digit(value, seed=0):
    """A neat digit, as strokes. It stays the same when more styles are added."""
    random = np.random.default_rng(seed)
    style = random.choice(made_up.styles()[str(value)][: _PLAIN_STYLES[value]])
    return [xy.tolist() for xy in made_up.in_style(style, random, wobble=0.4)]


def picture_of(drawing, side=300, share=0.8, pen=12, ink="black", paper="white", corner=0.1):
    picture = Image.new("RGB", (side, side), paper)
    pencil = ImageDraw.Draw(picture)
    for stroke in scaled(as_strokes(drawing), share * side):
        pencil.line([*map(tuple, stroke + corner * side)], ink, pen, joint="curve")
    return picture


def idx_bytes(array):
    header = struct.pack(f">2xBB{array.ndim}I", 8, array.ndim, *array.shape)
    return gzip.compress(header + array.astype(np.uint8).tobytes(), mtime=0)


def write_mnist(folder, train=300, test=50):
    folder.mkdir(parents=True)
    random = np.random.default_rng(0)
    for part, count in (("train", train), ("t10k", test)):
        values = np.arange(count) % 10
        crops = [CHARACTER.crop(made_up.digit(value, random)) for value in values]
        for name, array in zip(
            idx.file_names(part), (as_images(CHARACTER.maps(crops)), values), strict=True
        ):
            (folder / name).write_bytes(idx_bytes(array))


def quickdraw_bytes(drawings):
    records = []
    for drawing in drawings:
        strokes = [np.rint(stroke).astype(np.uint8) for stroke in scaled(as_strokes(drawing), 255)]
        records.append(struct.pack("<Q2sBIH", 0, b"  ", 1, 0, len(strokes)))
        records += [struct.pack("<H", len(stroke)) + stroke.T.tobytes() for stroke in strokes]
    return b"".join(records)
