"""A page of writing as points, whether it was drawn or photographed."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import cv2
import numpy as np

from recognizer.errors import InputError
from recognizer.ink.downsampling import pen_width
from recognizer.ink.framing import Crop, Framing
from recognizer.ink.pictures.extraction import Writing
from recognizer.ink.strokes.drawings import Strokes, concatenated_ranges
from recognizer.reading.strip import Strip, drawn_strip, pictured_strip

MAX_MARKS = 2_000
_STEPS_PER_STROKE = 48  # of the longest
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
    """A stroke, or a connected patch of ink."""

    rows: np.ndarray  # of the page's points, ascending
    box: Box


class Page(ABC):
    """Parts of a page are named by rows of `points`, in ascending order."""

    step: float = 0  # the side of the square that a point covers, in the source's coordinates
    left_out = False  # whether some of the source's ink is missing from the page

    def __init__(self, points: np.ndarray, source_points: np.ndarray, mark_numbers: np.ndarray):
        self.mark_count = len(np.unique(mark_numbers))
        if self.mark_count > MAX_MARKS:
            raise InputError(f"There are {self.mark_count:,} marks; the limit is {MAX_MARKS:,}.")
        self.points, self.mark_numbers, self._source_points = points, mark_numbers, source_points

    @property
    def rows(self) -> np.ndarray:
        return np.arange(len(self.points))

    @property
    def marks(self) -> list[Mark]:
        order = np.argsort(self.mark_numbers, kind="stable")
        parts = np.split(order, np.flatnonzero(np.diff(self.mark_numbers[order])) + 1)
        return [Mark(rows, _box(self.points[rows], bool(self.step))) for rows in parts]

    def box(self, rows: np.ndarray) -> Box:
        """Return where some ink is in the strokes or the picture that the page came from."""
        return _box(self._source_points[rows], self.step)

    def turned(self, matrix: np.ndarray) -> Self:
        """Return the page after a quarter turn or a flip. Its boxes still refer to the source."""
        page = copy.copy(self)
        page.points = self.points @ matrix
        return page

    @abstractmethod
    def strip(self, rows: np.ndarray, stretch: float = 1.0) -> Strip: ...

    @abstractmethod
    def crop(self, rows: np.ndarray, framing: Framing) -> Crop:
        """Return what a character task's models would get if the page held only this ink."""


def _box(points: np.ndarray, step: float) -> Box:
    return Box(*points.min(axis=0).tolist(), *(points.max(axis=0) + step).tolist())


class DrawnPage(Page):
    """Strokes, with points added along their straight stretches so that they can be divided."""

    def __init__(self, strokes: Strokes):
        corners = np.concatenate(strokes)
        owners = np.repeat(np.arange(len(strokes)), [len(stroke) for stroke in strokes])
        moves = np.diff(corners, axis=0, append=0) * (np.diff(owners, append=-1) == 0)[:, None]
        lengths = np.hypot(*moves.T)
        longest = np.bincount(owners, lengths).max()
        step = max(longest / _STEPS_PER_STROKE, lengths.sum() / _MOST_STEPS, 1e-12)
        counts = (lengths // step).astype(np.int64) + 1
        line = np.repeat(np.arange(len(corners)), counts)
        along = concatenated_ranges(np.zeros_like(counts), counts) / counts[line]
        points = corners[line] + along[:, None] * moves[line]
        super().__init__(points, points, owners[line])
        self._is_drawn = along == 0

    def _pen_down(self, rows: np.ndarray) -> np.ndarray:
        return np.diff(rows + self.mark_numbers[rows], prepend=-2) > 1

    def strip(self, rows: np.ndarray, stretch: float = 1.0) -> Strip:
        return drawn_strip(self.points[rows], self._pen_down(rows), stretch)

    def crop(self, rows: np.ndarray, framing: Framing) -> Crop:
        # The points as they were drawn, and of the added ones only those where a stroke is cut.
        starts = self._pen_down(rows)
        kept = self._is_drawn[rows] | starts | np.roll(starts, -1)
        cuts = np.flatnonzero(starts[kept])[1:]
        return framing.crop_strokes(np.split(self.points[rows[kept]], cuts))


class PicturedPage(Page):
    """Its points are the pixels of an ink map."""

    def __init__(self, writing: Writing):
        inked = writing.ink > 0
        pixels = cv2.findNonZero(inked.view(np.uint8)).reshape(-1, 2)
        patches = cv2.connectedComponents(inked.view(np.uint8))[1][inked]
        corner = np.array([writing.left, writing.top])
        super().__init__(pixels.astype(float), pixels * float(writing.step) + corner, patches)
        self.step, self.left_out = writing.step, writing.left_out
        self._ink, self._pen = writing.ink[inked], pen_width(writing.ink)

    def strip(self, rows: np.ndarray, stretch: float = 1.0) -> Strip:
        return pictured_strip(self.points[rows], self._ink[rows], self._pen, stretch)

    def crop(self, rows: np.ndarray, framing: Framing) -> Crop:
        pixels = self.points[rows, ::-1].astype(np.int64)
        pixels -= pixels.min(axis=0)
        ink = np.zeros(pixels.max(axis=0) + 1, np.float32)
        ink[tuple(pixels.T)] = self._ink[rows]
        return ink / ink.max()
