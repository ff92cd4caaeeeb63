"""Leave out dust, stray marks and whatever else is not part of what was meant."""

import cv2
import numpy as np

from recognizer.ink.downsampling import pen_width
from recognizer.ink.pictures.pieces import Pieces, cropped, mask

_SMALL_SHARE = 0.04  # of the heaviest piece's ink
_DOT_REACH = 0.15  # of the drawing's size
_POINT_REACH = 0.7  # of the tallest symbol's height
_LEAST_SIZE_WITH_DOTS = 32
_PART_REACH = 0.4  # of the heaviest piece's size
_RIVAL_SIZE = 0.5  # likewise
_STRAY_SHARE = 0.4  # of the heaviest piece's ink
_FEWEST_STRAYS = 4
_BREAK = 1  # in pen widths: a piece that is nearer belongs to the same stroke


def without_specks(ink: np.ndarray, in_lines: bool) -> tuple[np.ndarray, bool]:
    """Drop dust, but keep a doodle's eyes and the dashes of its rain, or the points of lines.

    Also tell whether a dot near the drawing had to go, since dust lies all around.
    """
    if cv2.connectedComponents(mask(ink > 0))[0] <= 2:
        return ink, False
    pieces = Pieces(ink)
    lines = pieces.mass >= _SMALL_SHARE * pieces.mass.max()
    size = pieces.span(lines)
    if size < _LEAST_SIZE_WITH_DOTS:
        return pieces.only(lines), False
    pen = pen_width(pieces.only(pieces.mass == pieces.mass.max()))
    marks = (pieces.mass > 0.4 * pen**2) & (pieces.total(ink > 0.5) > 0)
    is_round = marks & (pieces.size < 2 * pen + 3) & (pieces.size < 0.3 * pieces.size.max())
    if not (lines & ~is_round).any():
        return pieces.only(lines), False
    lines &= ~is_round
    reach = _DOT_REACH * pieces.span(lines)
    if in_lines:
        reach = max(reach, _POINT_REACH * pieces.height[lines].max())
    is_far = pieces.gaps(lines) > reach
    dust = is_round & (np.count_nonzero(is_round & is_far) > 1)
    return pieces.only(pieces.around(lines, marks & ~dust, reach)), bool((dust & ~is_far).any())


def main_drawing(ink: np.ndarray) -> np.ndarray:
    """Leave out whatever else is on the paper, well away from the heaviest mark."""
    pieces = Pieces(ink)
    return _with_parts(pieces, pieces.mass == pieces.mass.max())


def main_characters(ink: np.ndarray) -> np.ndarray:
    """Keep the heaviest mark, its parts and any rival, so that two digits never pass for one."""
    pieces = Pieces(ink)
    chief = pieces.mass == pieces.mass.max()
    strays = (pieces.mass < _STRAY_SHARE * pieces.mass.max()) & (pieces.size > 0)
    gap = _BREAK * pen_width(ink)
    strays &= ~pieces.chained(chief, strays, gap, gap)
    if not _surround(pieces, strays):  # then only specks go, unless one may be the dot of an i
        stem = pieces.mass.argmax()
        aside = np.maximum(pieces.left - pieces.right[stem], pieces.left[stem] - pieces.right)
        is_over = (pieces.top < pieces.top[stem]) & (aside < _DOT_REACH * pieces.size[stem])
        strays &= pieces.is_blot & ~is_over
    pieces = Pieces(pieces.only(~strays))
    chief = pieces.mass == pieces.mass.max()
    return _with_parts(pieces, chief | (pieces.height > _RIVAL_SIZE * pieces.span(chief)))


def _surround(pieces: Pieces, strays: np.ndarray) -> bool:
    """No digit or letter has small parts on three of its sides."""
    if np.count_nonzero(strays) < _FEWEST_STRAYS:
        return False
    sides = (-pieces.left, -pieces.top, pieces.right, pieces.bottom)
    return sum(side[strays].max() > side[~strays][1:].max() for side in sides) >= 3


def _with_parts(pieces: Pieces, chosen: np.ndarray) -> np.ndarray:
    reach = _PART_REACH * pieces.size[chosen].max()
    return cropped(pieces.only(pieces.around(chosen, pieces.size > 0, reach)))[0]
