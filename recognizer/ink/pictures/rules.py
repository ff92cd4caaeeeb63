"""Notice printed rules and boxes in a clean picture, where they look just like ink."""

import cv2
import numpy as np

from recognizer.ink.downsampling import pen_width
from recognizer.ink.pictures.pieces import mask, square

_SHORTEST = 40  # pixels
_SLENDER = 10  # a rule is at least this many times as long as the average line is wide


def straight_lines(ink: np.ndarray) -> np.ndarray | None:
    """Return a mask of the long level and upright lines, if they reach beyond the other ink."""
    if max(ink.shape) < _SHORTEST:
        return None
    inked = mask(ink > 0)
    length = int(max(_SLENDER * pen_width(ink), _SHORTEST)) | 1
    lines = np.zeros_like(inked)
    for along in ((1, length), (length, 1)):
        run = np.ones(along, np.uint8)
        widened = cv2.dilate(inked, run.T[:3, :3])  # a scan is seldom quite square
        lines |= cv2.dilate(cv2.erode(widened, run, borderValue=0), run) & inked
    others = inked > cv2.dilate(lines, square(5))
    return lines if _flank(lines, others) else None


def are_printed(lines: np.ndarray, ink: np.ndarray, written: np.ndarray) -> bool:
    """Tell whether the ink that the network did not take for writing is rules or boxes.

    Such ink takes in most of the straight lines, and reaches past both ends of the writing.
    Otherwise the network passed over a straight stroke of the writing itself.
    """
    writing = mask(written > 0)
    rest = mask((ink > 0) & (cv2.dilate(writing, square(5)) == 0))
    return cv2.mean(rest, lines)[0] > 0.5 and _flank(rest, writing)


def _flank(outer: np.ndarray, inner: np.ndarray) -> bool:
    """Tell whether one mask reaches at least as far as another to both left and right."""
    outside, inside = (np.flatnonzero(part.any(axis=0)) for part in (outer, inner))
    return bool(
        outside.size and inside.size and outside[0] <= inside[0] <= inside[-1] <= outside[-1]
    )
