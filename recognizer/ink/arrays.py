"""Tell what an array holds: one picture, strokes, or a batch that was meant for `predict_many`."""

import math

import numpy as np

from recognizer.errors import InputError
from recognizer.ink.pictures.decoding import decode
from recognizer.ink.strokes.drawings import Strokes
from recognizer.ink.strokes.forms import read_lone_stroke, read_strokes

_LEAST_SIDE = 8  # of a picture that could show anything

_ROWS_LOOKED_AT = 64
_CLEARLY_LESS = 0.8
_FAINT = 0.25  # of the strongest channel's edges; a channel with less shows mostly noise
_SAME_EDGES = 0.7  # the least cosine between the edges in two channels of one picture


def read_array(array: np.ndarray) -> Strokes | np.ndarray:
    """Return checked strokes, or a decoded picture."""
    shape = array.shape
    if array.ndim == 3 and shape[1] == 2:
        return read_strokes(array)
    if array.dtype.kind not in "buif" or not array.size:
        return decode(array)  # which names the cause
    if array.ndim == 2:
        if _is_flat_batch(array):
            one = "one stroke, give [array]" if len(array) <= 3 else "one picture, a PIL image"
            raise InputError(
                f"An array of shape {shape} seems to hold {len(array)} pictures, one in each row. "
                f"Give it to predict_many; or if it is {one}."
            )
        if shape[1] in (2, 3) or shape[0] in (2, 3):
            return read_lone_stroke(array)
    if array.ndim == 3 and shape[1] > 1:
        if len(array) < _LEAST_SIDE and (shape[2] in (2, 3) or shape[1] == 3):
            return read_strokes(array)
        if shape[2] == 2 and array.dtype != np.uint8 and array.max() > 1:
            raise InputError(
                f"An array of shape {shape} may be strokes of (x, y) points, or a grey picture "
                "with transparency. Give strokes as list(array), or the picture as uint8."
            )
    planes = array.squeeze()
    if planes.ndim == 3 and len(planes) in (3, 4) and planes.shape[2] > 4:
        is_batch = array.ndim > 3 and len(array) > 1
        if is_batch or not _are_channels(planes[:3]):
            raise InputError(
                f"An array of shape {shape} may be {len(planes)} pictures, or the channels of one. "
                "Give several pictures to predict_many, or one with its channels last."
            )
    return decode(array)


def _is_flat_batch(array: np.ndarray) -> bool:
    """A flattened picture repeats itself after each of its lines, and is unlike the next one."""
    count, side = len(array), math.isqrt(array.shape[1])
    if count < 2 or side < _LEAST_SIDE or side * side != array.shape[1]:
        return False
    chosen = np.linspace(0, count - 2, min(count - 1, _ROWS_LOOKED_AT)).astype(int)
    rows, below = array[chosen].astype(float), array[chosen + 1].astype(float)
    if not np.isfinite([rows, below]).all():
        return False
    after_line, after_half = (
        np.abs(rows[:, gap:] - rows[:, :-gap]).mean() for gap in (side, side // 2)
    )
    # Squared paper can repeat itself in the same way, but most of its rows are like the next.
    to_next_row = np.median(np.abs(rows - below).mean(axis=1))
    return after_line < _CLEARLY_LESS * after_half and (count < side or after_line < to_next_row)


def _are_channels(planes: np.ndarray) -> bool:
    """The colours of one picture have their edges in the same places."""
    step = max(planes.shape) // 256 + 1
    small = planes[:, ::step, ::step].astype(float)
    if not np.isfinite(small).all():
        return True  # `decode` names the cause
    edges = np.hstack([np.diff(small, axis=axis).reshape(len(small), -1) for axis in (1, 2)])
    strengths = np.linalg.norm(edges, axis=1)
    clear = strengths > _FAINT * strengths.max()
    directions = edges[clear] / strengths[clear, None]
    return bool((np.abs(directions @ directions.T) >= _SAME_EDGES).all())
