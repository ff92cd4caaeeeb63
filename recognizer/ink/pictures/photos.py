"""Find the writing in a photo: search at several sizes, then look at the sizes that suit it.

Seen too close, a rule is as broad as a pen and paper is a landscape. Seen with its symbols a few
dozen pixels high, the network has each of them whole, and the rules and boxes around it.
"""

import math

import cv2
import numpy as np

from recognizer.ink.downsampling import resized
from recognizer.ink.pictures.finder import ink_probability
from recognizer.ink.pictures.marks import Marks
from recognizer.ink.pictures.pieces import cropped
from recognizer.ink.pictures.writing import Writing, reduced

_SMALLEST_SIDE = 56  # the network saw no smaller photo
_LARGEST_AREA = 600_000  # pixels in a close look; this bounds its time
_MARGIN = 1.5  # symbols around the writing that a close look takes in
_MOST_ZOOM = 1.5
_STEP_BACK = 0.65  # the size of the second close look, which errs in other places than the first


def writing_in_photo(
    photo: np.ndarray, survey: np.ndarray, step: int, height: int
) -> Writing | None:
    """Return the writing, seen with its symbols about ``height`` pixels high.

    ``survey`` is the photo reduced by ``step``.
    """
    looks = {step: _marks_in(survey, 1)}
    while max(survey.shape) >= 2 * _SMALLEST_SIDE and min(survey.shape[:2]) > 1:
        survey, step = reduced(survey, 2), 2 * step
        looks[step] = _marks_in(survey, 1)
    step = max(looks, key=lambda step: looks[step].evidence * step**2)
    if not looks[step].evidence:
        return None
    rough = _writing(looks[step], 0, 0, step)
    closer = _close_up(photo, rough, looks[step].symbol_height * step, height)
    return closer or (rough if looks[step].is_certain else None)


def _close_up(photo: np.ndarray, rough: Writing, symbol: float, height: int) -> Writing | None:
    margin = int(_MARGIN * symbol)
    rows, columns = (length * rough.step + margin for length in rough.ink.shape)
    left, top = max(rough.left - margin, 0), max(rough.top - margin, 0)
    part = photo[top : rough.top + rows, left : rough.left + columns]
    zoom = min(height / symbol, _MOST_ZOOM, math.sqrt(_LARGEST_AREA / math.prod(part.shape[:2])))
    step = max(int(1 / zoom), 1)
    marks = _marks_in(reduced(part, step), zoom * step, zoom * step * _STEP_BACK)
    return _writing(marks, left, top, step) if marks.evidence else None


def _marks_in(photo: np.ndarray, *zooms: float) -> Marks:
    """Show the network the photo at each magnification."""
    if photo.ndim == 2:
        photo = cv2.cvtColor(photo, cv2.COLOR_GRAY2RGB)
    sides = {max(round(zoom * max(photo.shape[:2])), _SMALLEST_SIDE) for zoom in zooms}
    return Marks([ink_probability(resized(photo, side)) for side in sides], photo.shape[1::-1])


def _writing(marks: Marks, left: int, top: int, step: int) -> Writing:
    ink, left_out = marks.writing()
    ink, column, row = cropped(ink)
    return Writing(ink, left + column * step, top + row * step, step, True, left_out)
