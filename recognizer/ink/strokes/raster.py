"""The doodle rasteriser, shared by training and serving.

Thirty-two pixels are too few to show which way a line runs, so that goes into channels of its own.
"""

import numpy as np

from recognizer.ink.strokes.drawings import Drawings, concatenated_ranges

SIDE = 32
CHANNELS = ("ink", "cos 2a", "sin 2a", "cos a", "sin a", "time", "stroke starts", "stroke ends")
SHAPE_CHANNELS = 3
"""The leading channels, which say nothing of the order or direction of the strokes."""

_MARGIN = 1.5
_STEP = 0.75  # pixels between two samples of a line
_DOT_INK = 0.5  # the least ink of a stroke, so that a tap shows


def rasterise(drawings: Drawings, ordered: np.ndarray | bool = True) -> np.ndarray:
    """Return maps shaped (drawings, SIDE, SIDE, channels), each drawing scaled to fill its map.

    Where ``ordered`` is false, as for a traced picture, only the shape channels are filled.
    """
    owners = drawings.owners
    points = drawings.centred(SIDE - 1 - 2 * _MARGIN) + (SIDE - 1) / 2
    pen_up = np.roll(drawings.pen_down, -1)
    moves = np.where(pen_up[:, None], 0, np.roll(points, -1, axis=0) - points)
    lengths = np.hypot(*moves.T)
    cos, sin = moves.T / np.maximum(lengths, 1e-6)

    stroke_starts = np.flatnonzero(drawings.pen_down)
    ink = lengths.astype(np.float64)
    ink[stroke_starts] += np.maximum(_DOT_INK - np.add.reduceat(lengths, stroke_starts), 0)
    inked_before = np.cumsum(ink) - ink
    inked_before -= inked_before[drawings.bounds[:-1]][owners]
    total_ink = np.add.reduceat(ink, drawings.bounds[:-1])[owners]

    counts = np.ceil(ink / _STEP).astype(np.int64)
    line = np.repeat(np.arange(len(points)), counts)
    along = (concatenated_ranges(np.zeros_like(counts), counts) + 0.5) / counts[line]
    time = 2 * (inked_before[line] + along * ink[line]) / total_ink[line] - 1
    per_line = np.stack([np.ones_like(cos), cos * cos - sin * sin, 2 * cos * sin, cos, sin])
    values = np.vstack([per_line[:, line], time]) * (ink[line] / counts[line])
    positions = points[line] + along[:, None] * moves[line]

    maps = np.empty((len(drawings), SIDE, SIDE, len(CHANNELS)), np.float32)
    _spread(maps[..., :6], owners[line], positions, values)
    for channel, marked in ((6, drawings.pen_down), (7, pen_up)):
        _spread(maps[..., channel : channel + 1], owners[marked], points[marked], np.ones((1, 1)))
    # Going over a line again adds less and less ink, as on paper.
    maps *= 1 / np.sqrt(1 + maps[..., :1] ** 2)
    maps[~np.broadcast_to(ordered, len(drawings)), :, :, SHAPE_CHANNELS:] = 0
    return maps


def _spread(
    maps: np.ndarray, owners: np.ndarray, positions: np.ndarray, values: np.ndarray
) -> None:
    """Share each value among the four pixels around its position, one channel per row."""
    column, row = corner = positions.T.astype(np.int64)
    right, down = positions.T - corner
    pixels = ((owners * SIDE + row) * SIDE + column + [[0], [1], [SIDE], [SIDE + 1]]).ravel()
    shares = np.stack(
        [(1 - right) * (1 - down), right * (1 - down), (1 - right) * down, right * down]
    )
    for channel, value in enumerate(values):
        summed = np.bincount(pixels, (shares * value).ravel(), len(maps) * SIDE * SIDE)
        maps[..., channel] = summed.reshape(-1, SIDE, SIDE)
