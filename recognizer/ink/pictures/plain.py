"""Find the ink on a background of one colour, as in a saved drawing or a clean scan."""

from functools import reduce

import cv2
import numpy as np

from recognizer.ink.downsampling import pen_width
from recognizer.ink.pictures.pieces import Pieces, edge_of, mask, square

_FLOOR = 0.12  # fainter ink than this is paper
_ICON_SIDE = 32
_JPEG_RIPPLE = 4
_STARK = 190
_MOST_MARKS_ON_GRAIN = 6  # with more on grainy paper, the network must say which are writing


def contrast_of(picture: np.ndarray) -> np.ndarray:
    """Return how far each pixel is from the background's colour, from 0 to 255."""
    edge = edge_of(picture)
    contrast = _distance(picture, _median(edge))
    if np.count_nonzero(edge_of(contrast) > contrast.max() // 4) <= 0.1 * len(edge):
        return contrast
    # Ink on the edge: the background is one of the two tones that lie farthest apart.
    first = _distance(picture, _farthest(picture, contrast))
    second = _distance(picture, _farthest(picture, first))
    common, other = (first, second) if edge_of(first < second).mean() > 0.5 else (second, first)
    return other if _is_cropped_ink(common < other) else common


def _farthest(picture: np.ndarray, contrast: np.ndarray) -> np.ndarray:
    far = picture[contrast >= 0.85 * contrast.max()]
    return _median(far[:: len(far) // 500 + 1])


def _median(colours: np.ndarray) -> np.ndarray:
    return np.sort(colours, axis=0)[len(colours) // 2]


def _distance(picture: np.ndarray, colour: np.ndarray) -> np.ndarray:
    row = np.full_like(picture[:1], colour)
    return reduce(cv2.max, cv2.split(cv2.absdiff(picture, row.repeat(len(picture), axis=0))))


def _is_cropped_ink(tone: np.ndarray) -> bool:
    """Ink that is cropped to its edges can cover most of them, and cuts the paper up."""
    height, width = tone.shape
    own, others = (cv2.connectedComponents(mask(part))[0] - 1 for part in (tone, ~tone))
    if height > 3 * width:
        return bool(own == 1 and tone[:, width // 2].mean() > 0.7)  # a 1
    bare_corners = np.count_nonzero(~tone[:: max(height - 1, 1), :: max(width - 1, 1)])
    return own == 1 and others > 1 and bool(bare_corners >= 2 or tone.mean() < 0.3)


def ink_of(contrast: np.ndarray) -> np.ndarray:
    """Scale the contrast so that most of a stroke is full ink, keeping its soft edges."""
    strong = np.sort(contrast[contrast > int(0.4 * int(contrast.max()))], kind="stable")
    levels = np.minimum(np.arange(256, dtype=np.float32) / strong[len(strong) * 3 // 4], 1)
    levels[levels < _FLOOR] = 0
    return cv2.LUT(contrast, levels)


def is_stark(contrast: np.ndarray) -> bool:
    """Tell whether the contrast is beyond what shadows and printed rules reach."""
    return bool(contrast.max() >= _STARK)


def is_plain(contrast: np.ndarray, ink: np.ndarray) -> bool:
    """Tell whether all that differs from the background is ink, or the soft edge of ink."""
    at_edge = edge_of(ink).any()
    if max(ink.shape) <= _ICON_SIDE and not at_edge:
        return True
    strong = mask(ink > 0.5)
    pen, side = pen_width(strong.astype(np.float32)), int(max(ink.shape))
    untouched = np.count_nonzero(contrast <= (_JPEG_RIPPLE if is_stark(contrast) else 0))
    bare = np.count_nonzero(ink == 0)
    is_flat = untouched > 0.5 * max(int(bare), ink.size / 4)
    is_broad = pen > 0.15 * side
    if not is_flat and not is_stark(contrast) and (at_edge or is_broad):
        return False
    if at_edge and contrast.max() > 1.3 * np.median(contrast[ink == 1]):
        return False  # most of this "ink" is paler than the real ink: a shadow, a sheet or rules
    if at_edge and not is_flat:
        return side <= _ICON_SIDE or ink.shape[0] > 2.5 * ink.shape[1]
    if not is_flat and cv2.connectedComponents(strong)[0] > _MOST_MARKS_ON_GRAIN:
        return False
    haze = (ink > 0) & (cv2.dilate(strong, square(min(pen, 0.08 * side) + 3)) == 0)
    return cv2.countNonZero(mask(haze)) < 0.2 * cv2.countNonZero(strong)


def card_in(picture: np.ndarray, ink: np.ndarray) -> tuple[tuple[int, int], np.ndarray] | None:
    """If the "ink" is a solid rectangle, return its top left corner and the picture inside it.

    Such are a sheet on a desk, a canvas in a screenshot, and a plotted image within its axes.
    """
    if max(ink.shape) <= _ICON_SIDE:
        return None
    outlines, _ = cv2.findContours(mask(ink > 0), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    outline = max(outlines, key=cv2.contourArea)
    short, long = np.sort(cv2.minAreaRect(outline)[1])
    if short < 0.75 * _ICON_SIDE or cv2.contourArea(outline) < 0.9 * short * long:
        return None
    card = cv2.fillPoly(np.zeros(ink.shape, np.uint8), [outline], 1)
    card = cv2.erode(card, square(5 + 0.02 * short), borderValue=0)
    solid = cv2.mean(mask(ink > 0), card)[0]
    left, top, width, height = cv2.boundingRect(card)
    is_bar = long > 2.5 * short and height > width  # a thick 1
    if solid < 0.7 or is_bar:
        return None
    inside = picture.copy()
    inside[card == 0] = _median(picture[card > cv2.erode(card, square(3), borderValue=0)])
    return (top, left), inside[top : top + height, left : left + width]


def is_dust(ink: np.ndarray) -> bool:
    """Tell whether the ink is nothing, or only a few scattered specks."""
    if max(ink.shape) <= _ICON_SIDE:
        return False
    pieces = Pieces(ink)
    if pieces.count <= 2:
        return pieces.count == 1
    speck = min(3.5 * pen_width(ink) + 2, 0.1 * pieces.span(pieces.size > 0))
    return pieces.size.max() < speck
