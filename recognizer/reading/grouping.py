"""Decide which marks of a line make up each digit.

Every plausible run of neighbouring marks is shown to the models. The reading is the way to divide
the line with the least cost, which adds what the models doubt to what the layout makes unlikely.
Costs are in nats: a cost of 1 makes a reading e times less likely.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from recognizer.reading.lines import usual_height
from recognizer.reading.seams import sliced
from recognizer.reading.segmentation import Box, Mark, Page
from recognizer.voting.prediction import Prediction

_HOPELESS = 7.0  # a run whose layout costs more is not shown to the models
_WIDEST = 1.6  # in digit heights, as are all lengths here
_LONGEST_CHAIN = 16
_MARKS_PER_HEIGHT = 5
_CUT = 0.8  # the cost of cutting through one stroke
_SCRAP = 0.33
_POINT = 0.2
_TANGLE = 2  # wide marks that lie this deep on one another are a scribble, with endless slices

Run = tuple[Mark, ...]
Recognize = Callable[[list[Mark]], list[Prediction]]


def likelihood(prediction: Prediction) -> float:
    """The probability that the ink is a digit at all, and the one that the models say."""
    return prediction.confidence * (1 - prediction.foreign)


@dataclass(frozen=True)
class _Part:
    mark: Mark
    whole: Mark  # what it was sliced from, or itself
    position: float
    strokes_cut: float = 0  # on its left


class LineReader:
    def __init__(self, page: Page, marks: list[Mark], recognize: Recognize):
        self._page, self._recognize = page, recognize
        box = _box(marks)
        is_one_stack = box.width < 1.1 * box.height
        self._height = box.height if is_one_stack else usual_height(marks)
        self._marks = self._thinned(sorted(marks, key=_position))
        self._predictions: dict[Run, Prediction] = {}

    def read(self) -> list[tuple[Box, Prediction]]:
        """Return the digits from left to right. Marks are sliced only where that might help."""
        runs = self._cheapest(self._parts(to_slice=set()))
        suspects = {mark for run in runs for mark in run if self._may_touch(mark, run)}
        layers = sum(mark.box.width for mark in suspects) / max(_box(self._marks).width, 1e-9)
        if suspects and layers < _TANGLE:
            runs = self._cheapest(self._parts(to_slice=suspects))
        return [(_box(run), self._predictions[run]) for run in runs]

    def _parts(self, to_slice: set[Mark]) -> list[_Part]:
        parts = []
        for mark in self._marks:
            slices = sliced(self._page, mark, self._height) if mark in to_slice else [(mark, 0.0)]
            position = -math.inf
            for part, strokes_cut in slices:
                position = max(position, _position(part))  # slices keep their order
                parts.append(_Part(part, mark, position, strokes_cut))
        return sorted(parts, key=lambda part: part.position)

    def _thinned(self, marks: list[Mark]) -> list[Mark]:
        """Join the closest marks of a crowded line beforehand, or the runs would be too many."""
        width = min(_box(marks).width / self._height, len(marks))
        most = int(_MARKS_PER_HEIGHT * (width + 1))
        if len(marks) <= most:
            return marks
        gaps = np.diff([_position(mark) for mark in marks])
        bounds = [0, *np.sort(np.argsort(-gaps)[: most - 1] + 1), len(marks)]
        return [self._page.joined(marks[start:end]) for start, end in pairwise(bounds)]

    def _may_touch(self, mark: Mark, run: Run) -> bool:
        width = mark.box.width / self._height
        is_odd = width > 1.0 or (width > 0.5 and likelihood(self._predictions[run]) < 0.95)
        is_tall = mark.box.height > 0.6 * self._height
        # A pen that wrote two digits went much further than from one side to the other.
        return (
            is_odd
            and is_tall
            and width < _LONGEST_CHAIN
            and self._page.length(mark) > 1.5 * mark.box.width
        )

    def _cheapest(self, parts: list[_Part]) -> list[Run]:
        marks = [part.mark for part in parts]
        candidates = [
            (start, end, tuple(marks[start:end]), cost)
            for start in range(len(parts))
            for end, cost in self._layout_costs(parts, start)
        ]
        self._predict([run for _, _, run, _ in candidates if not self._is_scrap(run)])
        best: list[tuple[float, int, Run]] = [(math.inf, 0, ())] * (len(parts) + 1)
        best[0] = 0, 0, ()
        for start, end, run, cost in candidates:
            if not self._is_scrap(run):
                cost += _doubt(self._predictions[run])
            if best[start][0] + cost < best[end][0]:
                best[end] = best[start][0] + cost, start, run
        runs, end = [], len(parts)
        while end:
            _, end, run = best[end]
            runs.append(run)
        return [run for run in reversed(runs) if not self._is_scrap(run)]

    def _predict(self, runs: list[Run]) -> None:
        new = [run for run in runs if run not in self._predictions]
        answers = self._recognize([self._page.joined(run) for run in new])
        self._predictions.update(zip(new, answers, strict=True))

    def _is_scrap(self, run: Run) -> bool:
        """Too low to be a digit: a dot, a dash or an underline, which is passed over."""
        return _box(run).height < _SCRAP * self._height

    def _layout_costs(self, parts: list[_Part], start: int) -> list[tuple[int, float]]:
        """Return each end of a plausible run from ``start``, and what its layout costs."""
        ends = []
        parting, joining = self._parting_cost(parts, start), 0.0
        for end in range(start + 1, len(parts) + 1):
            run = parts[start:end]
            box = _box([part.mark for part in run])
            if len(run) > 1:
                joining += self._joining_cost(run[:-1], run[-1])
                if joining > _HOPELESS or box.width > _WIDEST * self._height:
                    break
            shape = self._shape_cost(box, is_slice=run[0].mark is not run[0].whole)
            if len(run) == 1 or joining + shape < _HOPELESS:
                ends.append((end, parting + joining + shape))
        return ends

    def _shape_cost(self, box: Box, is_slice: bool) -> float:
        width, height = box.width / self._height, box.height / self._height
        if height < _SCRAP:
            return 5.0 if is_slice else min(1 + 10 * max(width, height), 5)
        return 10 * max(0.7 - height, 0) + 4 * max(width / max(height, 1) - 0.9, 0)

    def _joining_cost(self, run: list[_Part], part: _Part) -> float:
        """Marks of one digit lie close together, above all when each is as high as a digit."""
        if any(other.whole is part.whole for other in run):
            return 0
        gap = min(part.whole.distance(other.whole) for other in run) / self._height
        left, right = _box([other.mark for other in run]), part.mark.box
        smaller = min(max(box.width, box.height) for box in (left, right)) / self._height
        if smaller < _POINT and gap > 0.1 and left.right < right.left:
            return _HOPELESS  # a digit that swallowed a decimal point would hide it
        lower = min(left.height, right.height) / self._height
        return max(gap - 0.04, 0) * (8 + 40 * max(lower - 0.4, 0))

    def _parting_cost(self, parts: list[_Part], start: int) -> float:
        """Two digits seldom share a mark, and a part seldom lies over a digit not its own."""
        if not start:
            return 0
        left, right = parts[start - 1], parts[start]
        before, after = parts[max(start - 2, 0) : start], parts[start : start + 2]
        for part in after:
            if any(other.whole is part.whole for other in before):
                return _CUT * (0.3 + part.strokes_cut)
        one, other = left.mark.box, right.mark.box
        both = Box.around([one, other])
        if min(one.height, other.height) > 0.8 * max(both.height, self._height):
            return 0
        shared = min(one.right, other.right) - max(one.left, other.left)
        overlap = min(max(shared / max(min(one.width, other.width), 0.15 * self._height), 0), 1)
        gap = left.mark.distance(right.mark) / self._height
        would_fit_one = gap < 0.12 and both.width < 0.8 * both.height  # as the two strokes of a 4
        return overlap * (1 + (gap < 0.06)) + 2 * would_fit_one


def _doubt(prediction: Prediction) -> float:
    """That ink is no digit says more about the division than which digit it is."""
    return -math.log(prediction.confidence) - 3 * math.log(1.01 - prediction.foreign)


def _position(mark: Mark) -> float:
    """A bar, such as a 5's, belongs with what is at its left end."""
    box = mark.box
    return box.left + box.width * (0.25 if box.width > 2 * box.height else 0.5)


def _box(marks: Run | list[Mark]) -> Box:
    return Box.around([mark.box for mark in marks])
