"""Which way the pen moved. A 9 with a flat loop looks like a 7, but is not written like one.

An ink map may have two more channels: the ink again, times how far the pen was heading right and
down, from 0 (straight left, or up) to 1. Where that is not known, as in a picture, both are zero.
"""

import cv2
import numpy as np

from recognizer.ink.strokes.drawings import Strokes
from recognizer.ink.strokes.geometry import render, simplified

PEN_CHANNELS = 3


def render_with_pen(strokes: Strokes, side: int, pen_width: int) -> np.ndarray:
    ink = render(strokes, side, pen_width)
    heading = np.full((*ink.shape, 2), 0.5, np.float32)
    lines = simplified(strokes)
    points = np.concatenate(lines)
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    scale = (side - pen_width - 3) / max(np.ptp(points, axis=0).max(), 1)
    for line in lines:
        corners = np.rint((line - middle) * scale + (np.array(ink.shape[::-1]) - 1) / 2)
        moves = np.diff(line, axis=0)
        colours = 0.5 + 0.5 * moves / np.maximum(np.hypot(*moves.T), 1e-6)[:, None]
        ends = corners.astype(int).tolist()
        for start, end, colour in zip(ends, ends[1:], colours.tolist(), strict=False):
            cv2.line(heading, start, end, colour, pen_width)
    return cv2.merge([ink, heading[..., 0] * ink, heading[..., 1] * ink])


def with_pen_channels(maps: np.ndarray) -> np.ndarray:
    if maps.shape[-1] == PEN_CHANNELS:
        return maps
    full = np.zeros((*maps.shape[:-1], PEN_CHANNELS), maps.dtype)
    full[..., :1] = maps
    return full
