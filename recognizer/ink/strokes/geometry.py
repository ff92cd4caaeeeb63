"""Bring strokes to the state that the models were trained on."""

import cv2
import numpy as np

from recognizer.ink.strokes.drawings import Strokes

_QUICKDRAW_SIDE = 255
_QUICKDRAW_TOLERANCE = 2.0
_LEAST_RADIUS = 3.0  # of smoothing; like the next, in pixels of a drawing 255 wide
_SPARSE_STEP = 9.0
_POINTS_TO_JUDGE_JITTER = 30
_NEIGHBOURS = 4


def scaled(strokes: Strokes, side: float) -> Strokes:
    """Move the drawing to the top left and scale its longer side to ``side``."""
    points = np.concatenate(strokes)
    low = points.min(axis=0)
    scale = side / max((points.max(axis=0) - low).max(), 1e-9)
    return [(stroke - low) * scale for stroke in strokes]


def simplified(strokes: Strokes) -> Strokes:
    """Simplify as Quick, Draw! does, after smoothing away the pointer's jitter."""
    lengths = [len(stroke) for stroke in strokes]
    points = scaled([np.concatenate(strokes)], _QUICKDRAW_SIDE)[0] @ [1, 1j]
    owners = np.repeat(np.arange(len(strokes)), lengths)
    steady = _steadied(points, owners, max(4 * _jitter(points, owners), _LEAST_RADIUS))
    pieces = np.split(steady.view(float).reshape(-1, 2), np.cumsum(lengths)[:-1])
    return [_corners(piece) for piece in pieces]


def _jitter(points: np.ndarray, owners: np.ndarray) -> float:
    """Estimate the pointer's noise.

    Noise undoes each bend at the next point. So does a drawn zigzag, but it then bends again, and
    a curve keeps bending one way: both are subtracted.
    """
    bends = np.diff(points, 2)
    rebounds = -(bends[:-2].conj() * (bends[1:-1] + bends[2:])).real[owners[4:] == owners[:-4]]
    if len(rebounds) < _POINTS_TO_JUDGE_JITTER or np.median(abs(np.diff(points))) > _SPARSE_STEP:
        return 0.0
    return (max(np.median(rebounds), 0) / 4) ** 0.5  # noise of 1 gives a median of about 4


def _steadied(points: np.ndarray, owners: np.ndarray, radius: float) -> np.ndarray:
    """Average each point with its close neighbours in the stroke. Sparse points stay put."""
    pull, weights = np.zeros_like(points), np.ones(len(points))
    for gap in range(1, _NEIGHBOURS + 1):
        ahead = points[gap:] - points[:-gap]
        weight = np.exp(-0.5 * (abs(ahead) / radius) ** 2) * (owners[gap:] == owners[:-gap])
        pull[:-gap] += weight * ahead
        pull[gap:] -= weight * ahead
        weights[:-gap] += weight
        weights[gap:] += weight
    return points + pull / weights


def _corners(stroke: np.ndarray) -> np.ndarray:
    stroke = stroke.astype(np.float32)
    if len(stroke) < 3:
        return stroke
    stroke[-1] += 1e-3  # OpenCV drops the last line of a stroke that ends just where it began
    return cv2.approxPolyDP(stroke, _QUICKDRAW_TOLERANCE, closed=False)[:, 0]


def without_stray_taps(strokes: Strokes) -> Strokes:
    """Drop dots that lie well away from the rest: a slip of the finger would shrink the drawing."""
    sizes = np.array([np.ptp(stroke, axis=0).max() for stroke in strokes])
    is_line = sizes >= 0.05 * sizes.max()
    if is_line.all():
        return strokes
    lines = np.concatenate([stroke for stroke, line in zip(strokes, is_line, strict=True) if line])
    reach = 0.1 * np.ptp(lines, axis=0).max()
    low, high = lines.min(axis=0) - reach, lines.max(axis=0) + reach
    return [stroke for stroke in strokes if ((low <= stroke[0]) & (stroke[0] <= high)).all()]


def render(strokes: Strokes, side: int, pen_width: int) -> np.ndarray:
    """Draw the strokes as an ink map whose longer side is ``side``, with no margin."""
    fraction_bits, margin = 4, pen_width // 2 + 1
    [points] = scaled([np.concatenate(strokes)], side - 1 - 2 * margin)
    width, height = points.max(axis=0).round().astype(int) + 2 * margin + 1
    points = np.rint((points + margin) * 2**fraction_bits).astype(np.int32)
    # Each stroke repeats its last point, because OpenCV draws nothing for a single one.
    ends = np.cumsum([len(stroke) for stroke in strokes])
    points = np.insert(points, ends, points[ends - 1], axis=0)
    lines = np.split(points, (ends + np.arange(1, len(ends) + 1))[:-1])
    ink = np.zeros((height, width), np.uint8)
    cv2.polylines(ink, lines, False, 255, pen_width, cv2.LINE_8, fraction_bits)
    return ink.astype(np.float32) / 255
