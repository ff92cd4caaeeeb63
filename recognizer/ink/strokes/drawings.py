"""Many stroke drawings in three flat arrays, so that a whole batch is one NumPy call."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

Strokes = list[np.ndarray]
"""One drawing: an array of (x, y) points per stroke, with y pointing down."""


def concatenated_ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Return range(start, start + length) for every pair, joined end to end."""
    return np.arange(lengths.sum()) + np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)


@dataclass(frozen=True)
class Drawings:
    """Drawing ``i`` is ``points[bounds[i]:bounds[i + 1]]``, and has at least one point."""

    points: np.ndarray
    pen_down: np.ndarray  # True at the first point of each stroke
    bounds: np.ndarray

    @classmethod
    def pack(cls, drawings: Sequence[Strokes]) -> "Drawings":
        strokes = [stroke for drawing in drawings for stroke in drawing]
        points = np.concatenate(strokes)
        pen_down = np.zeros(len(points), bool)
        pen_down[np.cumsum([0] + [len(stroke) for stroke in strokes[:-1]])] = True
        lengths = [sum(len(stroke) for stroke in drawing) for drawing in drawings]
        return cls(points, pen_down, np.cumsum([0, *lengths]))

    @classmethod
    def join(cls, parts: Sequence["Drawings"]) -> "Drawings":
        return cls(
            np.concatenate([part.points for part in parts]),
            np.concatenate([part.pen_down for part in parts]),
            np.cumsum(np.concatenate([[0], *(part.lengths for part in parts)])),
        )

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, index: int) -> Strokes:
        span = slice(self.bounds[index], self.bounds[index + 1])
        cuts = np.flatnonzero(self.pen_down[span])[1:]
        return np.split(self.points[span].astype(np.float32), cuts)

    @property
    def lengths(self) -> np.ndarray:
        """The number of points in each drawing."""
        return np.diff(self.bounds)

    @property
    def owners(self) -> np.ndarray:
        """The drawing that each point belongs to."""
        return np.repeat(np.arange(len(self)), self.lengths)

    def centred(self, side: float) -> np.ndarray:
        """Return the points, each drawing about the origin and with its longer side as given."""
        points, owners = self.points.astype(np.float32), self.owners
        low = np.minimum.reduceat(points, self.bounds[:-1])
        high = np.maximum.reduceat(points, self.bounds[:-1])
        scale = side / np.maximum((high - low).max(axis=1, keepdims=True), 1e-6)
        return (points - ((low + high) / 2)[owners]) * scale[owners]

    def take(self, indices: np.ndarray, share: np.ndarray | float = 1.0) -> "Drawings":
        """Return the chosen drawings, each cut after the given share of its points."""
        starts = self.bounds[indices]
        lengths = np.ceil((self.bounds[indices + 1] - starts) * share).astype(np.int64)
        chosen = concatenated_ranges(starts, lengths)
        return Drawings(self.points[chosen], self.pen_down[chosen], np.append(0, lengths.cumsum()))
