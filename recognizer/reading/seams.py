"""Slice digits that touch, along the ways down through them that cross least ink."""

import cv2
import numpy as np

from recognizer.ink.pictures.pieces import mask
from recognizer.reading.segmentation import Mark, Page

_ROWS = 28  # to a digit's height
_SPACING = 2  # columns between two seams
_INSIDE_A_LOOP = 0.8
_SIDEWAYS = 0.3  # the cost of a step to the side, in pixels of ink


def sliced(page: Page, mark: Mark, height: float) -> list[tuple[Mark, float]]:
    """Return a mark's slices from left to right, each with the strokes cut on its left."""
    corner = (mark.box.left, mark.box.top)
    columns, rows = ((page.points[mark.indices] - corner) * _ROWS / height).astype(int).T
    ink = np.zeros((rows.max() + 1, columns.max() + 1), np.float32)
    ink[rows, columns] = 1
    grain = int(page.step * _ROWS / height) + 1  # a small picture's pixels cover several cells
    ink = cv2.dilate(ink, np.ones((grain, grain), np.uint8))
    pen = ink.sum() / (page.length(mark) * _ROWS / height)
    # Where two digits meet the ink is thickest, so a way through a loop would cost less.
    outlines, _ = cv2.findContours(mask(ink > 0), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    ink = np.maximum(ink, cv2.fillPoly(np.zeros_like(ink), outlines, _INSIDE_A_LOOP))
    ink = cv2.GaussianBlur(ink, (3, 3), 0)

    middle = len(ink) // 2
    above, below = _costs(ink[: middle + 1]), _costs(ink[middle:][::-1])
    through = above[-1] + below[-1] - ink[middle]
    starts: list[int] = []
    for column in np.argsort(through, kind="stable").tolist():
        if _SPACING <= column < len(through) - _SPACING and all(
            abs(column - start) > _SPACING for start in starts
        ):
            starts.append(column)
    slices = np.zeros(len(rows), int)
    for start in starts:
        seam = np.array(_way_back(above, start)[::-1] + _way_back(below, start)[1:])
        slices += columns > seam[rows]
    cuts = [0.0, *(through[sorted(starts)] / pen).tolist()]
    return [
        (page.mark(mark.indices[slices == number]), cuts[number]) for number in np.unique(slices)
    ]


def _costs(ink: np.ndarray) -> np.ndarray:
    """Return the least ink on a way from the first row to each cell."""
    costs = np.pad(ink, [(0, 0), (1, 1)], constant_values=np.inf)
    for row in range(1, len(costs)):
        before = costs[row - 1]
        costs[row, 1:-1] += np.minimum(
            before[1:-1], np.minimum(before[:-2], before[2:]) + _SIDEWAYS
        )
    return costs[:, 1:-1]


def _way_back(costs: np.ndarray, column: int) -> list[int]:
    way = [column]
    for row in costs[-2::-1].tolist():
        near = range(max(column - 1, 0), min(column + 2, len(row)))
        column = min((row[step] + _SIDEWAYS * (step != column), step) for step in near)[1]
        way.append(column)
    return way
