"""Find how a page is best read: as one line or several, and which way up."""

import math
from dataclasses import dataclass, replace

import numpy as np

from recognizer.reading.alphabets import ALPHABETS, SCRIPT_OF
from recognizer.reading.decoding import spellings
from recognizer.reading.lines import lines_of, usual_height
from recognizer.reading.network import Glance, glance
from recognizer.reading.page import Box, Mark, Page, PicturedPage

_PLAINLY_UPRIGHT = 0.5
_ILLEGIBLE = 0.05
_ROWS, _COLUMN, _PARTS = 3.0, 0.25, 0.03  # the odds beforehand of several lines, against one
_WHOLE, _ONE_COLUMN, _WIDE = 0.8, 1.3, 2  # in heights of the writing
_TURNING = 0.05  # the odds beforehand of each other way up, against upright
_TURNS = np.array([[[0, 1], [-1, 0]], [[0, -1], [1, 0]], [[-1, 0], [0, -1]], [[-1, 0], [0, 1]]])
_SPECK = 0.15  # in heights of the writing


@dataclass(frozen=True)
class Layout:
    page: Page
    lines: list[Glance]
    left_out: bool = False  # whether ink that may be writing is in none of the lines
    chance: float = 1.0  # that this is the right way to take the page

    @property
    def legibility(self) -> float:
        """How likely a typical line is to be writing, with longer lines counting for more."""
        logs = [math.log(_is_writing(line) + 1e-9) for line in self.lines]
        return math.exp(np.average(logs, weights=[len(line.rows) for line in self.lines]))


def layout_of(page: Page, whole: Glance) -> Layout:
    """``whole`` is the glance at all of the page."""
    upright = _lines(page, whole)
    if upright.legibility > _PLAINLY_UPRIGHT or not isinstance(page, PicturedPage):
        return upright
    turned = [_lines(each, glance(each, each.rows)) for each in map(page.turned, _TURNS)]
    scores = np.array([upright.legibility, *(_TURNING * each.legibility for each in turned)])
    best = [upright, *turned][scores.argmax()]
    if best is upright or best.legibility < _PLAINLY_UPRIGHT:
        return upright
    return replace(best, chance=best.chance * float(scores.max() / scores.sum()))


def _lines(page: Page, whole: Glance) -> Layout:
    as_one, marks = Layout(page, [whole]), page.marks
    lines, apart = lines_of(marks)
    if not lines or (len(lines) == 1 and not apart):
        return as_one
    glances = [glance(page, np.sort(np.concatenate([m.rows for m in line]))) for line in lines]
    height = usual_height(marks)
    left_out = not all(says_nothing(mark.box, height) for mark in apart)
    split = Layout(page, glances, left_out)
    prior = _odds_of_lines(lines, height)
    odds = prior * split.legibility * _clarity(glances) / (as_one.legibility * _clarity([whole]))
    if odds < 1:
        return replace(as_one, chance=1 / (1 + odds))
    legible = [line for line in glances if _is_writing(line) > _ILLEGIBLE]
    if 0 < len(legible) < len(glances):
        split = Layout(page, legible, left_out=True)
    return replace(split, chance=odds / (1 + odds))


def _odds_of_lines(lines: list[list[Mark]], height: float) -> float:
    """A small "line" may well be a comma or a bar, and a narrow pair the two rings of an 8."""
    boxes = [Box.around([mark.box for mark in line]) for line in lines]
    are_whole = all(box.height > _WHOLE * height or box.width > _WIDE * height for box in boxes)
    if len(lines) == 1 or not are_whole:
        return _PARTS
    return _ROWS if Box.around(boxes).width > _ONE_COLUMN * height else _COLUMN


def _clarity(lines: list[Glance]) -> float:
    """Return the probability of a typical line's likeliest spelling."""
    scripts = (SCRIPT_OF[max(SCRIPT_OF, key=line.kinds.__getitem__)] for line in lines)
    best = (
        spellings(line.frames[s], ALPHABETS[s])[0] for line, s in zip(lines, scripts, strict=True)
    )
    return float(np.median([spelling.probability for spelling in best]))


def _is_writing(line: Glance) -> float:
    return sum(line.kinds[kind] for kind in SCRIPT_OF)


def says_nothing(box: Box, height: float) -> bool:
    """Tell whether ink outside every symbol is only a speck or an underline."""
    is_underline = box.width > height and box.height < _SPECK * (height + box.width)
    return is_underline or max(box.width, box.height) < _SPECK * height
