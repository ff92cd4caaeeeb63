"""The separate marks in an ink map."""

import cv2
import numpy as np

_BLOT_FILL = 0.55  # of the square around it; a disc fills 0.79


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

    @property
    def is_blot(self) -> np.ndarray:
        """Which pieces are solid and about as wide as long, as a dot is and no line."""
        return self.area > _BLOT_FILL * self.size**2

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

    def chained(
        self, chosen: np.ndarray, candidates: np.ndarray, across: float, down: float
    ) -> np.ndarray:
        """Like `around`, but by the gaps between the strokes themselves, in each direction."""
        linkable = chosen | candidates
        kernel = np.ones((int(down) + 2, int(across) + 2), np.uint8)
        _, chains = cv2.connectedComponents(cv2.dilate(mask(linkable.take(self.labels)), kernel))
        chain_of = np.zeros(self.count, int)
        chain_of[self.labels.take(self._inked)] = chains.take(self._inked)
        return linkable & np.isin(chain_of, chain_of[chosen])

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
