"""Quick, Draw! drawings as players made them: dense points, with times."""

import gzip
import json

import numpy as np

from recognizer.datasets.cache import data_folder
from recognizer.tasks import doodles

_PIXELS_PER_MS = 0.35
_PEN_LIFT_MS = 400


def split_drawings(split, most):
    """Return labels, and simplified drawings as ``[[xs, ys], ...]``."""
    corpus = doodles.corpus(data_folder())
    part = corpus[split]
    rows = part.spread(most)
    words = np.array(corpus.labels)[part.classes[rows]]
    return words, [[stroke.T for stroke in part.samples[index]] for index in rows]


def timed_drawings(split):
    """The raw file's recognized rows. It is for testing only, so validation acts some out."""
    if split == "validation":
        words, drawings = split_drawings(split, 1500)
        return words, [acted_out(drawing) for drawing in drawings]
    with gzip.open(data_folder() / "quickdraw-raw.ndjson.gz") as lines:
        rows = [row for row in map(json.loads, lines) if row["recognized"]]
    drawings = [[np.array(stroke, float) for stroke in row["drawing"]] for row in rows]
    return np.array([row["word"] for row in rows]), drawings


def acted_out(drawing, scale=1.4):
    """Give sparse strokes a point every few pixels, and the times of a steady hand."""
    strokes, clock = [], 0.0
    for stroke in drawing:
        points = np.array(stroke, float) * scale
        along = np.append(0, np.hypot(*np.diff(points)).cumsum())
        at = np.linspace(0, along[-1], int(along[-1] / 5) + 2)
        times = clock + at / _PIXELS_PER_MS
        strokes.append(np.array([*(np.interp(at, along, axis).round() for axis in points), times]))
        clock = times[-1] + _PEN_LIFT_MS
    return strokes
