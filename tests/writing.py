"""Plain, unmistakable writing for tests, as strokes and as pictures."""

import io

import cv2
import numpy as np
from PIL import Image

_TURN = np.linspace(0, 2 * np.pi, 25)
_RING = np.stack([30 - 30 * np.sin(_TURN), 50 - 50 * np.cos(_TURN)], axis=1)
_SYMBOLS = {
    "0": [_RING],
    "1": [[(32, 0), (28, 100)]],
    "2": [[(3, 20), (15, 3), (35, 0), (52, 10), (54, 32), (35, 62), (0, 100), (60, 100)]],
    "3": [[(3, 10), (28, 0), (52, 12), (50, 35), (22, 48), (55, 60), (58, 85), (30, 100), (0, 90)]],
    "4": [[(18, 0), (0, 60), (62, 60)], [(46, 15), (44, 100)]],
    "5": [[(10, 0), (5, 44), (35, 38), (58, 58), (55, 85), (28, 100), (0, 90)], [(20, 0), (62, 0)]],
    "7": [[(0, 0), (60, 0), (22, 100)]],
    "+": [[(5, 52), (55, 50)], [(30, 25), (31, 78)]],
    "-": [[(8, 52), (54, 50)]],
    "×": [[(10, 30), (52, 76)], [(50, 30), (8, 76)]],
    "*": [[(10, 30), (50, 70)], [(50, 30), (10, 70)], [(30, 22), (30, 78)]],
    "÷": [[(2, 50), (58, 50)], [(30, 24), (31, 27)], [(30, 74), (31, 77)]],
    "/": [[(62, -15), (0, 120)]],
    "=": [[(5, 38), (55, 37)], [(5, 65), (56, 64)]],
    ".": [[(28, 96), (31, 99)]],
    ",": [[(34, 88), (33, 104), (20, 124)]],
    "(": [[(45, -15), (26, 15), (19, 52), (26, 90), (45, 118)]],
    ")": [[(15, -15), (34, 15), (41, 52), (34, 90), (15, 118)]],
    "%": [[(60, 0), (2, 100)], *(np.add(_RING / (2.4, 3.4), at) for at in ((0, 2), (36, 68)))],
    "B": [
        [(4, 0), (4, 100)],
        [(4, 0), (38, 3), (50, 22), (38, 42), (10, 48), (46, 54), (58, 76), (44, 97), (2, 100)],
    ],
    "D": [[(4, 0), (4, 100)], [(4, 0), (36, 8), (58, 35), (58, 66), (36, 93), (2, 100)]],
    "E": [[(4, 0), (4, 100), (56, 100)], [(4, 0), (56, 0)], [(4, 48), (46, 48)]],
    "H": [[(2, 0), (2, 100)], [(58, 0), (58, 100)], [(2, 50), (58, 50)]],
    "I": [[(30, 0), (30, 100)], [(6, 0), (54, 0)], [(6, 100), (54, 100)]],
    "O": [_RING * (1.15, 1)],
    "R": [[(4, 0), (4, 100)], [(4, 0), (42, 4), (54, 25), (40, 46), (6, 52), (58, 100)]],
    "i": [[(30, 45), (30, 100)], [(30, 12), (31, 14)]],
    " ": [],
}


def strokes_of(text, pitch=85):
    """Return ``[[xs, ys], ...]`` of symbols that are 60 wide and 100 high."""
    return [
        np.add(stroke, (column * pitch, line * 150)).T.tolist()
        for line, symbols in enumerate(text.split("\n"))
        for column, symbol in enumerate(symbols)
        for stroke in _SYMBOLS[symbol]
    ]


def ink_of(strokes, pen=6, margin=40):
    """Return the strokes drawn from 0 (paper) to 1 (ink)."""
    lines = [np.transpose(stroke).round().astype(np.int32) + margin for stroke in strokes]
    width, height = np.concatenate(lines).max(axis=0) + margin + 1
    blank = np.zeros((height, width), np.uint8)
    return cv2.polylines(blank, lines, False, 255, pen, cv2.LINE_AA) / np.float32(255)


def picture_of(ink, pen=(0, 0, 0), paper=(255, 255, 255)):
    return (ink[..., None] * np.subtract(pen, paper) + paper).round().astype(np.uint8)


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    (Image.fromarray(image) if isinstance(image, np.ndarray) else image).save(file, kind, **options)
    return file.getvalue()
