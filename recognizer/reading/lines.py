"""Sort marks into lines of writing, which may slope and may differ in size.

This only proposes: the line network judges whether the ink reads better whole or as these lines.
"""

import numpy as np

from recognizer.reading.page import Box, Mark

_TALL = 0.6  # of the usual height: such a mark shows where its line runs
_LEAST_OVERLAP = 0.25
_SMALLEST_LINE = 0.25  # of the usual height


def usual_height(marks: list[Mark]) -> float:
    """Return the height of a character, which bars, dots and halves hardly sway."""
    heights = np.sort([mark.box.height for mark in marks])
    weights = np.cumsum(heights**2)
    return max(float(heights[np.searchsorted(weights, weights[-1] / 2)]), 1e-9)


def lines_of(marks: list[Mark]) -> tuple[list[list[Mark]], list[Mark]]:
    """Return the lines from the top down, and the dots and dashes that are far from any."""
    lines: list[list[Mark]] = []
    smallest = _SMALLEST_LINE * usual_height(marks)
    while any(mark.box.height >= smallest for mark in marks):
        height = usual_height(marks)
        found = _followed([mark for mark in marks if mark.box.height >= _TALL * height], height)
        placed = {mark for line in found for mark in line}
        marks = _attach([mark for mark in marks if mark not in placed], found, height)
        lines += found
    return _top_down(lines), marks


def _overlap(one: Box, other: Box) -> float:
    shared = min(one.bottom, other.bottom) - max(one.top, other.top)
    return shared / min(one.height, other.height)


def _followed(tall: list[Mark], height: float) -> list[list[Mark]]:
    """From left to right, add each mark to the line whose end is most level with it."""
    lines: list[list[Mark]] = []
    for mark in sorted(tall, key=lambda mark: mark.box.left):
        fits = [
            max(_overlap(mark.box, last.box) for last in line[-2:])
            - min(0.04 * (mark.box.left - line[-1].box.right) / height, 0.3)
            for line in lines
        ]
        if fits and max(fits) > _LEAST_OVERLAP:
            lines[int(np.argmax(fits))].append(mark)
        else:
            lines.append([mark])
    return lines


def _attach(small: list[Mark], lines: list[list[Mark]], height: float) -> list[Mark]:
    """Add each small mark to the line beside it, and return those that have none."""
    lefts, tops, rights, bottoms = np.array([mark.box for line in lines for mark in line]).T
    homes = [line for line in lines for _ in line]
    left_over = []
    for mark in small:
        box = mark.box
        across = np.maximum(lefts - box.right, box.left - rights).clip(0)
        down = np.maximum(tops - box.bottom, box.top - bottoms).clip(0)
        off_centre = abs(tops + bottoms - box.top - box.bottom) / 2
        nearest = np.argmin(across / 3 + down + off_centre / 10)
        reach = 0.35 * height - 0.25 * min(box.height, 0.6 * height)
        if down[nearest] <= reach and across[nearest] < 4 * height:
            homes[nearest].append(mark)
        else:
            left_over.append(mark)
    return left_over


def _top_down(lines: list[list[Mark]]) -> list[list[Mark]]:
    """Order the lines as if the page were straight."""
    if len(lines) < 2:
        return lines
    centres = [np.array([mark.box for mark in line]) @ [0.5, 0.5j, 0.5, 0.5j] for line in lines]
    offsets = np.concatenate([line - line.mean() for line in centres])
    spread = offsets.real @ offsets.real + 4 * usual_height(lines[0]) ** 2
    slope = offsets.real @ offsets.imag / spread
    return [
        lines[index] for index in np.argsort([(c.imag - slope * c.real).mean() for c in centres])
    ]
