"""Tell ink from paper: by its colour on a plain background, and with the network in a photo."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from recognizer.ink.downsampling import pen_width
from recognizer.ink.pictures import plain, rules, strays
from recognizer.ink.pictures.photos import writing_in_photo
from recognizer.ink.pictures.pieces import cropped
from recognizer.ink.pictures.writing import Writing, reduced

_LEAST_CONTRAST = 12
_SEARCH_SIDE = 700  # a larger picture is searched at this size, then its ink is seen close up
_CLOSE_UP_SIDE = 1400
_CLOSE_UP_PEN = 4  # pixels across a stroke; more would add nothing
_TINY = 8  # pixels; no light or paper can be made out in less


@dataclass(frozen=True)
class _Sought:
    height: int  # in pixels, at which a photo shows enough of it
    in_boxes: bool  # straight lines around it are printed, and no part of it
    in_lines: bool  # it may begin or end with a point or a sign


_DRAWING = _Sought(128, in_boxes=False, in_lines=False)
_CHARACTER = _Sought(64, in_boxes=True, in_lines=False)
_LINES = _Sought(64, in_boxes=True, in_lines=True)


def find_ink(picture: np.ndarray) -> np.ndarray | None:
    """Return the ink map of one drawing, cropped to the ink, or None where there is none."""
    writing = _find(picture, _DRAWING)
    if writing is None:
        return None
    return strays.main_drawing(writing.ink) if writing.photographed else writing.ink


def find_character(picture: np.ndarray) -> np.ndarray | None:
    """Like `find_ink` for a digit or letter, which may stand in a box or among stray marks."""
    writing = _find(picture, _CHARACTER)
    if writing is None:
        return None
    return strays.main_characters(writing.ink) if writing.photographed else writing.ink


def find_writing(picture: np.ndarray) -> Writing | None:
    """Return all that is written in a picture, or None where it is blank."""
    return _find(picture, _LINES)


def _find(picture: np.ndarray, sought: _Sought) -> Writing | None:
    step = math.ceil(max(picture.shape) / _SEARCH_SIDE)
    survey = reduced(picture, step)
    ink = _plain_ink(survey)
    if ink is None:
        return writing_in_photo(picture, survey, step, sought.height)
    if not ink.any():
        return None
    if sought.in_boxes and (lines := rules.straight_lines(ink)) is not None:
        writing = writing_in_photo(picture, survey, step, sought.height)
        if writing and rules.are_printed(lines, ink, _laid_over(ink, step, writing)):
            return writing
    rough = _tidied(ink, 0, 0, step, sought)
    return rough if rough is None or step == 1 else _close_up(picture, rough, sought)


def _close_up(picture: np.ndarray, rough: Writing, sought: _Sought) -> Writing | None:
    step = rough.step
    height, width = (length * step for length in rough.ink.shape)
    margin = max(min(height, width) // 2, max(height, width) // 5, 12 * step)
    left, top = max(rough.left - margin, 0), max(rough.top - margin, 0)
    close_up = picture[top : rough.top + height + margin, left : rough.left + width + margin]
    pen_step = int(pen_width(rough.ink) * step / _CLOSE_UP_PEN)
    finer = max(pen_step, math.ceil(max(close_up.shape) / _CLOSE_UP_SIDE))
    if finer >= step:
        return rough
    ink = _plain_ink(reduced(close_up, finer))
    closer = _tidied(ink, left, top, finer, sought) if ink is not None and ink.any() else None
    return closer or (rough if max(rough.ink.shape) > _TINY else None)


def _plain_ink(picture: np.ndarray, cards: int = 2) -> np.ndarray | None:
    """Return an ink map as large as the picture, or None if the background is not plain."""
    contrast = plain.contrast_of(picture)
    if contrast.max() < _LEAST_CONTRAST:
        return np.zeros(contrast.shape, np.float32)
    ink = plain.ink_of(contrast)
    if min(ink.shape) >= _TINY and not plain.is_plain(contrast, ink):
        return None
    if cards and (card := plain.card_in(picture, ink)) is not None:
        corner, inside = card
        if (on_card := _plain_ink(inside, cards - 1)) is None:
            return None
        beyond = np.subtract(ink.shape, on_card.shape) - corner
        return np.pad(on_card, np.transpose([corner, beyond]))
    return 0 * ink if plain.is_dust(ink) else ink


def _tidied(ink: np.ndarray, left: int, top: int, step: int, sought: _Sought) -> Writing | None:
    kept, left_out = strays.without_specks(ink, sought.in_lines)
    written, column, row = cropped(kept)
    if step == 1 and max(written.shape) < min(_TINY, max(ink.shape) / 10):
        return None  # one speck
    return Writing(written, left + column * step, top + row * step, step, False, left_out)


def _laid_over(ink: np.ndarray, step: int, writing: Writing) -> np.ndarray:
    """Return the writing where it lies in ``ink``, a map of the whole picture."""
    view = np.array([[writing.step, 0, writing.left], [0, writing.step, writing.top]], float)
    view[:, 2] += (writing.step - step) / 2  # from the corners of pixels to their middles
    return cv2.warpAffine(writing.ink, view / step, ink.shape[::-1])
