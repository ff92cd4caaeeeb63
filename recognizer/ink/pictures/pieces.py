"""The separate marks in an ink map, and which of them are only specks."""

import cv2
import numpy as np

from recognizer.ink.downsampling import pen_width

_SMALL_SHARE = 0.04  # of the heaviest piece's ink
_DOT_REACH = 0.15  # of the drawing's size
_LEAST_SIZE_WITH_DOTS = 32


class Pieces:
    """The connected parts of an ink map. Arrays have an entry per piece; entry 0 is the paper."""

    def __init__(self, ink: np.ndarray):
        self.ink = ink
        self.count, labels, stats, _ = cv2.connectedComponentsWithStats(mask(ink > 0))
        self.labels: np.ndarray = labels
        self.left, self.top, self.width, self.height, self.area = stats.T
        self.right, self.bottom = self.left + self.width, self.top + self.height
        self.size = np.maximum(self.width, self.height)
        self.size[0] = 0
        self._inked = np.flatnonzero(self.labels > 0)
        self.mass = self.total(ink)

    def total(self, values: np.ndarray) -> np.ndarray:
        """Sum a map of values over each piece."""
        return np.bincount(self.labels.take(self._inked), values.take(self._inked), self.count)

    def only(self, kept: np.ndarray) -> np.ndarray:
        """Return the ink map of some pieces."""
        return self.ink * kept.take(self.labels)

    def gaps(self, chosen: np.ndarray) -> np.ndarray:
        """Return how far each piece lies outside the box around the chosen ones."""
        across = np.maximum(
            self.left - self.right[chosen].max(), self.left[chosen].min() - self.right
        )
        down = np.maximum(
            self.top - self.bottom[chosen].max(), self.top[chosen].min() - self.bottom
        )
        return np.maximum(across, down)

    def span(self, chosen: np.ndarray) -> int:
        """Return the longer side of the box around the chosen pieces."""
        width = self.right[chosen].max() - self.left[chosen].min()
        return max(width, self.bottom[chosen].max() - self.top[chosen].min())

    def around(self, chosen: np.ndarray, candidates: np.ndarray, reach: float) -> np.ndarray:
        """Add the candidates that lie near the chosen pieces, then those near these, and so on."""
        while (near := candidates & ~chosen & (self.gaps(chosen) < reach)).any():
            chosen = chosen | near
        return chosen


def mask(condition: np.ndarray) -> np.ndarray:
    """A boolean array as OpenCV wants it."""
    return condition.view(np.uint8)


def cropped(ink: np.ndarray) -> tuple[np.ndarray, int, int]:
    """Return the box around the ink, and its left and top."""
    left, top, width, height = cv2.boundingRect(mask(ink > 0))
    return ink[top : top + height, left : left + width], left, top


def square(side: float) -> np.ndarray:
    """A kernel with an odd side, so that it shifts nothing."""
    return np.ones((int(side) | 1,) * 2, np.uint8)


def edge_of(image: np.ndarray) -> np.ndarray:
    return np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])


def without_specks(ink: np.ndarray) -> np.ndarray:
    """Drop dust and stray dots, but keep a doodle's eyes and the dashes of its rain."""
    if cv2.connectedComponents(mask(ink > 0))[0] <= 2:
        return ink
    pieces = Pieces(ink)
    lines = pieces.mass >= _SMALL_SHARE * pieces.mass.max()
    size = pieces.span(lines)
    if size < _LEAST_SIZE_WITH_DOTS:
        return pieces.only(lines)
    pen = pen_width(pieces.only(pieces.mass == pieces.mass.max()))
    marks = (pieces.mass > 0.4 * pen**2) & (pieces.total(ink > 0.5) > 0)
    is_round = marks & (pieces.size < 2 * pen + 3) & (pieces.size < 0.3 * pieces.size.max())
    if not (lines & ~is_round).any():
        return pieces.only(lines)
    lines &= ~is_round
    reach = _DOT_REACH * pieces.span(lines)
    is_dusty = np.count_nonzero(is_round & (pieces.gaps(lines) > reach)) > 1
    return pieces.only(pieces.around(lines, marks & ~(is_round & is_dusty), reach))
