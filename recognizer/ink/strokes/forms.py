"""The forms in which strokes are written down, checked and turned into arrays of points."""

from typing import Any

import numpy as np

from recognizer.errors import InputError
from recognizer.ink.strokes.drawings import Strokes

MAX_STROKES = 5_000
MAX_POINTS = 200_000
_FORM = "[xs, ys] or [xs, ys, times]"


def as_strokes(drawing: Any) -> Strokes:
    """Turn ``[[xs, ys], ...]`` into an array of points per stroke. Empty strokes are dropped."""
    if len(drawing) > MAX_STROKES:
        raise InputError(f"The drawing has {len(drawing):,} strokes; the limit is {MAX_STROKES:,}.")
    strokes, total = [], 0
    for number, stroke in enumerate(drawing, start=1):
        if not (_is_list(stroke) and len(stroke) in (2, 3) and all(map(_is_list, stroke))):
            raise InputError(f"Stroke {number} is not {_FORM}.")
        xs, ys = stroke[0], stroke[1]
        if len(xs) != len(ys):
            raise InputError(f"Stroke {number} has {len(xs)} x values but {len(ys)} y values.")
        total += len(xs)
        if total > MAX_POINTS:
            raise InputError(f"The drawing has more points than the limit of {MAX_POINTS:,}.")
        points = np.empty((len(xs), 2))
        try:
            points[:, 0], points[:, 1] = np.fromiter(xs, float), np.fromiter(ys, float)
        except (TypeError, ValueError, OverflowError):
            raise InputError(f"Stroke {number} has a coordinate that is not a number.") from None
        if not (np.abs(points) < 1e15).all():
            raise InputError(f"Stroke {number} has a coordinate that is NaN, infinite or absurd.")
        if len(points):
            strokes.append(points)
    return strokes


def as_lists(strokes: Strokes) -> list[list[list[float]]]:
    """The inverse of `as_strokes`."""
    return [stroke.T.tolist() for stroke in strokes]


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)
