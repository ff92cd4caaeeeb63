"""The doodle framing, with the grain of a picture's ink smoothed away before it is traced.

With five examples a class, a grainy pencil would otherwise count for more than the shape.
"""

import cv2
import numpy as np

from recognizer.ink.downsampling import resized
from recognizer.ink.framing import DoodleFraming, Lines
from recognizer.ink.pictures.extraction import find_ink
from recognizer.ink.pictures.tracing import skeleton, traced
from recognizer.ink.strokes.drawings import Strokes
from recognizer.ink.strokes.geometry import simplified

_SIDE = 128
_GRAIN = 1.6  # pixels at that size; well under one pixel of what the networks see
_NEARBY = np.ones((15, 15), np.uint8)
_FAINTEST = 0.2  # of the darkest line
_PINHOLE = 20  # square pixels; a smaller gap in a line would be traced as a loop
_SOLID = 0.22  # depth of the ink, as a share of its length; bold writing reaches 0.15


def lines_of(ink: np.ndarray) -> Strokes:
    """Return the centre lines of an ink map, or the outline of a filled shape."""
    blurred = cv2.GaussianBlur(np.pad(resized(ink, _SIDE), 5), (0, 0), _GRAIN)
    is_line = blurred > np.maximum(cv2.dilate(blurred, _NEARBY) / 2, _FAINTEST * blurred.max())
    _, gaps, sizes, _ = cv2.connectedComponentsWithStats((~is_line).view(np.uint8), connectivity=4)
    is_line |= (sizes[:, cv2.CC_STAT_AREA] < _PINHOLE)[gaps]
    mask = np.pad(is_line, 1).view(np.uint8)
    depth = cv2.distanceTransform(mask, cv2.DIST_L2, 3)
    if depth.max() > _SOLID * _SIDE:  # the centre line of a filled disc or square says nothing
        mask &= depth < 3
    # Thinned here, because `traced` would open the thick joints of handwriting into loops.
    return traced(cv2.dilate(skeleton(mask), np.ones((2, 2), np.uint8)).astype(np.float32))


class TaughtFraming(DoodleFraming):
    def crop_picture(self, picture: np.ndarray) -> Lines | None:
        ink = find_ink(picture)
        lines = [] if ink is None else lines_of(ink)
        return Lines(simplified(lines), ordered=False) if lines else None


TAUGHT = TaughtFraming()
