"""A drawing as the sequence of straight moves that the pen made, on the paper and above it."""

import numpy as np

from recognizer.ink.strokes.drawings import Drawings, concatenated_ranges

CHANNELS = (
    *("present", "x", "y", "move x", "move y", "cos a", "sin a", "cos 2a", "sin 2a"),
    *("cos turn", "sin turn", "log length", "stroke starts", "stroke ends", "time", "log place"),
)
MOST_POINTS = 144  # three drawings in a thousand have more, and attention's cost is quadratic


def segments(drawings: Drawings) -> np.ndarray:
    """Return (drawings, moves, channels), padded with zeros to the longest drawing."""
    drawings = _thinned(drawings)
    owners, first = drawings.owners, drawings.bounds[:-1]
    points = drawings.centred(2) @ np.array([1, 1j], np.complex64)
    moves = np.roll(points, -1) - points
    moves[drawings.bounds[1:] - 1] = 0
    lengths = abs(moves)
    heading = moves / np.maximum(lengths, 1e-6)
    turn = heading * np.roll(heading, 1).conj()
    pen_up = np.roll(drawings.pen_down, -1)
    place = np.arange(len(points)) - first[owners]
    pairs = np.stack([1.5 * points, 2 * moves, heading, heading**2 * ~pen_up, turn], axis=1)

    padded = np.zeros((len(drawings), drawings.lengths.max(), len(CHANNELS)), np.float32)
    padded[owners, place] = np.column_stack(
        [
            np.ones(len(points)),
            pairs.view(np.float32),
            np.log(lengths + 0.02) + 1.3,
            2 * drawings.pen_down,
            2 * pen_up,
            3 * place / drawings.lengths[owners] - 1.5,
            np.log1p(place) - 2.7,
        ]
    )
    return padded


def _thinned(drawings: Drawings) -> Drawings:
    """Keep evenly spaced points of any drawing that has too many."""
    kept = np.minimum(drawings.lengths, MOST_POINTS)
    place = concatenated_ranges(np.zeros_like(kept), kept)
    stride = np.repeat(drawings.lengths / kept, kept)
    chosen = np.repeat(drawings.bounds[:-1], kept) + (place * stride).astype(np.int64)
    pen_down = np.diff(np.cumsum(drawings.pen_down)[chosen], prepend=0) > 0
    return Drawings(drawings.points[chosen], pen_down, np.append(0, kept.cumsum()))
