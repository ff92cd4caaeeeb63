"""Tell ink from paper. An ink map is a float32 array from 0 (paper) to 1 (ink)."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from recognizer.ink.downsampling import pen_width
from recognizer.ink.pictures import plain
from recognizer.ink.pictures.photos import ink_in_photo
from recognizer.ink.pictures.pieces import Pieces, cropped, without_specks

_LEAST_CONTRAST = 12
_SEARCH_SIDE = 700  # a larger picture is searched at this size, then its ink is seen close up
_CLOSE_UP_SIDE = 1400
_CLOSE_UP_PEN = 4  # pixels across a stroke; more would add nothing
_TINY = 8  # pixels; no light or paper can be made out in less


@dataclass(frozen=True)
class Writing:
    """An ink map cropped to the ink, and where that lies in the picture."""

    ink: np.ndarray
    left: int
    top: int
    step: int  # the picture's pixels to one of the map's
    photographed: bool
    left_out: bool = False  # whether a mark that may well be writing is missing from the map


def find_ink(picture: np.ndarray) -> np.ndarray | None:
    """Return the ink map of one drawing, cropped to the ink, or None where there is none."""
    writing = find_writing(picture)
    if writing is None:
        return None
    return _main_drawing(writing.ink) if writing.photographed else writing.ink


def find_writing(picture: np.ndarray) -> Writing | None:
    """Return all that is written in a picture, or None where it is blank."""
    step = math.ceil(max(picture.shape) / _SEARCH_SIDE)
    rough = _writing_in(picture, 0, 0, step)
    if rough is None or step == 1:
        return rough
    height, width = (length * step for length in rough.ink.shape)
    margin = max(min(height, width) // 2, max(height, width) // 5, 12 * step)
    left, top = max(rough.left - margin, 0), max(rough.top - margin, 0)
    close_up = picture[top : rough.top + height + margin, left : rough.left + width + margin]
    pen_step = int(pen_width(rough.ink) * step / _CLOSE_UP_PEN)
    finer = max(pen_step, math.ceil(max(close_up.shape) / _CLOSE_UP_SIDE))
    if finer >= step:
        return rough
    closer = _writing_in(close_up, left, top, finer)
    return closer or (rough if max(rough.ink.shape) > _TINY else None)


def _writing_in(picture: np.ndarray, left: int, top: int, step: int) -> Writing | None:
    ink, photographed = _ink_map(_reduced(picture, step))
    if ink is None:
        return None
    written, column, row = cropped(ink)
    if step == 1 and max(written.shape) < min(_TINY, max(ink.shape) / 10):
        return None  # one speck
    return Writing(written, left + column * step, top + row * step, step, photographed)


def _reduced(picture: np.ndarray, step: int) -> np.ndarray:
    if step == 1:
        return picture
    height, width = (max(length // step, 1) for length in picture.shape[:2])
    whole_steps = picture[: height * step, : width * step]
    return cv2.resize(whole_steps, (width, height), interpolation=cv2.INTER_AREA)


def _ink_map(picture: np.ndarray, cards: int = 2) -> tuple[np.ndarray | None, bool]:
    """Return the uncropped ink map, and whether the picture had to be treated as a photo."""
    contrast = plain.contrast_of(picture)
    if contrast.max() < _LEAST_CONTRAST:
        return None, False
    ink = plain.ink_of(contrast)
    if min(ink.shape) >= _TINY and not plain.is_plain(contrast, ink):
        return ink_in_photo(picture), True
    if cards and (card := plain.card_in(picture, ink)) is not None:
        (rows, columns), inside = card
        on_card, photographed = _ink_map(inside, cards - 1)
        if on_card is not None:
            on_card = np.pad(on_card, [(rows, 0), (columns, 0)])
        return on_card, photographed
    return (None if plain.is_dust(ink) else without_specks(ink)), False


def _main_drawing(ink: np.ndarray) -> np.ndarray:
    """Leave out whatever else is on the paper, well away from the largest mark."""
    pieces = Pieces(ink)
    largest = pieces.mass == pieces.mass.max()
    drawing = pieces.around(largest, pieces.size > 0, 0.4 * pieces.span(largest))
    return cropped(pieces.only(drawing))[0]
