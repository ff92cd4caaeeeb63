"""A page of writing as separate marks, whether it was drawn or photographed."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from recognizer.errors import InputError
from recognizer.ink.downsampling import pen_width
from recognizer.ink.framing import CHARACTER
from recognizer.ink.pictures.extraction import Writing
from recognizer.ink.pictures.pieces import mask
from recognizer.ink.strokes.drawings import Strokes, concatenated_ranges

MAX_MARKS = 2_000
_SAMPLE = 64  # points of a mark that stand for it when distances are measured
_STEPS_PER_STROKE = 40
_MOST_STEPS = 100_000


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @classmethod
    def around(cls, boxes: Sequence["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))


@dataclass(frozen=True, eq=False)
class Mark:
    """A stroke, a connected patch of ink, or a slice of either."""

    indices: np.ndarray  # into the page's points, ascending
    box: Box
    sample: np.ndarray  # a few of its points, as complex numbers

    def distance(self, other: "Mark") -> float:
        return float(abs(self.sample[:, None] - other.sample).min())


def _digest(*arrays: np.ndarray) -> bytes:
    return hashlib.sha256(b"|".join(array.tobytes() for array in arrays)).digest()


class Page(ABC):
    """Ink as points, in the coordinates of the strokes or the picture that it came from."""

    points: np.ndarray
    marks: list[Mark]
    step: float = 0  # the side of the square that a point covers

    def mark(self, indices: np.ndarray) -> Mark:
        points = self.points[indices]
        box = Box(*points.min(axis=0).tolist(), *(points.max(axis=0) + self.step).tolist())
        return Mark(indices, box, points[:: len(points) // _SAMPLE + 1] @ [1, 1j])

    def joined(self, marks: Sequence[Mark]) -> Mark:
        if len(marks) == 1:
            return marks[0]
        return self.mark(np.sort(np.concatenate([mark.indices for mark in marks])))

    def _find_marks(self, owners: np.ndarray) -> None:
        order = np.argsort(owners, kind="stable")
        starts = np.flatnonzero(np.diff(owners[order])) + 1
        if len(starts) >= MAX_MARKS:
            raise InputError(f"There are {len(starts) + 1:,} marks; the limit is {MAX_MARKS:,}.")
        self.marks = [self.mark(indices) for indices in np.split(order, starts)]

    @abstractmethod
    def crop(self, mark: Mark) -> np.ndarray:
        """Return the ink map that the models would get if the page held only this mark."""

    @abstractmethod
    def fingerprint(self, mark: Mark) -> bytes:
        """Equal for two marks, on any pages, only if their crops are."""

    @abstractmethod
    def length(self, mark: Mark) -> float:
        """Return how far the pen went to make this mark."""


class DrawnPage(Page):
    """Strokes, with points added along their straight stretches so that they can be sliced."""

    def __init__(self, strokes: Strokes):
        corners = np.concatenate(strokes)
        owners = np.repeat(np.arange(len(strokes)), [len(stroke) for stroke in strokes])
        moves = np.diff(corners, axis=0, append=0) * (np.diff(owners, append=-1) == 0)[:, None]
        lengths = np.hypot(*moves.T)
        step = max(
            np.bincount(owners, lengths).max() / 4 / _STEPS_PER_STROKE,
            lengths.sum() / _MOST_STEPS,
            1e-12,
        )
        counts = (lengths // step).astype(np.int64) + 1
        line = np.repeat(np.arange(len(corners)), counts)
        along = concatenated_ranges(np.zeros_like(counts), counts) / counts[line]
        self.points = corners[line] + along[:, None] * moves[line]
        # Points of one stroke have consecutive numbers, and the numbers jump between strokes.
        self._numbers = np.arange(len(line)) + owners[line]
        self._is_drawn = along == 0
        self._find_marks(owners[line])

    def _strokes(self, mark: Mark) -> Strokes:
        """The points as they were drawn, and of the added ones only those where a slice ends."""
        starts = np.diff(self._numbers[mark.indices], prepend=-2) > 1
        kept = self._is_drawn[mark.indices] | starts | np.roll(starts, -1)
        return np.split(self.points[mark.indices[kept]], np.flatnonzero(starts[kept])[1:])

    def fingerprint(self, mark: Mark) -> bytes:
        return _digest(*self._strokes(mark))

    def crop(self, mark: Mark) -> np.ndarray:
        return CHARACTER.crop_strokes(self._strokes(mark))

    def length(self, mark: Mark) -> float:
        return sum(np.hypot(*np.diff(stroke, axis=0).T).sum() for stroke in self._strokes(mark))


class PicturedPage(Page):
    def __init__(self, writing: Writing):
        rows, columns = np.nonzero(writing.ink)
        self._pixels, self._ink = np.stack([rows, columns]), writing.ink[rows, columns]
        self._pen = pen_width(writing.ink)
        self.step = writing.step
        self.points = np.stack([columns, rows], axis=1) * float(self.step) + (
            writing.left,
            writing.top,
        )
        self._find_marks(cv2.connectedComponents(mask(writing.ink > 0))[1][rows, columns])

    def crop(self, mark: Mark) -> np.ndarray:
        pixels = self._pixels[:, mark.indices]
        pixels -= pixels.min(axis=1, keepdims=True)
        ink = np.zeros(pixels.max(axis=1) + 1, np.float32)
        ink[tuple(pixels)] = self._ink[mark.indices]
        return ink / ink.max()

    def fingerprint(self, mark: Mark) -> bytes:
        return _digest(self._pixels[:, mark.indices], self._ink[mark.indices])

    def length(self, mark: Mark) -> float:
        return float(self._ink[mark.indices].sum() / self._pen * self.step)
