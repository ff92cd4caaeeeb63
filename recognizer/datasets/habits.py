"""What a hurried pen adds to a character: flicks, joins, tails, cut corners and a coarse tablet.

The public sets were written carefully, one character to a box. Real writing is not.
"""

import numpy as np
from numpy.random import Generator

from recognizer.ink.strokes.drawings import Strokes

_ALONG = np.linspace(0, 1, 5)[1:, None]


def unit(strokes: Strokes) -> Strokes:
    """Put the middle of the ink at the origin, and make its longer side 1."""
    points = np.concatenate(strokes)
    low, high = points.min(axis=0), points.max(axis=0)
    middle, side = (low + high) / 2, max((high - low).max(), 1e-6)
    return [(stroke - middle) / side for stroke in strokes]


def hurried(strokes: Strokes, random: Generator, haste: float = 1.0) -> Strokes:
    """Vary a character of about unit size whose strokes are in the order of writing."""
    varied: Strokes = []
    for stroke in strokes:
        cut, hook, flick, dragged, backwards = random.random(5) / haste
        if len(stroke) > 12 and cut < 0.2:
            first, last = (random.random(2) * 0.09 * len(stroke)).astype(int)
            stroke = stroke[first : len(stroke) - last]
        if varied and random.random() < 0.25 * haste:
            stroke = _stretched_if_a_bar(stroke, random)
        if backwards < 0.03:
            stroke = stroke[::-1]
        if len(stroke) > 3 and hook < 0.15:
            stroke = np.vstack([stroke[0] + random.normal(0, 0.055, 2), stroke])
        if len(stroke) > 3 and flick < 0.22:
            stroke = np.vstack([stroke, stroke[-1] + _flick(random)])
        if varied and dragged < 0.12 and min(len(stroke), len(varied[-1])) > 3:
            stroke = np.vstack([varied.pop(), stroke])
        elif varied:
            stroke = stroke + random.normal(0, 0.03 * haste, 2)
        varied.append(stroke)
    return varied


def _stretched_if_a_bar(stroke: np.ndarray, random: Generator) -> np.ndarray:
    """The bar of a 5, a 7 or a T is often drawn late and runs on."""
    width, height = np.ptp(stroke, axis=0)
    if width <= 3 * height:
        return stroke
    run = stroke[:, :1] - stroke[:, 0].min()
    rise = random.uniform(-0.25, 0.05)
    return stroke + run * (random.uniform(0, 0.9), rise) + random.uniform((0, -0.07), (0.15, 0))


def _flick(random: Generator) -> np.ndarray:
    """The pen lifts late, most often on its way up to the next character."""
    angle = random.normal(-1.0, 0.45) if random.random() < 0.7 else random.uniform(-np.pi, np.pi)
    return min(random.exponential(0.11), 0.36) * np.array([np.cos(angle), np.sin(angle)])


def with_tails(strokes: Strokes, random: Generator) -> Strokes:
    """Add the strokes that lead into and out of a small letter in joined writing."""
    body, *rest = strokes
    left, right = body[:, 0].min(), body[:, 0].max()
    start, end = body[0], body[-1]
    if random.random() < 0.5:
        entry = [left - random.uniform(0.05, 0.4), min(start[1] + random.uniform(0.1, 0.8), 0.5)]
        body = np.vstack([_sagging(start, np.array(entry), random)[::-1], body])
    if random.random() < 0.7 and end[0] > (left + right) / 2:
        leaving = [right + random.uniform(0.05, 0.45), end[1] - random.uniform(-0.05, 0.35)]
        body = np.vstack([body, _sagging(end, np.array(leaving), random)])
    return [body, *rest]


def _sagging(start: np.ndarray, end: np.ndarray, random: Generator) -> np.ndarray:
    sag = _ALONG * (1 - _ALONG) * (0, random.uniform(0, 0.5))
    return start + _ALONG * (end - start) + sag


def warped(points: np.ndarray, random: Generator, strength: float = 1.0) -> np.ndarray:
    """Turn, slant, stretch and bend points of about unit spread."""
    turn, slant, stretch, *waves = random.standard_normal(11) * strength
    matrix = [[np.exp(0.14 * stretch), 0.06 * turn], [0.1 * slant - 0.06 * turn, 1]]
    pace, phase, size = np.reshape(waves[:4], (2, 2)), waves[4:6], np.array(waves[6:])
    return points @ matrix + 0.045 * size * np.sin(points @ (3 * pace) + np.multiply(phase, 3))


def written_again(strokes: Strokes, random: Generator, joined_up: bool = False) -> Strokes:
    """Return the character as another hand might have written it."""
    strokes = hurried(unit(strokes), random)
    if joined_up:
        strokes = with_tails(strokes, random)
    points = warped(np.concatenate(strokes), random)
    if random.random() < 0.4:
        points = points @ [[np.exp(random.normal(0.1, 0.25)), 0], [random.normal(-0.2, 0.25), 1]]
    if random.random() < 0.12:
        dots = random.uniform(9, 30)
        points = np.rint(points * dots) / dots
    return np.split(points, np.cumsum([len(stroke) for stroke in strokes])[:-1])
