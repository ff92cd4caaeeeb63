"""Recover lines from a picture of a drawing, so that its pen width no longer matters."""

import cv2
import numpy as np

from recognizer.ink.downsampling import pen_width, resized
from recognizer.ink.strokes.drawings import Strokes

_SIDE = 256
_DEEPEST = 1.5  # times a single line's depth; two lines that cross reach 1.41
_NEIGHBOUR_BITS = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.float32)  # clockwise from up


def traced(ink: np.ndarray) -> Strokes:
    """Return the centre lines of an ink map, in no particular order or direction."""
    width = pen_width(ink) * _SIDE / max(ink.shape)
    mask = np.pad(resized(ink, _SIDE) > 0.5 * min(width / 2, 1), 1).astype(np.uint8)
    outlines, _ = cv2.findContours(skeleton(_hollowed(mask)), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    # An outline runs along both sides of a thin line, so each step is kept only the first time.
    strokes, seen = [], set()
    for outline in outlines:
        points = [tuple(point) for point in outline[:, 0].tolist()]
        run = points[:1]
        for start, end in zip(points, points[1:] + points[:1], strict=True):
            if (end, start) in seen:
                strokes.append(run)
                run = []
            seen.add((start, end))
            run.append(end)
        strokes.append(run)
    return [np.array(run, float) for run in strokes if len(run) > 1]


def _hollowed(mask: np.ndarray) -> np.ndarray:
    """Open up ink that is much wider than the pen: it is lines that ran together."""
    depth = cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_5)
    ridges = depth[(depth == cv2.dilate(depth, np.ones((3, 3), np.uint8))) & (mask > 0)]
    return mask & (depth <= _DEEPEST * np.median(ridges) + 0.5) if len(ridges) else mask


def _removable(step: int) -> np.ndarray:
    """Guo and Hall's thinning rule, as a table over the 256 neighbourhoods of a pixel."""
    n, ne, e, se, s, sw, w, nw = (np.arange(256) >> np.arange(8)[:, None] & 1).astype(bool)
    crossings = np.sum([~n & (ne | e), ~e & (se | s), ~s & (sw | w), ~w & (nw | n)], axis=0)
    neighbours = np.minimum(
        np.sum([nw | n, ne | e, se | s, sw | w], axis=0),
        np.sum([n | ne, e | se, s | sw, w | nw], axis=0),
    )
    on_other_side = (n | ne | ~se) & e if step else (s | sw | ~nw) & w
    return (crossings == 1) & (neighbours >= 2) & (neighbours <= 3) & ~on_other_side


_KEEP = [(~_removable(step)).astype(np.uint8) for step in (0, 1)]


def skeleton(mask: np.ndarray) -> np.ndarray:
    before = None
    while (pixels := cv2.countNonZero(mask)) != before:
        before = pixels
        for keep in _KEEP:
            neighbourhoods = cv2.filter2D(mask, -1, _NEIGHBOUR_BITS, borderType=cv2.BORDER_CONSTANT)
            mask = mask & cv2.LUT(neighbourhoods, keep)
    return mask
