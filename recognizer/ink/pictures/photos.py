"""Find the writing in a photo: run the ink finder at a size that suits the pen, and tidy up."""

import cv2
import numpy as np

from recognizer.ink.downsampling import pen_width, resized
from recognizer.ink.pictures.finder import ink_odds
from recognizer.ink.pictures.pieces import Pieces, mask, square
from recognizer.ink.pictures.sheet import paper_in

_FLOOR = 0.25  # lower odds than this are paper
_CERTAIN = 0.75
_BROADEST_PEN = 9  # pixels; a broader one is seen better in a smaller copy
_SHRINK = 2.5
_SMALLEST_SIDE = 56
_SHORTEST_LINE = 9
_BITS_IN_A_ROW = 3
_AT_THE_EDGE = 0.3  # the weight of a mark that runs off the paper, such as a finger or a binding


def ink_in_photo(photo: np.ndarray) -> np.ndarray | None:
    """Return an ink map as large as the photo, or None for blank paper."""
    if photo.ndim == 2:
        photo = cv2.cvtColor(photo, cv2.COLOR_GRAY2RGB)
    side = max(photo.shape[:2])
    return _ink_at(photo, paper_in(photo), max(side, _SMALLEST_SIDE))


def _ink_at(photo: np.ndarray, paper: np.ndarray, side: int) -> np.ndarray | None:
    odds = ink_odds(resized(photo, side))
    ink = _writing(odds * (odds > _FLOOR), resized(mask(paper), side))
    if ink is not None:
        ink = np.asarray(cv2.resize(ink, photo.shape[1::-1]), np.float32)
    if side / _SHRINK < _SMALLEST_SIDE:
        return ink
    broad = _ink_at(photo, paper, round(side / _SHRINK))
    if broad is None or pen_width(broad) * side / max(broad.shape) < _BROADEST_PEN:
        return ink
    if ink is None:
        return broad
    # Something broad may be a marker's digit, or only a thing that lies beside fine writing.
    beside = ink * (cv2.dilate(mask(broad > 0), square(pen_width(broad))) == 0)
    fine_length, broad_length = (
        part.sum() / pen_width(whole) ** 2 for part, whole in ((beside, ink), (broad, broad))
    )
    return ink if fine_length > broad_length else broad


def _writing(ink: np.ndarray, on_paper: np.ndarray) -> np.ndarray | None:
    """Keep the mark that is most like writing, its like, and the broken bits of their strokes."""
    pieces = Pieces(ink)
    certain = pieces.total((ink > _CERTAIN) * on_paper)
    sharpness = cv2.magnitude(cv2.Sobel(ink, -1, 1, 0), cv2.Sobel(ink, -1, 0, 1)) / 8
    pens = 2 * pieces.mass / pieces.total(sharpness).clip(1e-6)  # a stroke has two edges
    is_line = (certain > 0.1 * pieces.area) & (pieces.size > np.maximum(2 * pens, _SHORTEST_LINE))
    if not is_line.any():
        return None
    at_edge = pieces.total(cv2.erode(on_paper, square(5), borderValue=0) == 0) > 0
    length = np.minimum(certain / pens.clip(1), pieces.size * np.where(at_edge, _AT_THE_EDGE, 3))
    chief = np.argmax(length * is_line)
    tall, size = pieces.height[chief], pieces.size[chief]

    # A digit may graze the edge, but then it is in line with the others.
    offset = abs(pieces.top - pieces.top[chief]) + abs(pieces.bottom - pieces.bottom[chief])
    in_line = (offset < tall) & (pieces.height > 0.5 * tall) & (pieces.width < 3 * tall)
    distance = cv2.distanceTransform(mask(pieces.labels != chief), cv2.DIST_L2, 3)
    is_near = pieces.total(distance < 0.5 * size) > 0
    writing = is_line & (pieces.size > min(0.25 * size, 0.5 * tall))
    writing &= ~at_edge | in_line | is_near
    writing[chief] = True
    bits = (certain > 0) | (pieces.size > 2 * pens[chief])
    for _ in range(_BITS_IN_A_ROW):
        reach = cv2.dilate(mask(pieces.only(writing) > 0), square(3 * pens[chief] + 5))
        beside = bits & ~writing & (pieces.total(reach) > 0)
        if not beside.any():
            break
        writing |= beside
    # A decimal point or a minus sign must be seen, or the number would pass for another.
    is_sign = (pieces.area > 0.4 * pens[chief] ** 2) & (pieces.size > 0) & ~at_edge
    return pieces.only(writing | is_sign & (pieces.gaps(writing) < 0.15 * tall))
